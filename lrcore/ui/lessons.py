"""The course in the dashboard: the player asks for films, and this module answers and keeps the address."""

import time
from typing import Any

import streamlit as st

from lrcore.address import to_text, write_query
from lrcore.course.encoding import encode
from lrcore.course.lesson import LESSONS, QUIZ, load
from lrcore.course.offline import WEB
from lrcore.course.outline import outline
from lrcore.course.scene import Film
from lrcore.messages import Message
from lrcore.ui import navigation, presenter, route
from lrcore.ui.language import translator
from lrcore.ui.player import PlayerComponent
from lrcore.ui.text import notice

# Films ahead of the hand go in batches of this many seconds' work, so that a click never waits long.
BATCH_SECONDS = 0.25
# Streamlit would fade the player whenever films are being fetched ahead.
_STYLE = '<style>[class*="st-key-lesson-"] { opacity: 1 !important; }</style>'
_REQUEST = "lesson-request"
_player = PlayerComponent("lesson_player", WEB / "dashboard.js")


def show_lesson() -> None:
    """The lesson that the page is named after, or on the page `course` the overview."""
    t, page = translator(), navigation.current_page()
    request = st.session_state.pop(_REQUEST, None) or {}
    on_route = route.follow()
    presenting = request.get("present", presenter.is_presenting())
    mode = {presenter.PRESENT: "1"} if presenting else {}
    if place := request.get("go"):
        # A link in a lesson is a detour from the route. One in the overview leaves it.
        route.open_place(place, mode | (on_route if page in LESSONS else {}))
    mode |= on_route
    asked = route.query_of(request["address"]) if request else st.query_params.to_dict()
    address, query = _read(page, asked)
    # One change of the address is one entry in the browser's history.
    if query | mode != {key: value for key, value in st.query_params.items() if key != "lang"}:
        st.query_params.from_dict(query | mode)
    presenter.set_presenting(presenting)

    topic = request.get("topic", address["topic"])
    # A page opens without a film, so that its words show while a long fit is waited for.
    wanted = request.get("wanted", [])
    films = _films(page, topic, wanted) if wanted else []
    answer = {
        "outline": outline(t, LESSONS, [page] if page in LESSONS else LESSONS),
        "presenting": presenting,
        "address": address,
        "answers": request.get("number"),
        "topic": topic,
        "wanted": wanted[: len(films)],
        "encoded": encode(films),
        # Streamlit does not pass on data that is unchanged, and the player may have moved in between.
        "sent": time.monotonic(),
    }
    _player.show(f"lesson-{page}", answer, lambda message: st.session_state.update({_REQUEST: message}))
    st.html(_STYLE)
    if presenting:
        presenter.hide_menu()


def _read(page: str, query: dict[str, str]) -> tuple[dict[str, Any], dict[str, str]]:
    """The place that a query names, and the shortest query for it. An unusable value gets a notice."""
    if page not in LESSONS:
        return {"page": page, "topic": None, "values": {}}, {}
    topics = load(page).topics
    first = next(iter(topics))
    name, refused = query.get("topic", first), []
    if name not in (*topics, QUIZ):
        name, refused = first, ["topic"]
    values, changed = {}, {} if name == first else {"topic": name}
    if name in topics:
        read, unusable = topics[name].read(query)
        refused += unusable
        values = {key: to_text(value) for key, value in read.items()}
        changed |= write_query(read, topics[name].defaults)
    for key in refused:
        notice(Message("app.bad_link", key=key), translator(), st.toast)
    return {"page": page, "topic": name, "values": values}, changed


def _films(page: str, name: str, wanted: list[dict[str, str]]) -> list[Film]:
    """The first of the wanted films, and as many more as there is time for."""
    topic, deadline, films = load(page).topics[name], time.monotonic() + BATCH_SECONDS, []
    for values in wanted:
        films.append(topic.film(topic.read(values)[0]))
        if time.monotonic() > deadline:
            break
    return films
