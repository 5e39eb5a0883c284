"""The controls for one variable at a time: its label, its values' labels, and its step or cut points."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from lrcore.factors.answer import Results
from lrcore.factors.coding import Number
from lrcore.factors.groups import check_cuts
from lrcore.factors.labels import menu_labels
from lrcore.factors.naming import Label, round_step, typed_number
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.ui.controls import session_control
from lrcore.ui.factors.study import Study
from lrcore.ui.text import plain, refusal_deferred

_LONGEST = 100
_SIDE_BY_SIDE = 3


def edit_labels(study: Study, answer: Results, t: Translator) -> None:
    """`answer` has the table's own names."""
    design = answer.candidates.design
    names = menu_labels([design.outcome.column.name, *design.places])
    look: dict[str, Any] = {"options": list(names), "format_func": names.get, "required": True}
    if st.session_state.get("factors-labelled") not in names:
        st.session_state.pop("factors-labelled", None)
    name = session_control(
        st.pills,
        t("paper.choose_column"),
        key="factors-labelled",
        default=next(iter(names)),
        wrap=True,
        **look,
    )
    label, key = study.choices.labels.get(name, Label()), f"label-{list(study.columns).index(name)}"
    factor = design.factor(name) if name in design.places else None

    def change(**changes: Any) -> None:
        study.change(labels=study.choices.labels | {name: replace(label, **changes)})

    def rename(level: str, text: str) -> None:
        change(levels=label.levels | {level: text.strip()})

    def set_step(text: str) -> None:
        with refusal_deferred():
            change(step=typed_number(text, name) if text.strip() else None)

    box = partial(st.text_input, max_chars=_LONGEST)
    first, second, third = st.columns(_SIDE_BY_SIDE)
    with first:
        study.control(
            box, t("paper.label"), key, label.name, lambda text: change(name=text.strip()), placeholder=name
        )
    if isinstance(factor, Number):
        step, usual = "" if label.step is None else f"{label.step:.12g}", f"{round_step(factor):.12g}"
        study.control(second.text_input, t("paper.rise"), f"{key}-step", step, set_step, placeholder=usual)
    if isinstance(factor, Number) or name in study.question.grouped:
        with third:
            _ask_cuts(study, name, key, t)
    if isinstance(factor, Number):
        if factor.column.levels:
            as_codes = replace(study.question, references={**study.question.references, name: []})
            st.button(t("paper.as_codes"), "factors-as-codes", on_click=study.ask, args=[as_codes])
        return
    levels = factor.levels if factor else [value for values in design.outcome.values for value in values]
    for place, level in enumerate(levels):
        if place % _SIDE_BY_SIDE == 0:
            row = st.columns(_SIDE_BY_SIDE)
        with row[place % _SIDE_BY_SIDE]:
            title, given = t("paper.value_label", value=translated(level, t)), label.levels.get(level, "")
            study.control(box, plain(title), f"{key}-{place}", given, partial(rename, level))


def _ask_cuts(study: Study, name: str, key: str, t: Translator) -> None:
    question = study.question

    def change(text: str) -> None:
        with refusal_deferred():
            cuts = sorted({typed_number(each, name) for each in re.findall(r"[^\s,，、;；]+", text)})
            if cuts:
                check_cuts(study.columns[name], cuts)
            grouped = [*(each for each in question.grouped if each != name), *[name] * bool(cuts)]
            references = {each: levels for each, levels in question.references.items() if each != name}
            study.ask(
                replace(question, grouped=grouped, references=references, cuts={**question.cuts, name: cuts})
            )

    cuts = question.cuts.get(name, ()) if name in question.grouped else ()
    typed = " ".join(f"{each:.12g}" for each in cuts)
    study.control(
        st.text_input, t("paper.cuts"), f"{key}-cuts", typed, change, placeholder=t("paper.cuts_example")
    )
