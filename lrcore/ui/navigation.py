"""The pages, in the order a newcomer should meet them. A page's name is its address."""

from pathlib import Path

import streamlit as st

from lrcore.course.lesson import LESSONS
from lrcore.i18n import Translator
from lrcore.paths import ROOT

PROJECT = "project"  # the key in an address that holds a project's id
SECTIONS = {
    "": ("home", "projects", "help"),
    "learn": (
        "explore",
        "course",
        "playground",
        *LESSONS,
        "worksheets",
    ),
    "reviews": ("score", "subjects", "teach", "load", "check"),
    "tables": ("factors",),
}
_PARTS_OF_CHECK = ("train", "understand")  # addresses that are in no menu
SECTION_OF = {name: section for section, names in SECTIONS.items() for name in names}
SECTION_OF |= dict.fromkeys(_PARTS_OF_CHECK, "reviews")


def script(name: str) -> Path:
    """One script serves every lesson."""
    return ROOT / "pages" / SECTION_OF[name] / ("lesson.py" if name in LESSONS else f"{name}.py")


def page(name: str, t: Translator) -> st.Page:
    if name in _PARTS_OF_CHECK:
        return st.Page(script(name), title=t("nav.check"), url_path=name, visibility="hidden")
    return st.Page(script(name), title=t(f"nav.{name}"), url_path=name, default=name == "home")


def open_page(t: Translator) -> None:
    menu: dict[str, list[st.Page]] = {}
    for name, section in SECTION_OF.items():
        menu.setdefault(section and t(f"nav.{section}"), []).append(page(name, t))
    current = st.navigation(menu, position="top")
    st.session_state["previous_page"] = current_page()
    st.session_state["page"] = current.url_path or "home"
    st.set_page_config(page_title=f"{current.title} – {t('app.name')}")
    current.run()


def current_page() -> str:
    return str(st.session_state.get("page", "home"))
