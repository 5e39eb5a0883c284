"""The controls that put a question to the table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from lrcore.factors.answer import Results
from lrcore.factors.boxes import Box, boxes_of, opened
from lrcore.factors.choices import first_question, of_kind
from lrcore.factors.coding import JOINED_BY, Category
from lrcore.factors.counts import holds_counts, read_weights
from lrcore.factors.design import as_asked
from lrcore.factors.labels import menu_labels
from lrcore.factors.outcome import Outcome, usual_levels
from lrcore.factors.question import KINDS, NO_WEIGHTS, Question
from lrcore.factors.report.sentences import outcome_summary
from lrcore.factors.scales import MOST_LEVELS, listed_codes
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.tables.column import Column
from lrcore.tables.outcomes import possible_outcomes
from lrcore.ui.factors.study import Study
from lrcore.ui.text import plain


def ask_question(study: Study, answer: Results | None, t: Translator) -> None:
    """`answer` tells what was guessed. It is None if the question was refused."""
    question, columns = study.question, study.columns
    _ask_outcome(study, question, t)
    # Of two values, the menu has already said which one is yes.
    if answer and len(_spellings(answer.design.outcome)) > 2:
        st.caption(plain(outcome_summary(answer.design, t)))
    weights = (
        answer.design.outcome.weights.name if answer and answer.design.outcome.weights else question.weights
    )
    usable = [
        each
        for name, each in columns.items()
        if each.is_usable
        and name not in (question.target, weights)
        and (name in question.references or not boxes_of(columns, name))
    ]
    guessed = (
        list(answer.original.candidates.design.places)
        if answer
        else [column.name for column in usable if column.is_informative]
    )
    names = guessed if question.factors is None else opened(columns, question.factors, question.references)
    chosen = [column for column in usable if column.name in names]
    _several(study, "factors", usable, names, lambda picked: replace(question, factors=picked))
    with st.expander(t("factors.more"), key="factors-more"):
        if question.kind != "binary":
            _ask_levels(study, question, t)
        _ask_treatment(study, question, chosen)
        cases = (answer.design.outcome if answer else read_weights(columns, question)).counts
        for column in chosen:
            _ask_reference(study, question, as_asked(column, question, cases), answer)
        counts = [
            name for name, column in columns.items() if holds_counts(column) and name != question.target
        ]
        if counts:
            study.control(
                st.selectbox,
                t("factors.weights"),
                "weights",
                weights if weights in counts else NO_WEIGHTS,
                lambda name: study.ask(replace(question, weights=name)),
                options=[NO_WEIGHTS, *counts],
                format_func=lambda name: name or t("factors.no_weights"),
                help=t("factors.weights_help"),
            )


def _spellings(outcome: Outcome) -> list[str]:
    return [
        cell for levels in outcome.values for level in levels for cell in outcome.column.written_as(level)
    ]


def _ask_outcome(study: Study, question: Question, t: Translator) -> None:
    def change_target(name: str) -> None:
        fresh = first_question(study.columns, name)
        study.ask(
            replace(
                question,
                factors=None,
                target=name,
                positive=fresh.positive,
                kind=fresh.kind,
                levels=fresh.levels,
            )
        )

    def change_positive(chosen: str | list[str]) -> None:
        study.ask(replace(question, positive=[chosen] if isinstance(chosen, str) else chosen))

    outcome = study.columns[question.target]
    look: dict[str, Any] = {"options": outcome.levels, "format_func": lambda level: translated(level, t)}
    # Beside many blanks, both values may mean yes.
    is_pair = (
        question.kind == "binary"
        and len(outcome.levels) == 2
        and len(question.positive) == 1
        and outcome.missing.mean() < 0.2
    )
    left, right = st.columns(2, gap="xsmall") if is_pair else (st.container(), st.container())
    outcomes = possible_outcomes(study.columns)
    study.control(
        left.selectbox, t("factors.target"), "target", question.target, change_target, options=outcomes
    )
    if 2 < len(outcome.levels) <= MOST_LEVELS or question.kind != "binary":
        study.control(
            right.segmented_control,
            t("factor_outcomes.kind"),
            "kind",
            question.kind,
            lambda kind: study.ask(of_kind(question, kind, outcome)),
            options=KINDS,
            format_func=lambda kind: t(f"factor_outcomes.kind_{kind}"),
            required=True,
            help=t("factor_outcomes.kind_help"),
        )
    if is_pair:
        study.control(
            right.selectbox, t("factors.positive"), "yes", question.positive[0], change_positive, **look
        )
    elif question.kind == "binary":
        look |= {"select_all": False, "wrap": True}
        study.control(
            right.multiselect, t("factors.positive"), "yeses", question.positive, change_positive, **look
        )


def _ask_levels(study: Study, question: Question, t: Translator) -> None:
    def change(chosen: Sequence[str]) -> None:
        study.ask(replace(question, levels=chosen))

    outcome = study.columns[question.target]
    levels = list(question.levels or usual_levels(outcome, question.kind))
    look: dict[str, Any] = {"format_func": lambda level: translated(level, t)}
    study.control(
        st.multiselect,
        t(f"factor_outcomes.levels_{question.kind}"),
        "levels",
        list(question.levels),
        change,
        options=outcome.levels,
        placeholder=t("factor_outcomes.usual_levels"),
        select_all=False,
        wrap=True,
        help=t("factor_outcomes.levels_help"),
        **look,
    )
    if question.kind == "ordered":
        st.button(t("factor_outcomes.reverse"), "factors-reverse", on_click=change, args=[levels[::-1]])
        return
    study.control(
        st.selectbox,
        t("factor_outcomes.reference"),
        "base",
        levels[0],
        lambda first: change(list(dict.fromkeys([first, *levels]))),
        options=sorted(levels),
        **look,
    )


def _ask_treatment(study: Study, question: Question, chosen: Sequence[Column]) -> None:
    numbers = [column for column in chosen if column.is_number]
    codes = [column for column in numbers if column.levels and column.name not in question.grouped]

    def with_codes(picked: list[str]) -> Question:
        unpicked = {column.name for column in codes}.difference(picked)
        references = {name: levels for name, levels in question.references.items() if name not in unpicked}
        return replace(question, references={name: [] for name in picked} | references)

    def with_groups(picked: list[str]) -> Question:
        changed = set(picked) ^ set(question.grouped)
        references = {name: levels for name, levels in question.references.items() if name not in changed}
        return replace(question, grouped=picked, references=references)

    _several(study, "codes", codes, list(question.references), with_codes)
    _several(study, "grouped", numbers, question.grouped, with_groups)
    with_gaps = [column for column in chosen if column.missing.any()]
    _several(
        study, "keep_gaps", with_gaps, question.keep_gaps, lambda picked: replace(question, keep_gaps=picked)
    )


def _ask_reference(study: Study, question: Question, column: Column, answer: Results | None) -> None:
    if column.is_number or isinstance(column, Box):
        return
    reference = question.references.get(column.name) or [column.usual_reference]
    factors = answer.original.candidates.design.factors if answer else ()
    if used := next(
        (each for each in factors if each.name == column.name and isinstance(each, Category)), None
    ):
        reference = used.reference
    levels = [(column.levels[code],) for code in listed_codes(column)]
    options = {JOINED_BY.join(each): list(each) for each in (*levels, reference)}
    study.control(
        st.selectbox,
        plain(study.t("factors.reference", factor=column.name)),
        f"reference-{list(study.columns).index(column.name)}",
        JOINED_BY.join(reference),
        lambda name: study.ask(
            replace(question, references={**question.references, column.name: options[name]})
        ),
        options=list(options),
        format_func=lambda name: translated(name, study.t),
    )


def _several(
    study: Study,
    name: str,
    offered: Sequence[Column],
    picked: Sequence[str],
    ask: Callable[[list[str]], Question],
) -> None:
    if names := [column.name for column in offered]:
        study.control(
            st.multiselect,
            study.t(f"factors.{name}"),
            name,
            [each for each in picked if each in names],
            lambda chosen: study.ask(ask(chosen)),
            options=names,
            format_func=menu_labels(names).get,
            placeholder=study.t("factors.choose"),
            select_all=False,
            wrap=True,
        )
