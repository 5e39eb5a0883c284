import streamlit as st

from lrcore.reviews.charts import account_figure
from lrcore.reviews.project.columns import ROLES
from lrcore.ui.charts import chart_choice
from lrcore.ui.language import translator
from lrcore.ui.navigation import page
from lrcore.ui.reviews import files
from lrcore.ui.reviews.frame import begin_page, show_notes
from lrcore.ui.reviews.loading import receive_files
from lrcore.ui.reviews.models import offer_retraining
from lrcore.ui.text import plain

t = translator()
space = begin_page(t)

with st.container(gap="xsmall"):
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{t('load.start' if space.is_sample else 'load.add')}**", width="content")
        if not space.is_sample:
            st.page_link(page("projects", t), label=t("load.start_another"))
    receive_files(t, None if space.is_sample else space.project)
    for batch in space.state.exports.batches:
        files.batch_row(space, batch, t)
    dataset = space.dataset()
    show_notes(dataset.notes, t)

with st.container(horizontal=True):
    for role in ROLES:
        files.column_box(space, dataset, role, t)

picture, rows = st.columns([2, 3], gap="large")
with picture:
    st.markdown(f"**{plain(t('load.account', rows=len(dataset.texts), counted=dataset.counted.sum()))}**")
    key = f"account-{space.project.id[:8]}-{len(dataset.set_aside)}-{len(dataset.usable or ())}"
    bar = chart_choice(account_figure(dataset, t), key)
    st.caption(t("load.click_a_bar"))
with rows:
    if bar is None and dataset.scheme:
        files.rating_editor(space, dataset, t)
    else:
        files.rows_behind(space, dataset, int(bar or 0), t)
with st.container():
    offer_retraining(space, t)

st.markdown(f"**{t('load.first_rows')}**")
st.dataframe(dataset.table.frame.iloc[:20, :100], hide_index=True, height=250)
