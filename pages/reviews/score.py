import streamlit as st

from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.record import find
from lrcore.ui.language import translator
from lrcore.ui.reviews import findings as show
from lrcore.ui.reviews.downloads import offer_downloads
from lrcore.ui.reviews.frame import address, begin_page, go_to, show_notes
from lrcore.ui.reviews.loading import announce_arrivals
from lrcore.ui.reviews.versus import versus
from lrcore.ui.reviews.view import view_of
from lrcore.ui.text import plain

t = translator()
space = begin_page(t)
with st.container(gap="xsmall"):
    analysis = space.analysis()
    view = view_of(space, analysis)
    findings = find(analysis, view.selection)
    announce_arrivals(space, t)
    show_notes((*analysis.scored.dataset.notes, *findings.notes), t)
    show.act_today(findings, view, t)
    if findings.is_empty:
        st.warning(say.headline(findings, t))
    else:
        show.headline(findings, view, t)
    show.share_doubts(space, findings, view, t)

with st.container(horizontal=True, vertical_alignment="center"):
    show.filters(space, findings, analysis, view, t)
    st.space("stretch")
    downloads = st.container(horizontal=True, width="content")

pictures, reviews = st.columns([3, 2], gap="medium")
with pictures:
    show.problems(findings, view, t)
    if findings.periods:
        show.trend(findings, view, t)
    if findings.groups:
        show.products(space, findings, analysis, view, t)
    comparison = st.expander(t("score.compare"), key="compare", on_change="rerun")
    if comparison.open:
        with comparison:
            versus(space, t)
    if not findings.is_empty:
        st.markdown(f"**{t('findings.trust')}**\n\n{plain(say.trust(findings, t))}")
        if findings.basis == "model":
            go_to("teach", t("score.go_teach"), t, address(space))
    st.caption(plain(say.source(findings, t)))
with reviews, st.container(key="beside", gap="xsmall"):
    show.reviews(space, findings, analysis, view, t)
with downloads:
    offer_downloads(space, view.selection, analysis.scored.dataset.table.frame.size, t)
