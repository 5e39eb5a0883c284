"""Reviews to read, a page at a time, each with a verdict that can be corrected."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from lrcore.charts.modules import link
from lrcore.charts.theme import NEGATIVE, POSITIVE
from lrcore.i18n import Translator
from lrcore.reviews.corpus.ratings import Scheme
from lrcore.reviews.findings.alerts import contact
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.checking import LABELS
from lrcore.reviews.findings.lists import Listed, ReviewList
from lrcore.reviews.findings.sentences import verdict_name
from lrcore.reviews.findings.shares import Places
from lrcore.reviews.project import answers, results
from lrcore.reviews.project.project import Project
from lrcore.reviews.report.scored_table import list_table
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.reviews.subjects.edits import Exclusion
from lrcore.text.folding import fold
from lrcore.text.shortening import shortened, told_apart
from lrcore.ui.downloads import download_table
from lrcore.ui.reviews.workspace import Workspace
from lrcore.ui.text import plain

A_PAGE = 20
ANY_COMPLAINT = "*"  # the target of a list that is of no one subject
_TEXT_ROOM = 4_000  # the download has the rest
_NAME_ROOM = 30
_list = st.components.v2.component("review_list", html="<ol></ol>", **link(Path(__file__).with_suffix(".js")))


def rows_list(space: Workspace, rows: Places, t: Translator, key: str, about: str, **marks: Any) -> None:
    analysis = space.analysis()
    review_list(space, ReviewList(analysis, rows, analysis.complaints.take(rows[:0])), t, key, about, **marks)


def review_list(
    space: Workspace,
    reviews: ReviewList,
    t: Translator,
    key: str,
    about: str,
    word: str = "",
    notes: Sequence[str] = (),
    target: str | None = None,
    is_urgent: bool = False,
) -> None:
    """`about` is the title's words for what the list holds. When it changes, the first page comes back.

    `word` is marked in place of a clause. `notes` has a remark for each review, or none.
    With the subject or fault that the list is of as its `target`, a clause can be taken out of it.
    A list that `is_urgent` has each review's order and customer, and a tick for "handled".
    """
    name = f"{key}-{hash((space.project, about))}"
    pager, undo = f"page-{name}", f"undo-{name}"
    # The undo button's column is always there, so that the list does not move under the pointer.
    title, button = st.container(key=f"title-{key}").columns([5, 1], gap=None, vertical_alignment="center")
    title.markdown(f"**{t('lists.count', count=len(reviews))}** · {plain(about)}")
    with button:
        _offer_undo(space, undo, t)
    if not len(reviews):
        return
    place, pages = st.container(), -(-len(reviews) // A_PAGE)
    if st.session_state.get(pager, 1) > pages:
        st.session_state[pager] = pages
    with st.container(horizontal=True, vertical_alignment="center"):
        # Without a width of its own, the pager leaves out pages that it has room for.
        number = st.pagination(pages, key=pager, max_visible_pages=5, width=280) if pages > 1 else 1
        first = A_PAGE * (number - 1)
        st.space("stretch")
        _offer_download(space, reviews, t, key)
    if is_urgent:
        _offer_to_handle_all(space, reviews, undo, t)
    listed, products = reviews.page(first, first + A_PAGE), product_labels(space)
    remarks, scheme = notes[first : first + A_PAGE] or [""] * len(listed), space.dataset().scheme

    def beside(review: Listed, note: str) -> str:
        rating, doubt = _rating(review.rating, scheme, t), t("lists.doubtful") * review.doubtful
        last = (
            [shortened(each, 2 * _NAME_ROOM) for each in contact(review, t)] if is_urgent else [note, doubt]
        )
        return " · ".join(filter(None, (rating, review.date, products.get(review.product), *last)))

    def entry(review: Listed, note: str) -> dict[str, object]:
        return _review(review, word, t) | {
            "beside": beside(review, note),
            "alert": t(f"alerts.kind_{review.alert}") if is_urgent else "",
            "handled": is_urgent and review.handled,
            "has_clause": bool(target) and not word and review.stop > review.start,
        }

    words = {name: t(f"lists.{name}") for name in ("correct", "take_back", "not_this", "not_this_help")}
    data = {
        "first": first,
        "general": target == ANY_COMPLAINT,
        "reviews": list(map(entry, listed, remarks)),
        "labels": [(label, t(f"teach.{label}")) for label in LABELS] * reviews.analysis.scored.is_sentiment,
        "words": words | {"handled": t("alerts.handled")},
        "colours": {"negative": NEGATIVE, "positive": POSITIVE},
    }
    by_id = {each.id: each for each in listed}
    with place:
        _list(
            key=key,
            data=data,
            on_correction_change=partial(_correct, space, key, undo),
            on_exclusion_change=partial(_exclude, space, key, undo, by_id, target),
            on_ticks_change=partial(_tick, space, key, by_id),
        )


def product_labels(space: Workspace) -> dict[str, str]:
    """A short label for each product, different from that of every other."""
    names = space.analysis().products[0]
    return dict(zip(names, space.jobs.value("product labels", told_apart, names, _NAME_ROOM), strict=True))


def _correct(space: Workspace, key: str, undo: str) -> None:
    if (chosen := st.session_state[key]["correction"]) and chosen["label"] in (*LABELS, ""):
        review = int(chosen["id"])
        before = next((each for each in space.state.answers if each.id == review), None)
        if space.attempt(answers.correct, review, chosen["label"] or None):
            st.session_state[undo] = partial(answers.restore, review=review, before=before)


def _exclude(space: Workspace, key: str, undo: str, listed: dict[int, Listed], target: str | None) -> None:
    if target and (review := listed.get(st.session_state[key]["exclusion"])):
        targets = _targets_of(review, space.analysis()) if target == ANY_COMPLAINT else [target]
        wrong = [Exclusion(review.id, each, review.text[review.start : review.stop]) for each in targets]
        if space.attempt(Project.edit_subjects, lambda edits: edits.exclude(*wrong)):
            st.session_state[undo] = partial(Project.edit_subjects, change=lambda now: now.include(*wrong))


def _targets_of(review: Listed, analysis: Analysis) -> list[str]:
    """All that the marked clause counts under, and OTHER, to which it would otherwise fall."""
    found, (row,) = analysis.scored.mentions(analysis.edits), analysis.scored.rows_of([review.id])
    found = found[(found["row"] == row) & (found["start"] == review.start)]
    return list(dict.fromkeys([*found["fault"].dropna(), *found["subject"], OTHER]))


def _tick(space: Workspace, key: str, listed: dict[int, Listed]) -> None:
    ticks = [(listed[id_], ticked) for id_, ticked in st.session_state[key]["ticks"] or () if id_ in listed]
    for review, ticked in ticks:
        space.do(answers.handle, [(review.id, review.alert)], ticked)


def _offer_to_handle_all(space: Workspace, reviews: ReviewList, undo: str, t: Translator) -> None:
    analysis = reviews.analysis
    rows = reviews.rows[~analysis.is_handled[reviews.rows]]
    waiting = list(zip(analysis.scored.dataset.ids[rows].tolist(), analysis.alert_kinds[rows], strict=True))

    def handle() -> None:
        if space.attempt(answers.handle, waiting):
            st.session_state[undo] = partial(answers.handle, alerts=waiting, handled=False)

    if len(waiting) > 1:
        st.button(t("alerts.handle_all", count=len(waiting)), "handle-all", on_click=handle, type="tertiary")


def _offer_undo(space: Workspace, undo: str, t: Translator) -> None:
    """A corrected review may no longer belong in the list, and then its own menu is out of reach."""

    def restore() -> None:
        if command := st.session_state.pop(undo, None):
            space.do(command)

    if undo in st.session_state:
        label, about = f"↶ {t('teach.undo')}", t("lists.undo")
        st.button(label, f"button-{undo}", about, on_click=restore, type="tertiary")


def _review(review: Listed, word: str, t: Translator) -> dict[str, object]:
    text, start, stop = review.text, review.start, review.stop
    if word and (found := fold(text).find(fold(word))) >= 0:
        start, stop = found, found + len(word)
    return {
        "id": review.id,
        "pieces": [shortened(piece, _TEXT_ROOM) for piece in (text[:start], text[start:stop], text[stop:])],
        "verdict": review.verdict,
        "said": verdict_name(review.verdict, t) or t("lists.no_verdict"),
        "answer": review.answer,
    }


def _rating(cell: str, scheme: Scheme | None, t: Translator) -> str:
    if not cell:
        return ""
    if scheme and scheme.top in (5, 50) and (stars := scheme.display(cell)).replace(".", "", 1).isdecimal():
        return t("lists.rated", rating=f"{float(stars):g}★")
    return t("lists.rated", rating=shortened(t.class_name(cell), _NAME_ROOM))


def _offer_download(space: Workspace, reviews: ReviewList, t: Translator, key: str) -> None:
    # Streamlit keeps `build` as long as the tab, so it holds the rows' ids and not the whole project.
    ids, marked, project = reviews.analysis.scored.dataset.ids[reviews.rows], reviews.marked, space.project

    def build(_: object) -> dict[str, pd.DataFrame]:
        analysis = results.analysis(project)
        rows = analysis.scored.rows_of(ids.tolist())
        listed = ReviewList(analysis, rows[rows >= 0], marked)
        return {t("scoring.sheet"): list_table(listed, t)}

    label, name = t("lists.download", count=len(ids)), f"{project.name}-{t('lists.file')}.xlsx"
    download_table(label, name, build, f"{key}-download", type="tertiary")
