"""Train a model step by step, and watch."""

import streamlit as st

from lrcore.course.playground.setup import FILE
from lrcore.messages import InputError
from lrcore.ui import presenter, route
from lrcore.ui.language import translator
from lrcore.ui.playground import address, own_file, panel, player
from lrcore.ui.playground.workbench import current_experiment
from lrcore.ui.text import notice

t = translator()
route.follow()
setup = address.read_setup(t)
presenting = presenter.is_presenting()
st.html(panel.STYLE)

sample = None
page = st.container(key="playground")
heading = page.container(
    key="stage" if presenting else "heading", horizontal=True, vertical_alignment="center"
)
if presenting:
    screen = page.container()
    if setup.data == FILE:
        with heading.popover(t("playground.tab_data")):
            sample = own_file.choose(t)
else:
    heading.title(t("nav.playground"), width="content")
    row = page.container(horizontal=True, wrap=False, gap="medium")
    side, screen = row.container(key="panel", width=270), row.container()
    names = (*panel.GROUPS, "share")
    tabs = dict(zip(names, side.tabs([t(f"playground.tab_{name}") for name in names]), strict=True))
    with tabs["data"]:
        panel.controls(["data"], setup, t)
        if setup.data == FILE:
            sample = own_file.choose(t)

# The run goes to the browser before the controls do, so that it shows sooner.
experiment = None
with screen:
    try:
        experiment = current_experiment(sample, t)
    except InputError as error:
        notice(error, t, st.info)
    else:
        setup = experiment.setup
        player.show_player(experiment, presenting, t)
address.publish()

if not presenting or "stories" in address.value("show"):
    with heading:
        panel.stories(setup, presenting, t)

if presenting:
    with heading:
        panel.controls(address.value("show"), setup, t)
        panel.edit_buttons(setup, t)
        presenter.switch(t)
else:
    for name, group in panel.GROUPS.items():
        with tabs[name]:
            panel.controls([key for key in group if key != "data"], setup, t)
    with tabs["data"]:
        st.caption(t("playground.editing"))
        panel.edit_buttons(setup, t)
    with tabs["share"]:
        st.caption(t("playground.link_with_file" if setup.data == FILE else "playground.link"))
        if experiment:
            player.downloads(experiment, t)
        panel.choose_on_stage(t)
        presenter.switch(t)
