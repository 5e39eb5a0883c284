"""What the player shows around the scenes, in one language: names, words, controls, quizzes, the overview."""

import inspect
import textwrap
from collections.abc import Sequence
from typing import Any

from lrcore.address import to_text
from lrcore.charts.player import button_words
from lrcore.course.controls import Control
from lrcore.course.encoding import html
from lrcore.course.lesson import QUIZ, Lesson, load
from lrcore.course.playground.stories import STORIES
from lrcore.i18n import Translator, catalogue
from lrcore.messages import Message

OVERVIEW = ("route_short", "route_long", "index")
BORROWED_WORDS = {
    "app": "app.name",
    "other_language": "app.other_language",
    "present": "presenter.enter",
    "leave": "presenter.leave",
    "step": "player.step",
}


def outline(
    t: Translator, order: Sequence[str], opened: Sequence[str], packed: bool = False
) -> dict[str, Any]:
    """The course of the lessons in `order`, with the whole of those that are `opened`."""
    return {
        "lang": t.lang,
        "words": {name: t(f"lesson_player.{name}") for name in catalogue("lesson_player")}
        | {name: t(key) for name, key in BORROWED_WORDS.items()},
        "comma": t("app.comma"),
        "buttons": button_words(t),
        "titles": {name: t(f"nav.{name}") for name in ("course", "explore", "playground", *order)},
        "order": order,
        "lessons": {name: _topics(load(name), t, packed) for name in opened},
        "stories": {name: html(t(f"stories.{name}")) for name in STORIES},
        "overview": {part: html(t(f"course.{part}")) for part in OVERVIEW},
    }


def quiz(lesson: str, t: Translator) -> list[dict[str, Any]]:
    """A question's text is its first line, then `+ right answer | why` and `- wrong answer | why not`."""
    questions = []
    for name in filter(lambda name: name.startswith(f"{QUIZ}_"), catalogue(f"lesson_{lesson}")):
        question, *lines = t(f"lesson_{lesson}.{name}").strip().splitlines()
        options = [(line[0] == "+", *map(html, line[2:].split(" | "))) for line in lines]
        answers = [dict(zip(("right", "text", "why"), option, strict=True)) for option in options]
        questions.append({"text": html(question), "answers": answers})
    return questions


def _topics(lesson: Lesson, t: Translator, packed: bool) -> dict[str, Any]:
    texts = catalogue(f"lesson_{lesson.name}")
    topics: dict[str, Any] = {}
    for name, topic in lesson.topics.items():
        parts = [part for part in ("name", "words", "try", "answer", "link") if f"{name}_{part}" in texts]
        topics[name] = {part: html(t.message(lesson.say(f"{name}_{part}"))) for part in parts} | {
            "controls": [_control(control, lesson, t, packed) for control in topic.controls],
            "revealed": {key: to_text(value) for key, value in topic.answer.items()},
            "source": "\n".join(textwrap.dedent(inspect.getsource(each)) for each in topic.source),
        }
    questions = quiz(lesson.name, t)
    return topics | {QUIZ: {"name": t("lesson_player.quiz"), "controls": [], "questions": questions}}


def _control(control: Control, lesson: Lesson, t: Translator, packed: bool) -> dict[str, Any]:
    def name(option: Any) -> str:
        if control.kind != "choice":
            return to_text(option)
        shown = control.show(option) if control.show else lesson.say(f"{control.key}_{option}")
        return t.message(shown) if isinstance(shown, Message) else shown

    options = control.packed if packed else control.options
    return {
        "kind": "choice" if packed and control.kind == "text" else control.kind,
        "key": control.key,
        "label": t.message(lesson.say(control.key)),
        "default": to_text(control.default),
        "options": list(map(to_text, options)),
        "names": list(map(name, options)),
        "longest": control.longest,
    }
