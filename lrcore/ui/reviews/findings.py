"""What the reviews say. A click on any picture narrows all the others, and opens the reviews behind it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

import streamlit as st

from lrcore.i18n import Translator
from lrcore.reviews.findings import advice, alerts
from lrcore.reviews.findings import charts as figures
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.doubts import Figure
from lrcore.reviews.findings.fault_charts import faults_figure
from lrcore.reviews.findings.lists import Kind, reviews_behind
from lrcore.reviews.findings.periods import UNITS
from lrcore.reviews.findings.record import Findings, find
from lrcore.reviews.project import batches
from lrcore.reviews.project.project import Project
from lrcore.reviews.subjects.edits import target_name
from lrcore.text.shortening import shortened
from lrcore.ui.charts import chart
from lrcore.ui.controls import session_control, stored_control
from lrcore.ui.reviews.lists import ANY_COMPLAINT, product_labels, review_list
from lrcore.ui.reviews.view import View
from lrcore.ui.reviews.workspace import Workspace
from lrcore.ui.text import plain

_EVERYTHING = -1
_FEW = 7
_ROOM_IN_THE_MENU = 30


def act_today(findings: Findings, view: View, t: Translator) -> None:
    """Once all are handled, the line stays as the way back to them."""
    if findings.alerts.reviews:
        urgent = alerts.act_today(findings.alerts, t)
        label = f"**{urgent}** →" if urgent else alerts.none_waiting(findings.alerts, t)
        icon = ":material/emergency_home:" if urgent else ":material/check:"
        kind: Any = "primary" if urgent else "tertiary"
        st.button(label, "open-alerts", on_click=view.open, args=("alerts",), icon=icon, type=kind)


def headline(findings: Findings, view: View, t: Translator) -> None:
    share = {end: say.percent(value) for end, value in vars(findings.share).items()}
    quiet: dict[str, Any] = {"delta_color": "off", "delta_arrow": "off", "width": "content"}
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", key="headline"):
        label = t("score.share_of", name=say.counted_name(findings, t), reviews=findings.measured)
        st.metric(
            plain(label), share["value"], t("findings.range", **share), help=t("findings.meaning"), **quiet
        )
        if hidden := findings.hidden:
            with st.container(key="hidden", width="content", gap=None):
                note = say.hidden_note(findings, t)
                st.metric(t("findings.hidden_label"), f"{hidden.complaints:,}", note, **quiet)
                st.button(t("findings.hidden_label"), key="open-hidden", on_click=view.open, args=("hidden",))
        with st.container(gap=None):
            if change := say.change(findings, t):
                st.markdown(f"**{plain(change)}**")
            doubts(findings, "change", t)
            st.caption(plain(f"{say.basis(findings, t)} {say.agreement(findings, t)}"))


def doubts(findings: Findings, figure: Figure, t: Translator) -> None:
    for sentence in say.doubts(findings, figure, t):
        _doubt(sentence)


def share_doubts(space: Workspace, findings: Findings, view: View, t: Translator) -> None:
    """Beside the one on copies are the ways to see them and to count them."""
    for doubt in (each for each in findings.doubts if each.figure == "share"):
        with st.container(horizontal=True, vertical_alignment="center"):
            _doubt(t.message(doubt.message))
            if doubt.code == "copies":
                st.button(
                    t("score.see_copies"), "see-copies", on_click=view.open, args=("copies",), type="tertiary"
                )
                stored_control(
                    st.toggle,
                    t("score.count_copies"),
                    space.state.exports.choices.count_copies,
                    "count-copies",
                    lambda wanted: space.do(batches.choose, count_copies=wanted),
                )


def _doubt(sentence: str) -> None:
    st.markdown(f":small[:orange[:material/warning:] {plain(sentence)}]", width="content")


def filters(space: Workspace, findings: Findings, analysis: Analysis, view: View, t: Translator) -> None:
    def choose(name: str, options: Sequence[str], label: Callable[[str], str]) -> None:
        chosen = getattr(view.selection, name)
        options = list(dict.fromkeys([*options, *[chosen] * (chosen is not None)]))
        if options:
            stored_control(
                st.selectbox,
                t(f"score.every_{name}"),
                _EVERYTHING if chosen is None else options.index(chosen),
                f"filter-{name}",
                lambda place: view.choose(name, None if place == _EVERYTHING else options[place]),
                options=range(_EVERYTHING, len(options)),
                format_func=lambda at: t(f"score.every_{name}") if at == _EVERYTHING else label(options[at]),
                label_visibility="collapsed",
                width=270 if name == "product" else 170,
            )

    choose("subject", [each.id for each in findings.subjects], partial(say.subject_name, findings, t=t))
    choose(
        "product",
        [each.name for each in findings.groups],
        say.group_labels(findings, t, _ROOM_IN_THE_MENU).__getitem__,
    )
    choose("period", [each.name for each in reversed(findings.periods)], str)
    if len(classes := analysis.scored.model.classes) > 2 or not analysis.scored.is_sentiment:
        stored_control(
            st.selectbox,
            t("score.focus"),
            analysis.class_name,
            "counting",
            lambda name: space.do(Project.update, counting=name),
            options=classes,
            format_func=lambda name: t("score.counting", name=t.class_name(name)),
            label_visibility="collapsed",
            width=170,
        )
    if not view.selection.is_everything:
        st.button(t("score.clear"), key="clear", on_click=view.clear, type="tertiary")


def problems(findings: Findings, view: View, t: Translator) -> None:
    """The named faults, or the subjects that they fall under."""
    doubts(findings, "subjects", t)
    if not findings.subjects:
        st.caption(say.no_problems(findings, t))
        return
    by = "subjects"
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        if findings.faults:
            names = {"faults": t("advice.title"), "subjects": t("score.by_subject")}
            look: dict[str, Any] = {"options": names, "format_func": names.get, "required": True}
            by = session_control(
                st.segmented_control,
                t("score.problems"),
                key="problems",
                default="faults",
                label_visibility="collapsed",
                **look,
            )
        count = len(findings.faults if by == "faults" else findings.subjects)
        label = t(f"score.all_{by}", count=count)
        show_all = count > _FEW and session_control(st.toggle, label, key=f"all-{by}", default=False)
    most = None if show_all else _FEW
    if by == "subjects":
        chart(figures.subjects_figure(findings, t, most), "subjects", view.click)
        return
    chart(faults_figure(findings, t, most), "faults", view.click)
    if fault := next((each for each in findings.faults if each.id == findings.selection.fault), None):
        said = [advice.count(fault, t), advice.cost(fault, t)]
        said += [advice.where(findings, fault, t), advice.since(findings, fault, t)]
        st.markdown(f"**{plain(advice.fault_name(fault, t))}** · {plain(say.joined(said, t))}")
    else:
        st.caption(advice.ranking(findings, t))


def trend(findings: Findings, view: View, t: Translator) -> None:
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        title = plain(f"{t('findings.trend')} · {shortened(say.counted_name(findings, t), 50)}")
        st.markdown(f"**{title}**", help=t("findings.trend_note"), width="content")
        stored_control(
            st.segmented_control,
            t("score.unit"),
            findings.selection.unit,
            "unit",
            lambda unit: view.narrow(unit=unit, period=None),
            options=UNITS,
            format_func=lambda unit: t(f"score.{unit}"),
            required=True,
            label_visibility="collapsed",
        )
    chart(figures.periods_figure(findings, t), "periods", view.click)
    if turns := advice.turns(findings, t):
        st.markdown("\n".join(f"- {plain(each)}" for each in turns))


def products(space: Workspace, findings: Findings, analysis: Analysis, view: View, t: Translator) -> None:
    pages, first = -(-len(findings.groups) // figures.GROUPS_A_PAGE), 0
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        title = plain(t("findings.look_first", column=findings.source.group_column))
        st.markdown(f"**{title}**", help=t("findings.grey_groups"), width="content")
        if pages > 1:
            first = figures.GROUPS_A_PAGE * (st.pagination(pages, key=f"products-{pages}") - 1)
    chart(figures.groups_figure(findings, t, first), "groups", view.click)
    whole = replace(view.selection, product=None, subject=None, fault=None)
    overview = findings if whole == view.selection else space.jobs.value("overview", find, analysis, whole)
    if overview.cells.any():
        st.markdown(f"**{t('score.heat')}**")
        chart(figures.heat_figure(overview, t, first, view.selection), "heat", view.click)


def reviews(space: Workspace, findings: Findings, analysis: Analysis, view: View, t: Translator) -> None:
    is_rated = analysis.scored.is_rated.any()
    is_offered = {
        "hidden": is_rated,
        "against_rating": is_rated,
        "copies": analysis.scored.dataset.copies.any(),
    }
    kinds = [kind for kind in get_args(Kind) if is_offered.get(kind, True)]
    kind, name = view.kind if view.kind in kinds else kinds[0], t.class_name(findings.class_name)
    menu, search = st.columns([5, 3], gap="xsmall")
    with menu:
        stored_control(
            st.selectbox,
            t("score.which_reviews"),
            kind,
            "kind",
            partial(setattr, view, "kind"),
            options=kinds,
            format_func=lambda kind: t(f"score.list_{kind}", name=name),
            label_visibility="collapsed",
        )
    with search:
        look: dict[str, Any] = {"placeholder": t("score.search_hint"), "label_visibility": "collapsed"}
        stored_control(st.text_input, t("score.search"), view.word, "search", view.search, **look)
    if kind == "unhappy" and (alarms := say.false_alarms(findings, t)):
        st.caption(plain(alarms))
    selection = findings.selection
    if kind in ("alerts", "rewards"):
        selection = replace(selection, subject=None, fault=None)
    elif kind == "praise":
        selection = replace(selection, fault=None)
    listed, target = reviews_behind(analysis, selection, kind), selection.fault or selection.subject
    about = [t(f"score.title_{kind}", name=name)]
    if target:
        about.append(say.spoken(target_name(target, analysis.edits), t))
    if selection.product is not None:
        about.append(say.group_name(product_labels(space)[selection.product], t))
    if selection.period is not None:
        about.append(selection.period)
    if view.word:
        listed = listed.among(space.rows_with(view.word))
        about.append(t("understand.with_word", word=view.word))
    if not target and kind in ("complaints", "hidden"):
        target = ANY_COMPLAINT
    title, is_urgent = " · ".join(about), kind == "alerts"
    review_list(space, listed, t, "behind", title, view.word, target=target, is_urgent=is_urgent)
