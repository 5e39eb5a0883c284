import streamlit as st

from lrcore.insights.scoring import score
from lrcore.reports.reviews import account, by_rating, headline, trust
from lrcore.ui.language import translator
from lrcore.ui.reviews import handover
from lrcore.ui.reviews.common import begin_step, choose_model
from lrcore.ui.reviews.loading import OTHER_FILE, intake
from lrcore.ui.text import plain
from lrcore.ui.upload import forget_upload, reading_controls, upload_table

t = translator()
space = begin_step(t)
source = intake(OTHER_FILE)

models, files = st.columns(2, vertical_alignment="center")
with models:
    model = choose_model(space, t)
with files, st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
    file_name = st.empty()
    with st.popover(t("score.another_file")), st.container(width=420):
        table = upload_table(t, OTHER_FILE)
        dataset = source.read(table, t) or space.dataset
        source.column_box("text", t)
        reading_controls(t, OTHER_FILE)
        if table:
            st.button(t("score.first_file"), on_click=forget_upload, args=(OTHER_FILE,))
file_name.caption(plain(dataset.table.name if space.loaded or source.dataset else t("load.builtin_name")))

with st.container():
    scored = space.jobs.start("scored", score, dataset, model).result()
top = st.container(gap=None)
controls = st.container(horizontal=True, vertical_alignment="bottom")
with controls:
    summary = handover.choose_summary(scored, space.jobs, t)
    st.space("stretch")
    handover.offer_report_and_model(summary, t)
top.subheader(plain(headline(summary, t)))
if rated := by_rating(summary, t):
    top.caption(plain(rated))

has_shares = summary.groups or summary.periods or summary.notes
shares, themes = st.columns(2, gap="large") if has_shares else (st.container(), st.container())
with shares:
    handover.show_shares(summary, t)
with themes:
    handover.show_themes(summary, space.jobs, t)

st.subheader(t("summary.trust"))
st.write(plain(trust(summary, t)))
st.caption(account(summary, t))
if dataset is space.dataset and space.model_name() == "trained":
    st.caption(t("score.same_file"))

with controls:
    first_rows = handover.offer_table(scored, space.jobs, t)
st.subheader(t("score.first_rows"))
st.dataframe(first_rows, hide_index=True)
