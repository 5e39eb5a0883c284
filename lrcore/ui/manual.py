"""The Markdown pages under docs/, shown offline with their pictures and links."""

import base64
import re
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import streamlit as st
from markdown_it import MarkdownIt
from markdown_it.token import Token

from lrcore.paths import DOCS

GUIDES = {role: f"guide-{role}" for role in ("lecturer", "student", "analyst")}
MARKDOWN = MarkdownIt("commonmark").enable("table")
_STYLE = Path(__file__).with_name("manual.css")
# The browser looks for the address's anchor before the page has arrived.
_SCROLL = "document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView()"


def page_names() -> set[str]:
    return {path.name.partition(".")[0] for path in DOCS.glob("*.md")}


def anchor(heading: str) -> str:
    """The one that GitHub gives a heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def show_manual(name: str, lang: str) -> None:
    body = f'<article class="manual">{as_html(name, lang)}</article>'
    style = _STYLE.read_text(encoding="utf-8")
    st.html(f"{body}<style>{style}</style><script>{_SCROLL}</script>", unsafe_allow_javascript=True)


def as_html(name: str, lang: str) -> str:
    """In English, if the page has no translation."""
    path = DOCS / f"{name}.{lang}.md"
    tokens = MARKDOWN.parse((path if path.exists() else DOCS / f"{name}.md").read_text(encoding="utf-8"))
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            before.attrSet("id", anchor(token.content))
        _localise(token.children or (), lang)
    return str(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))


def _localise(tokens: Iterable[Token], lang: str) -> None:
    for token in tokens:
        if token.type == "image":
            picture = base64.b64encode((DOCS / str(token.attrs["src"])).read_bytes()).decode()
            token.attrSet("src", f"data:image/png;base64,{picture}")
        elif token.type == "link_open":
            address = _address(str(token.attrs["href"]), lang)
            token.attrs = {"href": address} if address else {}


def _address(link: str, lang: str) -> str | None:
    """None for a file outside the manual, which an installed copy does not have."""
    parts = urlsplit(link)
    if parts.scheme or not parts.path:
        return link
    name = parts.path.partition(".")[0]
    if name not in page_names():
        return None
    return f"?{urlencode({'page': name, 'lang': lang})}#{parts.fragment}".removesuffix("#")
