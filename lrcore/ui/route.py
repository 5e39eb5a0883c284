"""A route in the dashboard. The player knows the stops; this module opens them and keeps the address."""

from typing import Any

import streamlit as st

from lrcore.course.routes import route_book
from lrcore.ui import navigation
from lrcore.ui.language import translator

_KEYS = ("route", "stop")
_REQUEST = "route-request"


def request(place: dict[str, Any]) -> None:
    st.session_state[_REQUEST] = place


def follow() -> dict[str, str]:
    """Leave for the stop that the player has asked for, if any. Else the keys that the address must keep."""
    if place := st.session_state.pop(_REQUEST, None):
        open_place(place, {})
    return _position()


def open_place(place: dict[str, Any], kept: dict[str, str]) -> None:
    st.switch_page(navigation.page(place["page"], translator()), query_params=query_of(place) | kept)


def query_of(place: dict[str, Any]) -> dict[str, str]:
    return ({"topic": place["topic"]} if place.get("topic") else {}) | place.get("values", {})


def for_player() -> dict[str, Any]:
    return {"book": route_book(translator()), "position": _position()}


def _position() -> dict[str, str]:
    return {key: st.query_params[key] for key in _KEYS if key in st.query_params}
