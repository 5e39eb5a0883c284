"""A browser player on a page. `component` in `charts/web/player.js` is the other end."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
import streamlit as st

from lrcore.charts.modules import link


class PlayerComponent:
    def __init__(self, name: str, entry: Path) -> None:
        self._component = st.components.v2.component(name, html='<div class="place"></div>', **link(entry))

    def show(self, key: str, message: object, on_message: Callable[[dict[str, Any]], None]) -> None:
        """Send `message` to the player. `on_message` gets the player's own, before the page's next run."""
        self._component(
            key=key,
            # As text, it passes through Streamlit without being searched for tables.
            data={"json": msgspec.json.encode(message).decode()},
            on_message_change=lambda: on_message(st.session_state[key]["message"] or {}),
        )
