import streamlit as st

from lrcore.figures.reviews import account_figure
from lrcore.ui.charts import chart
from lrcore.ui.language import translator
from lrcore.ui.reviews.common import begin_step, require_ratings, source_caption
from lrcore.ui.reviews.training import settings_form, show_contest
from lrcore.ui.text import plain, refusals_shown

t = translator()
space = begin_step(t)
require_ratings(space, t)
usable = space.dataset.usable or {}

counts = t.join([t("training.class_count", name=t.class_name(name), count=n) for name, n in usable.items()])
st.subheader(t("train.heading", rows=sum(usable.values())))
st.write(plain(counts))
button, result = st.container(), st.container()
with st.expander(t("train.settings")):
    settings = settings_form(len(usable), t)
source_caption(space, t)

trained = settings == space.settings
label = t("train.again" if space.settings and not trained else "train.button")
button.button(
    label, type="primary", disabled=trained, on_click=space.ask_training, args=(settings,), width=260
)
if space.settings:
    with result, refusals_shown(t):
        show_contest(space, t)
else:
    with result:
        chart(account_figure(space.dataset, t), "account", width=640)
