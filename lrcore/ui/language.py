"""The tab's language: `?lang=` if given, else the last one chosen in this browser, else the browser's own."""

import streamlit as st

from lrcore.i18n import LANGUAGES, Translator, language_of
from lrcore.ui.preferences import preferences, set_preferences


def translator() -> Translator:
    return Translator(st.session_state.get("lang") or language_of(st.context.locale))


def choose_language() -> Translator:
    with st.container(key="language"):
        # A bound widget keeps `lang` in the address across pages. It would put its displayed
        # label there, so it shows bare ids and is hidden; the button beside it is the switch.
        st.radio("lang", LANGUAGES, index=LANGUAGES.index(_opening()), key="lang", bind="query-params")
        t = translator()
        other = "en" if t.lang == "zh" else "zh"
        st.button(
            t("app.other_language"), "switch_language", on_click=_switch, args=(other,), type="tertiary"
        )
    return t


def _opening() -> str:
    """Fixed for the life of the tab, so that a switch in another tab leaves this one as it is."""
    if "opening_language" not in st.session_state:
        st.session_state["opening_language"] = language_of(preferences().language or st.context.locale)
    return str(st.session_state["opening_language"])


def _switch(lang: str) -> None:
    st.session_state["lang"] = lang
    set_preferences(language=lang)
