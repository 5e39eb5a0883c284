"""Presenter mode, `?present=1`: large type, and no menu."""

import streamlit as st

from lrcore.address import parse
from lrcore.i18n import Translator
from lrcore.messages import Message
from lrcore.ui.language import translator
from lrcore.ui.text import notice

PRESENT = "present"  # in the address, and in the tab so that it outlasts a change of page
_STYLE = """<style>
html { font-size: max(18px, 2.5vh) !important; }
[data-testid="stHeader"], .st-key-language { visibility: hidden; }
#root [data-testid="stMainBlockContainer"] { padding: 0.4rem 1rem 0; max-width: none; }
.st-key-presenter { position: fixed; top: 0.2rem; right: 1rem; }
</style>"""


def is_presenting() -> bool:
    presenting = bool(st.session_state.get(PRESENT))
    if PRESENT in st.query_params:
        try:
            presenting = parse(st.query_params[PRESENT], False)
        except ValueError:
            notice(Message("app.bad_link", key=PRESENT), translator(), st.toast)
            presenting = False
    set_presenting(presenting)
    return presenting


def set_presenting(presenting: bool) -> None:
    st.session_state[PRESENT] = presenting
    if not presenting:
        st.query_params.pop(PRESENT, None)
    elif st.query_params.get(PRESENT) != "1":
        st.query_params[PRESENT] = "1"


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
