"""Reading the parts of a Plotly figure, so that nothing in them is overlooked."""

import html
import re
from collections.abc import Iterator, Mapping
from typing import Any, Self

# These matter only on a screen, and our template is empty.
_IGNORED = re.compile(
    r"hover|meta|template|legendgroup|legend\.(item|tracegroup)|.axis\.(fixedrange|hoverformat)"
)


class Properties:
    """By dotted name, such as `line.color`. Leaving the `with` raises if any has not been taken."""

    def __init__(self, part: Any) -> None:
        self._kind = type(part).__name__
        self._values = dict(_flattened(part.to_plotly_json()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if not error and (left := [name for name in self._values if not _IGNORED.match(name)]):
            raise NotImplementedError(f"{self._kind}: {', '.join(left)} cannot be drawn without a browser")

    def take(self, name: str, default: Any = None) -> Any:
        return self._values.pop(name, default)

    def choose(self, name: str, meanings: Mapping[Any, Any], default: Any = None) -> Any:
        return meaning(meanings, self.take(name, default), f"{self._kind}: {name}")

    def require(self, name: str, *allowed: object) -> Any:
        """None among `allowed` means that it may be left out."""
        return self.choose(name, {each: each for each in allowed})


def meaning(meanings: Mapping[Any, Any], value: Any, name: str) -> Any:
    if value not in meanings:
        raise NotImplementedError(f"{name} = {value!r} cannot be drawn without a browser")
    return meanings[value]


def colour(css: str) -> str | tuple[float, float, float, float]:
    if not css.startswith("rgba("):
        return css
    red, green, blue, opacity = map(float, css[5:-1].split(","))
    return red / 255, green / 255, blue / 255, opacity


def plain(text: str) -> str:
    """Undoes `as_text`."""
    if tag := re.search(r"<(?!br>)[a-z/].*?>", text):
        raise NotImplementedError(f"{tag[0]} cannot be drawn here without a browser")
    return html.unescape(text.replace("<br>", "\n")).replace("\u2060", "")


def styled_runs(text: str) -> list[tuple[str, dict[str, Any]]]:
    """The stretches of an annotation that are bold, italic or neither."""
    styles = {"b": {"weight": "bold"}, "i": {"style": "italic"}, None: {}}
    runs = re.finditer(r"<([bi])>(.*?)</\1>|(.+?)(?=<[bi]>|$)", text)
    return [(plain(run[2] or run[3] or ""), styles[run[1]]) for run in runs]


def _flattened(values: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
