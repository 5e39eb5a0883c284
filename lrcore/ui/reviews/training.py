"""The settings of a training, and its result beside the starter model's."""

import re
from typing import Any

import streamlit as st

from lrcore.figures.reviews import contest_figure
from lrcore.i18n import Translator
from lrcore.sentiment.settings import L1_RATIOS, MOST_HELD_OUT, Settings
from lrcore.sentiment.starter import mean_recall
from lrcore.sentiment.terms import RECIPES
from lrcore.sentiment.training import FEW_TO_TEST
from lrcore.ui.charts import chart
from lrcore.ui.controls import Widget, kept
from lrcore.ui.reviews.common import go_to
from lrcore.ui.reviews.workspace import Workspace


def settings_form(class_count: int, t: Translator) -> Settings:
    def ask(widget: Widget, name: str, default: Any, **arguments: Any) -> Any:
        return kept(widget, t(f"train.{name}"), key=f"train-{name}", default=default, **arguments)

    def choice(name: str, options: tuple[str, ...]) -> Any:
        labels = {option: t(f"train.{name}_{option}") for option in options}
        return ask(
            st.radio, name, options[0], options=options, format_func=labels.get, help=t(f"train.{name}_help")
        )

    def words(name: str) -> tuple[str, ...]:
        return tuple(filter(None, re.split(r"[\s,，、;；]+", ask(st.text_area, name, "", max_chars=100_000))))

    first, second, third = st.columns(3, gap="large")
    with first:
        recipe = choice("recipe", RECIPES)
        holdout = ask(
            st.slider, "holdout", 20, min_value=0, max_value=int(100 * MOST_HELD_OUT), step=5, format="%d%%"
        )
    with second:
        penalty = choice("penalty", tuple(L1_RATIOS))
        balance = ask(st.toggle, "balance", False)
        one_vs_rest = class_count > 2 and ask(st.toggle, "one_vs_rest", False)
    with third:
        user_words = words("user_words")
        stop_words = words("stop_words") if recipe == "classic" else ()
    return Settings(recipe, penalty, balance, one_vs_rest, holdout / 100, user_words, stop_words)


def show_contest(space: Workspace, t: Translator) -> None:
    fit, result = space.training().best, space.contest()
    own = result.own if result else fit.metrics
    yours, starter = t("understand.model_trained"), t("understand.model_starter")
    scores = {yours: mean_recall(own)} | ({starter: mean_recall(result.starter)} if result else {})
    scores[t("train.guessing")] = 1 / len(own.per_class)
    starter_wins = bool(result and result.starter_wins)

    st.subheader(t("train.starter_wins" if starter_wins else "train.own_wins" if result else "train.done"))
    chart(contest_figure(scores, starter if starter_wins else yours), "contest")
    st.caption(t("train.contest_note", rows=own.rows) + ("" if result else " " + t("train.no_contest")))
    if min(score.support for score in own.per_class) < FEW_TO_TEST:
        st.warning(t("train.few_to_test"))
    if starter_wins:
        go_to("score", t("train.go_score"), t)
    else:
        go_to("check", t("train.go_check"), t)
