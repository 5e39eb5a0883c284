import streamlit as st

from lrcore.reviews.project import samples
from lrcore.ui.language import translator
from lrcore.ui.reviews import model_page as show
from lrcore.ui.reviews.frame import begin_page

t = translator()
space = begin_page(t, samples.REVIEWS)
show.train_sample(space)

parts = {"evidence": show.evidence, "words": show.words, "models": show.kept_models}
first = st.query_params.get(show.PART, "")
# Before the first training, its button is with the evidence.
if first not in parts or (first == "models" and not space.state.evaluated):
    first = "evidence"
others = [name for name in parts if name != first]
st.markdown("&emsp;".join(f"[↓ {t(f'check.part_{name}')}](#{name})" for name in others))
for name in (first, *others):
    with st.container(key=f"part-{name}"):
        if name != first:
            st.subheader(t(f"check.part_{name}"), anchor=name, divider="gray")
        parts[name](space, t)
