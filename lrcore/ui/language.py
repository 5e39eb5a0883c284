"""The tab's language: `?lang=` if given, else the browser's."""

import streamlit as st

from lrcore.i18n import LANGUAGES, Translator, language_of


def translator() -> Translator:
    return Translator(st.session_state.get("lang") or language_of(st.context.locale))


def choose_language() -> Translator:
    with st.container(key="language"):
        # A bound widget keeps `lang` in the address across pages. It would put its displayed
        # label there, so it shows bare ids and is hidden; the button beside it is the switch.
        default = LANGUAGES.index(language_of(st.context.locale))
        st.radio("lang", LANGUAGES, index=default, key="lang", bind="query-params")
        t = translator()
        other = "en" if t.lang == "zh" else "zh"
        st.button(
            t("app.other_language"),
            key="switch_language",
            type="tertiary",
            on_click=lambda: st.session_state.update(lang=other),
        )
    return t
