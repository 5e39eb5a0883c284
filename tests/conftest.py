import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings
from streamlit.testing.v1 import AppTest

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

# Worker processes and servers share one cache, and leave the user's own alone.
os.environ.setdefault("LOGITLAB_CACHE", str(Path(__file__).parents[1] / ".pytest_cache" / "logitlab"))
# The workers fill the cores already, and idle BLAS threads would spin on them.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_collection_finish():
    """The libraries stay to the end, so the garbage collector need not search them again and again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _no_real_projects(tmp_path_factory):
    os.environ["LOGITLAB_HOME"] = str(tmp_path_factory.mktemp("home"))


def _run_page(name, lang):
    import runpy

    import streamlit as st

    from lrcore.i18n import Translator
    from lrcore.ui.navigation import SECTION_OF, page, script

    st.session_state.setdefault("lang", lang)
    st.session_state["page"] = name
    st.navigation([page(each, Translator(lang)) for each in SECTION_OF])
    runpy.run_path(str(script(name)))


@pytest.fixture
def run_page(monkeypatch):
    """Run a page without a browser: `run_page("loss", "zh", query={"rate": "3"}, state={...})`."""

    # AppTest would invent new headers on every run. `state={"logitlab": "x"}` plays one browser twice.
    monkeypatch.setattr("streamlit.runtime.context._get_client_context", lambda: None)

    def run(name, lang="en", query=None, state=None):
        app = AppTest.from_function(_run_page, args=(name, lang), default_timeout=120)
        app.query_params.update(query or {})
        for key, value in (state or {}).items():
            app.session_state[key] = value
        app.run()
        assert not app.exception
        return app

    return run
