"""The strongest words each way, and the reviews behind any word."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from lrcore.corpus.dataset import Dataset
from lrcore.corpus.reviews import Reviews
from lrcore.figures.reviews import clickable, words_figure
from lrcore.figures.theme import NEGATIVE, POSITIVE
from lrcore.i18n import Translator
from lrcore.sentiment.explanation import SegmentedTexts, explain
from lrcore.sentiment.lexicon import Concordance, segmented_sample, word_table
from lrcore.sentiment.model import Model
from lrcore.sentiment.terms import Recipe
from lrcore.ui.charts import chart
from lrcore.ui.controls import kept
from lrcore.ui.reviews.lists import MOST_LISTED, review_list
from lrcore.ui.reviews.workspace import Workspace
from lrcore.ui.text import plain

_SEARCH = "searched-word"


def strongest_words(space: Workspace, model: Model, t: Translator, count: int, searchable: bool) -> str:
    """Returns the strongest word against, if there is one."""
    names, towards = [t.class_name(name) for name in model.classes], 1
    titles = [t("understand.towards", name=name) for name in reversed(names)]
    if len(names) > 2:
        choice: dict[str, Any] = {
            "options": range(len(names)),
            "format_func": names.__getitem__,
            "width": 260,
        }
        towards = kept(st.selectbox, t("evaluation.class"), key=f"towards-{len(names)}", default=0, **choice)
        titles = [t(key, name=names[towards]) for key in ("understand.towards", "understand.away")]
    wording = space.jobs.value("wording", _wording, space.dataset, model.scorer.vocabulary.recipe)
    table = space.jobs.value("words", word_table, wording, model.scorer, towards)
    sides = (table[table["push"] > 0].head(count), table[table["push"] < 0].tail(count)[::-1])
    for column, title, words, colour in zip(st.columns(2), titles, sides, (POSITIVE, NEGATIVE), strict=True):
        with column:
            st.markdown(f"**{plain(title)}**")
            if words.empty:
                st.caption(t("understand.no_words"))
            else:
                _word_bars(words, colour, searchable)
    st.caption(t("understand.words_note"))
    return str(next(iter(sides[1]["word"]), ""))


def word_search(space: Workspace, model: Model, t: Translator, otherwise: str) -> None:
    box: dict[str, Any] = {"placeholder": t("understand.search_hint"), "max_chars": 50}
    word = kept(st.text_input, t("understand.search"), key=_SEARCH, default="", **box).strip() or otherwise
    if not word:
        return
    reviews = space.jobs.value("searched", _reviews, space.dataset)
    rows = space.jobs.value("concordance", _concordance, reviews).rows_with(word)
    sentences = [t("understand.found", word=word, rows=len(rows))]
    listed, ratings = reviews.take(rows[:MOST_LISTED]), {}
    if len(rows) and reviews.classes:
        names = [t.class_name(name) for name in reviews.classes]
        counts = np.bincount(reviews.labels[rows], minlength=len(names))
        sentences.append(t("understand.rated", share=counts.max() / len(rows), name=names[counts.argmax()]))
        ratings = {t("check.rated"): [names[label] for label in listed.labels]}
    if alone := explain(model, word):
        name = t.class_name(model.classes[alone.verdict])
        sentences.append(t("understand.alone", name=name, p=min(alone.probabilities[alone.verdict], 0.99)))
    else:
        sentences.append(t("understand.unknown"))
    st.write(plain(" ".join(sentences)))
    if len(rows):
        review_list(listed.texts, ratings, len(rows), t, marked=word)


def _word_bars(words: pd.DataFrame, colour: str, searchable: bool) -> None:
    key = f"words-{colour}"

    def search() -> None:
        for point in st.session_state[key]["selection"]["points"]:
            st.session_state[_SEARCH] = words["word"].iloc[point["point_index"]]

    if searchable:
        chart(clickable(words_figure(words, colour)), key, on_select=search, selection_mode="points")
    else:
        chart(words_figure(words, colour), key)


def _reviews(dataset: Dataset) -> Reviews:
    """Without ratings, reviews of no class."""
    if dataset.reviews:
        return dataset.reviews
    texts = [dataset.texts[row] for row in dataset.review_rows.tolist()]
    return Reviews(texts, np.zeros(len(texts), np.intp), ())


def _wording(dataset: Dataset, recipe: Recipe) -> SegmentedTexts:
    reviews = _reviews(dataset)
    return segmented_sample(reviews.texts, reviews.labels, recipe)


def _concordance(reviews: Reviews) -> Concordance:
    return Concordance(reviews.texts)
