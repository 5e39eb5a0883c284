import streamlit as st

from lrcore.figures.lessons.text import accuracy_bars, journey_figure
from lrcore.teaching.lessons import text
from lrcore.teaching.lessons.features import ladder
from lrcore.teaching.lessons.templates import three_scores
from lrcore.ui.lessons import Topic, lesson
from lrcore.ui.text import plain


def journey(topic: Topic) -> None:
    review = topic.text("review", "房间很干净，位置也方便，就是隔音差", text.LONGEST_REVIEW)
    drop_short_words = topic.switch("drop")
    with st.spinner(topic.say("training")):
        way = text.follow(review, drop_short_words)
    known = {term.word for term in way.terms}
    words = " / ".join(plain(word) if word in known else f":gray[~~{plain(word)}~~]" for word in way.words)
    if words:
        topic.picture.markdown(topic.say("cut", words=words))
    if not way.terms:
        topic.picture.info(topic.say("unknown"))
        return
    topic.draw(journey_figure(way, topic.t))
    topic.formula(
        r"x_j \propto \mathrm{TF}_j \cdot \mathrm{IDF}_j",
        rf"z = b + \sum_j x_j w_j = {way.score:.2f}",
        rf"\sigma(z) = {way.probability:.3f}",
    )
    columns = ("word", "count", "idf", "value", "weight", "push")
    table = {topic.say(f"column_{name}"): [getattr(term, name) for term in way.terms] for name in columns}
    topic.below.dataframe(table, hide_index=True)


def mirage(topic: Topic) -> None:
    count, seed = topic.scale("count", 200, (50, 100, 200, 400, 800)), topic.slider("seed", 0, 0, 9, 1)
    with st.spinner(topic.say("training")):
        scores = three_scores(count, seed)
    topic.draw(accuracy_bars(scores.accuracies, topic.t))
    topic.result(count=count, distinct=scores.distinct, leaked=scores.leaked, unreadable=scores.unreadable)
    labels = [topic.t.class_name(scores.reviews.classes[label]) for label in scores.reviews.labels]
    table = {topic.say("column_review"): scores.reviews.texts, topic.say("column_label"): labels}
    topic.below.expander(topic.say("made_up")).dataframe(table, hide_index=True)


def features(topic: Topic) -> None:
    count = topic.scale("reviews", text.TRAINING_REVIEWS, (250, 500, 1000, 2000, text.TRAINING_REVIEWS))
    with st.spinner(topic.say("training")):
        scores = ladder(count)
    topic.draw(accuracy_bars(scores, topic.t))
    topic.result(test=text.TEST_REVIEWS, first=1 - scores["tutorial"].value, last=1 - scores["default"].value)


lesson(journey, mirage, features)
