"""Presenter mode, `?present=1`: large type, and no menu."""

import streamlit as st

from lrcore.i18n import Translator
from lrcore.ui.controls import PRESENT, linked_value, set_link

_STYLE = """<style>
html { font-size: max(18px, 2.5vh) !important; }
[data-testid="stHeader"], .st-key-language { visibility: hidden; }
#root [data-testid="stMainBlockContainer"] { padding: 0.4rem 1rem 0; max-width: none; }
.st-key-presenter { position: fixed; top: 0.2rem; right: 1rem; }
</style>"""


def is_presenting() -> bool:
    return linked_value(PRESENT, False)


def set_presenting(presenting: bool) -> None:
    set_link(PRESENT, presenting, False)


def hide_menu() -> None:
    st.html(_STYLE)


def switch(t: Translator) -> None:
    """The button that enters the mode or leaves it. The mode's style comes with it."""
    presenting = is_presenting()
    if presenting:
        hide_menu()
    st.button(
        t("presenter.leave" if presenting else "presenter.enter"),
        key="presenter",
        icon=":material/close:" if presenting else ":material/co_present:",
        type="tertiary" if presenting else "primary",
        width="content" if presenting else "stretch",
        on_click=set_presenting,
        args=(not presenting,),
    )
