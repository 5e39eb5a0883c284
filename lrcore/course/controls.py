"""The controls that a topic declares. A control's key is its name in the address and in the texts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from lrcore.course.scene import Text


@dataclass(frozen=True)
class Control:
    kind: Literal["slider", "scale", "choice", "switch", "text"]
    key: str
    default: Any
    options: tuple[Any, ...]  # a text box offers its options as examples
    packed: tuple[Any, ...]  # the pack holds a scene for every combination of these
    show: Callable[[str], Text] | None = None  # an option's name, unless it is the text `<key>_<option>`
    longest: int = 0

    @property
    def limits(self) -> dict[str, Any]:
        """What an address may give, for `address.parse`."""
        if self.kind == "text":
            return {"max_chars": self.longest}
        if self.kind == "slider":
            return {"min_value": self.options[0], "max_value": self.options[-1]}
        return {"options": self.options}


def slider(key: str, default: float, low: float, high: float, step: float, pack: float = 0) -> Control:
    """Even steps. The pack takes steps of `pack` from the default, where every step would be too many."""

    def stops(gap: float) -> tuple[float, ...]:
        before, after = (int(distance / gap + 1e-9) for distance in (default - low, high - default))
        return tuple(round(default + count * gap, 10) for count in range(-before, after + 1))

    return Control("slider", key, default, stops(step), stops(pack or step))


def scale(key: str, default: float, marks: Sequence[float], pack: Sequence[float] = ()) -> Control:
    """A slider over chosen values, for settings that span powers of ten."""
    return Control("scale", key, default, tuple(marks), tuple(pack or marks))


def choice(key: str, options: Sequence[str], show: Callable[[str], Text] | None = None) -> Control:
    """The first option is the default."""
    return Control("choice", key, options[0], tuple(options), tuple(options), show)


def switch(key: str) -> Control:
    return Control("switch", key, False, (False, True), (False, True))


def text_box(key: str, cases: Sequence[str], longest: int) -> Control:
    """Free text. The first case is the default, and the pack offers only these cases."""
    return Control("text", key, cases[0], tuple(cases), tuple(cases), longest=longest)
