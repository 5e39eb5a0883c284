"""The four views in the dashboard. This module hands the player its reviews, and keeps the address."""

import time

import streamlit as st

from lrcore.address import read_query, to_text, write_query
from lrcore.course import reviews
from lrcore.course.explore.corpus import LONGEST, Corpus, class_corpus, sample_corpus
from lrcore.course.explore.screen import WEB, controls, screen
from lrcore.i18n import Translator
from lrcore.messages import InputError, Message
from lrcore.reviews.project import samples
from lrcore.text.shortening import shortened
from lrcore.ui import navigation, presenter, route
from lrcore.ui.jobs import jobs
from lrcore.ui.language import translator
from lrcore.ui.navigation import PROJECT
from lrcore.ui.player import PlayerComponent
from lrcore.ui.reviews.workspace import project_name, workspace
from lrcore.ui.text import notice

# Streamlit would fade the player during each request, and leave room below it.
_STYLE = """<style>
.st-key-explorer { opacity: 1 !important; }
[data-testid="stMainBlockContainer"] { padding-bottom: 0 !important; }
</style>"""
_REQUEST = "explore-request"
_player = PlayerComponent("explorer", WEB / "dashboard.js")


def show_explorer() -> None:
    t, request = translator(), st.session_state.pop(_REQUEST, None) or {}
    presenting = request.get("present", presenter.is_presenting())
    kept = {presenter.PRESENT: "1"} if presenting else {}
    kept |= route.follow()
    if request.get("leave"):
        st.switch_page(navigation.page("course", t), query_params=kept)
    try:
        corpus, project = _corpus(t)
    except InputError as error:
        notice(error, t, st.info)
        st.page_link(navigation.page("explore", t), label=f"{t('explore.built_in')} →")
        return
    kept |= {PROJECT: st.query_params[PROJECT]} if project else {}

    defaults = {control.key: control.default for control in controls(corpus)}
    limits = {control.key: control.limits for control in controls(corpus)}
    values, refused = read_query(request.get("address") or st.query_params.to_dict(), defaults, limits)
    for key in refused:
        notice(Message("app.bad_link", key=key), t, st.toast)
    query = write_query(values, defaults) | kept
    # One change of the address is one entry in the browser's history.
    if query != {key: value for key, value in st.query_params.items() if key != "lang"}:
        st.query_params.from_dict(query)
    presenter.set_presenting(presenting)

    texts = [request["text"][:LONGEST]] if "text" in request else []
    answer = {
        "screen": screen(corpus, t, project),
        "corpus": None if request.get("has") == corpus.id else corpus,
        "presenting": presenting,
        "address": {key: to_text(value) for key, value in (defaults | values).items()},
        "isReply": bool(request),
        "cuts": [(text, reviews.cut(text)) for text in texts],
        # Streamlit does not pass on data that is unchanged, and the player may have moved in between.
        "sent": time.monotonic(),
    }
    _player.show("explorer", answer, lambda message: st.session_state.update({_REQUEST: message}))
    st.html(_STYLE)
    if presenting:
        presenter.hide_menu()


def _corpus(t: Translator) -> tuple[Corpus, str | None]:
    """The class set, or a sample of the project that the address names, with that project's name."""
    if not st.query_params.get(PROJECT):
        return jobs().value("class-set", class_corpus), None
    space = workspace(samples.SHOP)
    if (own := space.dataset().reviews) is None:
        raise InputError("project.no_ratings")
    return space.jobs.value("explore", sample_corpus, own), shortened(project_name(space.project, t), 30)
