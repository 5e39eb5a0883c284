"""The strongest words each way, and the reviews behind each."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from lrcore.charts.theme import NEGATIVE, POSITIVE
from lrcore.evaluation.decisions import shown_probability
from lrcore.i18n import Translator
from lrcore.reviews.charts import words_figure
from lrcore.reviews.corpus.dataset import Dataset
from lrcore.reviews.corpus.ratings import UNRATED
from lrcore.sentiment.explanation import SegmentedTexts, explain
from lrcore.sentiment.lexicon import segmented_sample, word_table
from lrcore.sentiment.model import Model
from lrcore.sentiment.reviews import Reviews
from lrcore.sentiment.terms import Recipe
from lrcore.ui.charts import chart
from lrcore.ui.controls import session_control
from lrcore.ui.reviews.lists import rows_list
from lrcore.ui.reviews.workspace import Workspace
from lrcore.ui.text import plain

_WORDS = 10


def strongest_words(space: Workspace, model: Model, t: Translator) -> str:
    """Returns the word that was clicked, or else the strongest against, if there is one."""
    names, towards = [t.class_name(name) for name in model.classes], 1
    titles = [t("understand.towards", name=name) for name in reversed(names)]
    if len(names) > 2:
        choice: dict[str, Any] = {
            "options": range(len(names)),
            "format_func": names.__getitem__,
            "width": 260,
        }
        towards = session_control(
            st.selectbox, t("evaluation.class"), key=f"towards-{len(names)}", default=0, **choice
        )
        titles = [t(key, name=names[towards]) for key in ("understand.towards", "understand.away")]
    segmented = space.jobs.value("segmented", _segmented, space.dataset(), model.scorer.vocabulary.recipe)
    table = space.jobs.value("words", word_table, segmented, model.scorer, towards)
    sides = (table[table["push"] > 0].head(_WORDS), table[table["push"] < 0].tail(_WORDS)[::-1])
    clicked = f"word-{space.project.id}"
    for column, title, words, colour in zip(st.columns(2), titles, sides, (POSITIVE, NEGATIVE), strict=True):
        with column:
            st.markdown(f"**{plain(title)}**")
            if words.empty:
                st.caption(t("understand.no_words"))
            else:
                _word_bars(words, colour, clicked)
    st.caption(t("understand.words_note"))
    return str(st.session_state.get(clicked) or next(iter(sides[1]["word"]), ""))


def word_reviews(space: Workspace, model: Model, word: str, t: Translator) -> None:
    if not word:
        return
    dataset = space.dataset()
    rows = space.rows_with(word)
    rows = rows[dataset.counted[rows]]
    sentences = []
    ratings = pd.Series(dataset.ratings[rows]).replace(UNRATED, None).value_counts(normalize=True)
    if len(ratings):
        name = t.class_name(str(ratings.index[0]))
        sentences.append(t("understand.rated", word=word, share=ratings.iloc[0], name=name))
    if alone := explain(model, word):
        name = t.class_name(model.classes[alone.verdict])
        sentences.append(
            t("understand.alone", name=name, p=shown_probability(alone.probabilities[alone.verdict], 0))
        )
    else:
        sentences.append(t("understand.unknown"))
    st.write(plain(" ".join(sentences)))
    rows_list(space, rows, t, "with-word", t("understand.with_word", word=word), word=word)


def _word_bars(words: pd.DataFrame, colour: str, clicked: str) -> None:
    def choose(place: str) -> None:
        st.session_state[clicked] = words["word"].iloc[int(place)]

    chart(words_figure(words, colour), f"words-{colour}", choose)


def _reviews(dataset: Dataset) -> Reviews:
    """Without ratings, reviews of no class."""
    if dataset.reviews:
        return dataset.reviews
    texts = [dataset.texts[row] for row in dataset.review_rows.tolist()]
    return Reviews(texts, np.zeros(len(texts), np.intp), ())


def _segmented(dataset: Dataset, recipe: Recipe) -> SegmentedTexts:
    reviews = _reviews(dataset)
    return segmented_sample(reviews.texts, reviews.labels, recipe)
