"""The one layout of every lesson: picture and formula on the left; controls, words and a task on the right.

A page is a few functions, one for each topic. The function's name is the topic's id in the address and
in `texts/lesson_<page>.toml`, which holds `<id>_name`, `<id>_words`, `<id>_try` and each control's label.
"""

import inspect
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lrcore.figures.lessons.parts import enlarged
from lrcore.i18n import Translator
from lrcore.ui import navigation, presenter
from lrcore.ui.charts import chart
from lrcore.ui.controls import Widget, linked, set_link
from lrcore.ui.language import translator
from lrcore.ui.text import refusals_shown

T = TypeVar("T")
Number = TypeVar("Number", int, float)
STYLE = Path(__file__).with_name("lessons.css")
PICTURE_HEIGHT = 420  # the style sheet lets it grow with the window


@dataclass(frozen=True)
class Topic:
    t: Translator
    name: str
    picture: DeltaGenerator
    caption: DeltaGenerator
    controls: DeltaGenerator
    below: DeltaGenerator

    def say(self, name: str, /, **values: object) -> str:
        return self.t(f"lesson_{navigation.current_page()}.{name}", **values)

    def control(self, widget: Widget, key: str, default: T, **arguments: Any) -> T:
        with self.controls:
            return linked(widget, self.say(key), key=key, default=default, **arguments)

    def slider(self, key: str, default: Number, low: Number, high: Number, step: Number) -> Number:
        return self.control(st.slider, key, default, min_value=low, max_value=high, step=step, format="%g")

    def scale(self, key: str, default: Number, marks: Sequence[Number]) -> Number:
        """A slider over chosen values, for settings that span powers of ten."""
        return self.control(st.select_slider, key, default, options=marks, format_func=_mark)

    def choice(self, key: str, options: Sequence[str], show: Callable[[str], str] | None = None) -> str:
        """The first option is the default. Without `show`, each is shown as the text `<key>_<option>`."""
        names = {option: show(option) if show else self.say(f"{key}_{option}") for option in options}
        return self.control(
            st.segmented_control, key, options[0], options=options, format_func=names.get, required=True
        )

    def penalty(self, options: Sequence[str]) -> str:
        return self.choice("penalty", options, lambda option: self.t(f"lessons.penalty_{option}"))

    def switch(self, key: str) -> bool:
        return self.control(st.toggle, key, False)

    def text(self, key: str, default: str, longest: int) -> str:
        return self.control(st.text_input, key, default, max_chars=longest, live=True)[:longest]

    def draw(self, *figures: go.Figure) -> None:
        with self.picture.container(
            key="lesson_picture", height=PICTURE_HEIGHT, border=False, horizontal=True
        ):
            for place, figure in enumerate(figures):
                chart(_legible(figure), key=f"lesson-{self.name}-{place}", height="stretch")

    def sketch(self, figure: go.Figure) -> None:
        """A low picture, for a topic whose formulas need the room."""
        with self.picture:
            chart(_legible(figure), key=f"lesson-{self.name}", height=PICTURE_HEIGHT // 2)

    def table(self, **values: object) -> None:
        self.below.markdown(self.say(f"{self.name}_table", **values))

    def source(self, *functions: Callable[..., object]) -> None:
        """The code that really ran."""
        code = "\n".join(textwrap.dedent(inspect.getsource(function)) for function in functions)
        self.below.expander(self.t("lessons.source")).code(code)

    def result(self, variant: str = "result", /, **values: object) -> None:
        """What the picture shows now, in the words of `<topic>_<variant>`."""
        self.caption.markdown(self.say(f"{self.name}_{variant}", **values), text_alignment="center")

    def formula(self, *parts: str) -> None:
        self.caption.latex(r"\qquad ".join(parts))


def lesson(*topics: Callable[[Topic], None]) -> None:
    t, page = translator(), navigation.current_page()
    shows = {show.__name__: show for show in topics}
    st.html(STYLE)
    with st.container(horizontal=True, vertical_alignment="center", key="lesson_heading"):
        st.title(t(f"nav.{page}"), width="content")
        name = linked(
            st.segmented_control,
            t("lessons.topic"),
            key="topic",
            default=next(iter(shows)),
            options=list(shows),
            format_func=lambda name: t(f"lesson_{page}.{name}_name"),
            required=True,
            label_visibility="collapsed",
        )
    left, right = st.columns([3, 1] if presenter.is_presenting() else [16, 9], gap="medium")
    picture, caption = left.container(), left.container(key="lesson_caption", gap=None)
    topic = Topic(t, name, picture, caption, right.container(key="lesson_controls"), st.container())
    # A lecturer says the words.
    if not presenter.is_presenting():
        right.container(key="lesson_words").markdown(topic.say(f"{name}_words"))
        right.info(f"**{t('lessons.try')}** {topic.say(f'{name}_try')}")
    with right.container(horizontal=True, vertical_alignment="center"):
        _next_topic(topic, list(shows))
        with st.container(width="content"):
            presenter.switch(t)
    with picture, refusals_shown(t):
        shows[name](topic)
    navigation.neighbours(t)


def _next_topic(topic: Topic, names: list[str]) -> None:
    if following := dict(pairwise(names)).get(topic.name):
        label = topic.t("app.next", page=topic.say(f"{following}_name"))
        st.button(label, key="next_topic", on_click=set_link, args=("topic", following, names[0]))


def _legible(figure: go.Figure) -> go.Figure:
    return enlarged(figure) if presenter.is_presenting() else figure


def _mark(value: float) -> str:
    return f"{value:g}".replace("inf", "∞")
