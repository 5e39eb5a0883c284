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
from lrcore.reviews.findings.checking import LABELS
from lrcore.reviews.findings.lists import Listed, ReviewList
from lrcore.reviews.findings.sentences import verdict_name
from lrcore.reviews.findings.shares import Places
from lrcore.reviews.project import answers, results
from lrcore.reviews.report.workbook import list_table
from lrcore.text.folding import fold
from lrcore.text.shortening import shortened, told_apart
from lrcore.ui.downloads import download_table
from lrcore.ui.reviews.workspace import Workspace
from lrcore.ui.text import plain

A_PAGE = 20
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
) -> None:
    """`about` is the title's words for what the list holds. When it changes, the first page comes back.

    `word` is marked in place of a clause. `notes` has a remark for each review, or none.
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
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        first = A_PAGE * (st.pagination(pages, key=pager, max_visible_pages=5) - 1)
        _offer_download(space, reviews, t, key)
    listed, products = reviews.page(first, first + A_PAGE), product_labels(space)
    remarks, scheme = notes[first : first + A_PAGE] or [""] * len(listed), space.dataset().scheme

    def beside(review: Listed, note: str) -> str:
        rating, doubt = _rating(review.rating, scheme, t), t("lists.doubtful") * review.doubtful
        return " · ".join(filter(None, (rating, review.date, products.get(review.product), note, doubt)))

    data = {
        "first": first,
        "reviews": [
            _review(each, word, t) | {"beside": beside(each, note)}
            for each, note in zip(listed, remarks, strict=True)
        ],
        "labels": [(label, t(f"teach.{label}")) for label in LABELS] * reviews.analysis.scored.is_sentiment,
        "words": {name: t(f"lists.{name}") for name in ("correct", "take_back")},
        "colours": {"negative": NEGATIVE, "positive": POSITIVE},
    }
    with place:
        _list(key=key, data=data, on_correction_change=partial(_correct, space, key, undo))


def product_labels(space: Workspace) -> dict[str, str]:
    """A short label for each product, different from that of every other."""
    names = space.analysis().products[0]
    return dict(zip(names, space.jobs.value("product labels", told_apart, names, _NAME_ROOM), strict=True))


def _correct(space: Workspace, key: str, undo: str) -> None:
    if (chosen := st.session_state[key]["correction"]) and chosen["label"] in (*LABELS, ""):
        review = int(chosen["id"])
        before = next((each for each in space.state.answers if each.id == review), None)
        if space.attempt(answers.correct, review, chosen["label"] or None):
            st.session_state[undo] = review, before


def _offer_undo(space: Workspace, undo: str, t: Translator) -> None:
    """A corrected review may no longer belong in the list, and then its own menu is out of reach."""

    def restore() -> None:
        if corrected := st.session_state.pop(undo, None):
            space.do(answers.restore, *corrected)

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
