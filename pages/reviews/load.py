import streamlit as st

from lrcore.figures.reviews import account_figure, clickable
from lrcore.ui.charts import chart
from lrcore.ui.language import translator
from lrcore.ui.reviews.common import begin_step, go_to, source_caption
from lrcore.ui.reviews.loading import OTHER_FILE, intake, paste_box, rating_editor, rows_behind
from lrcore.ui.text import plain
from lrcore.ui.upload import forget_upload, reading_controls, upload_table

KEY = "reviews"

t = translator()
space = begin_step(t)
source = intake(KEY)

uploader, other_ways = st.columns([3, 2], vertical_alignment="center")
with uploader:
    table = upload_table(t, KEY)
with other_ways, st.container(horizontal=True):
    paste_box(KEY, t)
    if table:
        with st.popover(t("load.reading")):
            reading_controls(t, KEY)
        st.button(t("load.use_builtin"), on_click=forget_upload, args=(KEY,), type="tertiary")
if table is not source.table:
    # Step 5 would go on scoring the other file that it was once given.
    forget_upload(OTHER_FILE)
with st.container():
    space.load(source.read(table, t))
dataset = space.dataset

with st.container(horizontal=True):
    for role in ("text", "follow_up", "label"):
        source.column_box(role, t)

picture, rows = st.columns([2, 3], gap="large")
with picture:
    name = dataset.table.name if space.loaded else t("load.builtin_name")
    st.subheader(plain(t("corpus.rows_read", name=name, rows=len(dataset.texts))))
    clicked = chart(
        clickable(account_figure(dataset, t)),
        f"account-{space.edition}",
        on_select="rerun",
        selection_mode="points",
    )
    st.caption(t("load.click_a_bar"))
    if not any(dataset.texts):
        st.warning(t("summary.nothing_judged"))
    elif dataset.reviews is None:
        st.write(t("train.unrated"))
        go_to("score", t("train.go_score"), t)
    else:
        go_to("train", t("load.go_train"), t)
    if not space.loaded:
        source_caption(space, t)
with rows:
    bar = next((point["point_index"] for point in clicked["selection"]["points"]), None)
    if bar is None and space.loaded and dataset.scheme:
        rating_editor(source, dataset, t)
    else:
        rows_behind(dataset, bar or 0, t)

if table:
    st.subheader(t("load.first_rows"))
    st.dataframe(table.frame.iloc[:20, :100], hide_index=True, height=250)
