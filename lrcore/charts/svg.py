"""Small pictures written as SVG. A browser draws one in a few milliseconds, where Plotly takes a hundred."""

import unicodedata
from collections.abc import Iterable
from xml.etree import ElementTree

WIDTH = 700  # A picture is scaled to the room that it gets.
TYPE = 14


class Svg:
    """Keywords become attributes, with `-` for `_`. Whatever is written stays text."""

    def __init__(self, height: float, title: str) -> None:
        self.root = ElementTree.Element("svg", {"aria-label": _printable(title), "role": "group"})
        self.root.attrib |= {"viewBox": f"0 0 {WIDTH} {height:g}", "fill": "currentColor"}

    def add(self, tag: str, **look: object) -> ElementTree.Element:
        attributes = {name.replace("_", "-"): _spelled(value) for name, value in look.items()}
        return ElementTree.SubElement(self.root, tag, attributes)

    def text(
        self, words: str, x: float, y: float, anchor: str = "start", size: int = TYPE, **look: object
    ) -> None:
        """`y` is the middle of the line."""
        element = self.add("text", x=x, y=y + 0.35 * size, text_anchor=anchor, font_size=size, **look)
        element.text = _printable(words)

    def box(self, x: float, y: float, width: float, height: float, **look: object) -> ElementTree.Element:
        return self.add("rect", x=x, y=y, width=width, height=height, **look)

    def path(self, tag: str, points: Iterable[tuple[float, float]], **look: object) -> None:
        self.add(tag, points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points), **look)

    def target(self, point: str, tip: str, box: tuple[float, float, float, float], lit: bool = False) -> None:
        """An unseen box over the marks, so that a hairline can be clicked too. A click reports `point`."""
        element = self.box(*box, fill="grey", fill_opacity=0.18 * lit, data_point=point)
        ElementTree.SubElement(element, "title").text = _printable(tip)

    def __str__(self) -> str:
        return ElementTree.tostring(self.root, encoding="unicode")


def text_width(texts: Iterable[str], size: int = TYPE) -> float:
    """An estimate, of the widest."""

    def ems(letter: str) -> float:
        return 1 if unicodedata.east_asian_width(letter) in "WFA" else 0.7 if letter.isupper() else 0.56

    return size * max((sum(map(ems, text)) for text in texts), default=0)


def _spelled(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def _printable(text: str) -> str:
    """XML has no way to write a control character."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
