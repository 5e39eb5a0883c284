"""Films as JSON for the player. Neighbouring scenes share most of their parts, so each part is sent once.

A part is a record of `scene`, a sentence or an array, and `{"@": n}` refers to part n. A sentence is the key
of a phrase plus its values, already formatted: the player only puts them into the phrase's holes.
"""

import itertools
import re
from collections.abc import Iterable
from dataclasses import is_dataclass
from functools import cache
from string import Formatter
from typing import Any

import msgspec
import numpy as np
from latex2mathml.converter import convert
from markdown_it import MarkdownIt

from lrcore.course.scene import Film, Formula
from lrcore.i18n import LANGUAGES, catalogue
from lrcore.messages import Message

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# Letters alone pass unchanged through Markdown and LaTeX. The player knows a hole as ⟦n⟧.
_HOLE = re.compile(r"HOLE(\d+)HOLE")


def encode(films: Iterable[Film]) -> dict[str, Any]:
    parts = _Parts()
    encoded = [parts.encode(film) for film in films]
    return {"films": encoded, "parts": list(map(msgspec.Raw, parts.numbers)), "phrases": parts.phrases}


def html(markdown: str) -> str:
    """One line gives no paragraph, so that it can stand inside any element."""
    return _MARKDOWN.render(markdown) if "\n" in markdown else _MARKDOWN.renderInline(markdown)


class _Parts:
    def __init__(self) -> None:
        self.numbers: dict[bytes, int] = {}  # by their JSON
        self.phrases: dict[str, dict[str, str]] = {}
        self.arrays: dict[bytes, dict[str, int]] = {}

    def encode(self, value: Any) -> Any:
        if isinstance(value, str | int | None):
            return value
        if isinstance(value, float):
            return float(f"{value:.5g}")
        if isinstance(value, list | tuple):
            return [self.encode(each) for each in value]
        if isinstance(value, np.ndarray):
            return self._array(value)
        if isinstance(value, Message):
            holes, self.phrases[value.code] = _phrase(value.code)
            return self._part({"say": value.code, "values": [self._fill(value, *hole) for hole in holes]})
        if isinstance(value, Formula):
            self.phrases[value.latex] = _mathml(value.latex)
            values = self.encode(value.values)
            return self._part({"say": value.latex, "values": values, "spoiler": value.spoiler})
        if is_dataclass(value):
            record = {name: self.encode(field) for name, field in vars(value).items()}
            return self._part({"is": type(value).__name__} | record)
        return self.encode(value.item())  # a NumPy scalar

    def _part(self, part: object) -> dict[str, int]:
        return {"@": self.numbers.setdefault(msgspec.json.encode(part), len(self.numbers))}

    def _array(self, array: np.ndarray) -> dict[str, int]:
        """Four digits place a point well within a pixel."""
        key = array.tobytes()
        if key not in self.arrays:
            self.arrays[key] = self._part(("%.4g " * len(array) % tuple(array.tolist())).strip())
        return self.arrays[key]

    def _fill(self, message: Message, name: str, spec: str) -> Any:
        value = _field(name, message.values)
        if isinstance(value, Message | list | str):
            return self.encode(value)
        return format(value, spec).replace("-", "−")


def _field(name: str, values: dict[str, object]) -> object:
    return values[name] if name in values else Formatter().get_field(name, (), values)[0]


@cache
def _phrase(code: str) -> tuple[list[tuple[str, str]], dict[str, str]]:
    """A text's holes, each a name and a format, and its HTML in each language."""
    area, name = code.split(".", 1)
    holes: dict[tuple[str, str], int] = {}
    versions = {}
    for lang in LANGUAGES:
        text = ""
        for words, field, spec, _ in Formatter().parse(catalogue(area)[name][lang]):
            text += words
            if field is not None:
                text += f"HOLE{holes.setdefault((field, spec or ''), len(holes))}HOLE"
        versions[lang] = _HOLE.sub(r"⟦\1⟧", html(text))
    return list(holes), versions


@cache
def _mathml(latex: str) -> dict[str, str]:
    count = itertools.count()
    source = re.sub("@", lambda _: rf"\text{{HOLE{next(count)}HOLE}}", latex)
    mathml = _HOLE.sub(r"⟦\1⟧", convert(source, display="block"))
    # The converter leaves a function's name, and a minus sign that negates, to be spaced like any letter.
    mathml = re.sub(r"<mi>(ln|cos)</mi>", r'<mo lspace="0.15em" rspace="0.15em">\1</mo>', mathml)
    mathml = re.sub(r"(&#x000(?:28|3D);</mo><mo)(>&#x02212;)", r'\1 form="prefix"\2', mathml)
    # In a Chinese font the norm's double bar is as wide as a character.
    return dict.fromkeys(LANGUAGES, mathml.replace("<mo>&#x02016;</mo>", "<mtext>||</mtext>"))
