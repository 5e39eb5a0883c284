"""Train a model step by step, and watch."""

import streamlit as st

from lrcore.messages import InputError
from lrcore.playground.setup import FILE
from lrcore.ui import presenter
from lrcore.ui.language import translator
from lrcore.ui.playground import panel, player, workbench
from lrcore.ui.playground.address import read_setup
from lrcore.ui.text import notice

t = translator()
setup = read_setup(t)
presenting = presenter.is_presenting()
st.html(panel.STYLE)

page = st.container(key="playground")
heading = page.container(
    key="stage" if presenting else "heading", horizontal=True, vertical_alignment="center"
)
if presenting:
    screen = page.container()
    if setup.data == FILE:
        with heading.popover(t("playground.tab_data")):
            workbench.choose_file(t)
else:
    heading.title(t("nav.playground"), width="content")
    row = page.container(horizontal=True, wrap=False, gap="medium")
    side, screen = row.container(key="panel", width=270), row.container()
    names = (*panel.GROUPS, "share")
    tabs = dict(zip(names, side.tabs([t(f"playground.tab_{name}") for name in names]), strict=True))
    with tabs["data"]:
        panel.controls(["data"], setup, t)
        if setup.data == FILE:
            workbench.choose_file(t)

# The run goes to the browser before the controls do, so that it shows sooner.
experiment = None
with screen:
    try:
        with st.spinner(t("playground.working")):
            experiment = workbench.current_experiment(setup, t)
    except InputError as error:
        notice(error, t, st.info)
    else:
        setup = experiment.setup
        player.show_player(experiment, presenting, t)

if not presenting or "stories" in panel.on_stage():
    with heading:
        panel.stories(setup, t)

if presenting:
    with heading:
        panel.controls(panel.on_stage(), setup, t)
        panel.undo_button(setup, t)
        presenter.switch(t)
else:
    for name, group in panel.GROUPS.items():
        with tabs[name]:
            panel.controls([key for key in group if key != "data"], setup, t)
    with tabs["data"]:
        for note in experiment.sample.notes if experiment else ():
            notice(note, t, st.caption)
        st.caption(t("playground.editing"))
        panel.undo_button(setup, t)
    with tabs["share"]:
        st.caption(t("playground.link"))
        if experiment:
            player.downloads(experiment, t)
        panel.choose_on_stage(t)
        presenter.switch(t)
