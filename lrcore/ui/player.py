"""A browser player on a page. `component` in `charts/web/player.js` is the other end."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
import streamlit as st

from lrcore.charts.modules import link
from lrcore.ui import route


class PlayerComponent:
    def __init__(self, name: str, entry: Path) -> None:
        self._component = st.components.v2.component(name, html='<div class="place"></div>', **link(entry))

    def show(self, key: str, message: object, on_message: Callable[[dict[str, Any]], None]) -> None:
        """Send `message` to the player. `on_message` gets the player's own, before the page's next run.

        The page must call `route.follow` first.
        """

        def receive() -> None:
            received = st.session_state[key]["message"] or {}
            if "stop" in received:
                route.request(received["stop"])
            else:
                on_message(received)

        self._component(
            key=key,
            # As text, it passes through Streamlit without being searched for tables.
            data={"json": _as_text(message), "route": _as_text(route.for_player())},
            on_message_change=receive,
        )


def _as_text(content: object) -> str:
    return msgspec.json.encode(content).decode()
