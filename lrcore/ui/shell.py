"""What surrounds every page: start-up, style, and the last word on errors."""

import json
import locale
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st

from lrcore.i18n import Translator, language_of
from lrcore.messages import InputError, Message
from lrcore.paths import DATA
from lrcore.store.server import address, note_port
from lrcore.ui.language import translator
from lrcore.ui.text import notice

STYLE = Path(__file__).with_name("shell.css")
LOGO = str(DATA / "logo.svg")
_redraw_on_reconnect = st.components.v2.component(
    "reconnect", js=Path(__file__).with_name("reconnect.js").read_text(encoding="utf-8")
)


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    note_port(port := st.get_option("server.port"))
    url = address(port)
    print(Translator(language_of(locale.getlocale()[0]))("app.running", url=url), flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    threading.Thread(target=_warm_up, daemon=True).start()
    yield


def _warm_up() -> None:
    """The built-in models and the dictionary load while the browser opens."""
    from lrcore.sentiment.explanation import explain
    from lrcore.sentiment.opinion import no_opinion
    from lrcore.sentiment.starter import starter_model

    explain(starter_model(), "好")
    no_opinion(["好"])


def decorate(t: Translator) -> None:
    st.set_page_config(page_icon=LOGO, layout="wide")
    st.logo(LOGO, size="large")
    # Streamlit's own English can be replaced only through CSS.
    words = "".join(
        f"--{name}:{json.dumps(t(f'app.{name}'), ensure_ascii=False)};"
        for name in ("upload_button", "upload_hint", "stopped", "theme_system", "theme_light", "theme_dark")
    )
    st.html(f"<style>:root{{{words}}}{STYLE.read_text(encoding='utf-8')}</style>")
    _redraw_on_reconnect(key="reconnect", on_back_change=lambda: None)


def show_error(error: Exception) -> bool:
    """Replace the traceback with a sentence; Streamlit has already logged it."""
    notice(error if isinstance(error, InputError) else Message("app.unexpected"), translator(), st.error)
    return True
