"""The dashboard's entry point: language and navigation."""

import streamlit as st
from starlette.middleware import Middleware

from lrcore.ui import shell
from lrcore.ui.access import Identity
from lrcore.ui.charts import PLOTLY_ROUTE
from lrcore.ui.language import choose_language
from lrcore.ui.navigation import open_page


def main() -> None:
    t = choose_language()
    shell.decorate(t)
    open_page(t)


# With a plain script, a link straight to a page would skip this file on a fresh server.
app = st.App(
    main,
    routes=[PLOTLY_ROUTE],
    lifespan=shell.lifespan,
    middleware=[Middleware(Identity)],
    on_script_error=shell.show_error,
)
