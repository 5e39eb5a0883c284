"""A lesson is a few topics and a quiz. A topic is a function from its controls' values to a scene or a film.

The function's name is the topic's id, in the address and in `texts/lesson_<lesson>.toml`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, TypeVar

from lrcore.address import read_query
from lrcore.course.controls import Control
from lrcore.course.scene import Film, Scene
from lrcore.messages import InputError, Message

LESSONS = (
    "probability",
    "loss",
    "descent",
    "regularisation",
    "solvers",
    "multiclass",
    "decisions",
    "limits",
    "text",
    "beyond",
    "uncertainty",
)
QUIZ = "quiz"  # the last topic of every lesson; it has no scene
Show = TypeVar("Show", bound=Callable[..., Scene | Film])


@dataclass(frozen=True)
class Topic:
    show: Callable[..., Scene | Film]
    controls: Sequence[Control]
    answer: Mapping[str, Any]  # where the controls go when the answer is revealed
    source: Sequence[Callable[..., object]]  # code to show beside it

    @property
    def defaults(self) -> dict[str, Any]:
        return {control.key: control.default for control in self.controls}

    def read(self, query: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
        """Each control's value in an address, and the keys whose values had to give way to the default."""
        values, refused = read_query(query, self.defaults, {each.key: each.limits for each in self.controls})
        return self.defaults | values, refused

    def film(self, values: Mapping[str, Any]) -> Film:
        """A still scene is a film of one frame. What cannot be computed is a sentence that says why."""
        try:
            shown = self.show(**values)
        except InputError as error:
            return [Scene(result=error.as_message())]
        return [shown] if isinstance(shown, Scene) else shown


@dataclass(frozen=True)
class Lesson:
    name: str
    topics: dict[str, Topic] = field(default_factory=dict)

    def say(self, name: str, /, **values: object) -> Message:
        return Message(f"lesson_{self.name}.{name}", **values)

    def topic(
        self,
        *controls: Control,
        answer: Mapping[str, Any] | None = None,
        source: Sequence[Callable[..., object]] = (),
    ) -> Callable[[Show], Show]:
        def add(show: Show) -> Show:
            self.topics[show.__name__] = Topic(show, controls, answer or {}, source)
            return show

        return add


def load(name: str) -> Lesson:
    """Only the lesson that is opened pays for its imports."""
    return import_module(f"lrcore.course.lessons.{name}").lesson


def common(name: str, /, **values: object) -> Message:
    """A text that several lessons share."""
    return Message(f"lessons.{name}", **values)
