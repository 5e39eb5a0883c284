"""Reviews to read, a page at a time, each with a verdict that can be corrected."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from lrcore.charts.theme import NEGATIVE, POSITIVE
from lrcore.i18n import Translator
from lrcore.reviews.findings.checking import LABELS
from lrcore.reviews.findings.lists import Listed, ReviewList
from lrcore.reviews.findings.sentences import shortened, verdict_name
from lrcore.reviews.findings.shares import Places
from lrcore.reviews.project import answers, results
from lrcore.reviews.report.workbook import list_table
from lrcore.text.folding import fold
from lrcore.ui.downloads import download_table
from lrcore.ui.reviews.workspace import Workspace

A_PAGE = 20
_LONGEST = 2_000  # characters; the download has the rest
_FILES = {kind: Path(__file__).with_suffix(f".{kind}").read_text(encoding="utf-8") for kind in ("css", "js")}
_list = st.components.v2.component("review_list", html="<ol></ol>", css=_FILES["css"], js=_FILES["js"])


def rows_list(
    space: Workspace, rows: Places, t: Translator, key: str, about: object = None, **marks: Any
) -> None:
    analysis = space.analysis()
    review_list(space, ReviewList(analysis, rows, analysis.complaints.take(rows[:0])), t, key, about, **marks)


def review_list(
    space: Workspace,
    reviews: ReviewList,
    t: Translator,
    key: str,
    about: object,
    word: str = "",
    notes: Sequence[str] = (),
) -> None:
    """The list goes back to its first page when `about` changes.

    `word` is marked in place of a clause. `notes` has a remark for each review, or none.
    """
    if not len(reviews):
        st.caption(t("lists.none"))
        return
    place, pages = st.container(), -(-len(reviews) // A_PAGE)
    pager = f"{key}-page-{hash((space.project, about))}"
    if st.session_state.get(pager, 1) > pages:
        st.session_state[pager] = pages
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        first = A_PAGE * (st.pagination(pages, key=pager, max_visible_pages=5) - 1)
        _offer_download(space, reviews, t, key)
    listed = reviews.page(first, first + A_PAGE)
    remarks = notes[first : first + A_PAGE] or [""] * len(listed)
    data = {
        "first": first,
        "reviews": [_review(each, note, word, t) for each, note in zip(listed, remarks, strict=True)],
        "labels": [(label, t(f"teach.{label}")) for label in LABELS] * reviews.analysis.scored.is_sentiment,
        "words": {name: t(f"lists.{name}") for name in ("correct", "take_back")},
        "colours": {"negative": NEGATIVE, "positive": POSITIVE},
    }

    def correct() -> None:
        if (chosen := st.session_state[key]["correction"]) and chosen["label"] in (*LABELS, ""):
            space.do(answers.correct, int(chosen["id"]), chosen["label"] or None)

    with place:
        _list(key=key, data=data, on_correction_change=correct)


def _review(review: Listed, note: str, word: str, t: Translator) -> dict[str, object]:
    text, start, stop = review.text, review.start, review.stop
    if word and (found := fold(text).find(fold(word))) >= 0:
        start, stop = found, found + len(word)
    rating = review.rating and t("lists.rated", rating=shortened(t.class_name(review.rating)))
    doubt = t("lists.doubtful") * review.doubtful
    return {
        "id": review.id,
        "pieces": [shortened(piece, _LONGEST) for piece in (text[:start], text[start:stop], text[stop:])],
        "beside": " · ".join(filter(None, (rating, review.date, shortened(review.product), note, doubt))),
        "verdict": review.verdict,
        "said": verdict_name(review.verdict, t) or t("lists.no_verdict"),
        "answer": review.answer,
    }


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
