"""What the forest plot and the C curve say, and where."""

from lrcore.factors.charts.rows import forest_figure
from lrcore.factors.labels import menu_labels
from lrcore.i18n import Translator
from lrcore.reviews.charts import c_curve
from tests.charts.gallery import ORDERS, trained
from tests.factors.helpers import ask

EN, WORDS = Translator("en"), ("price", "packing")


def test_the_forest_plot_tells_long_headings_apart_and_its_line_crosses_no_label():
    heading = "How satisfied were you with the {} of your most recent order from our shop?".format
    headings = [heading(word) for word in WORDS]
    survey = ORDERS.rename(columns=dict(zip(("价格", "channel"), headings, strict=True)))
    layout = forest_figure(ask(survey).analysis, True, EN).layout
    for word in WORDS:
        assert sum(word in each.text for each in layout.annotations) == 1
    assert all(word in label for word, label in zip(WORDS, menu_labels(headings).values(), strict=True))
    at_one = [each for each in layout.shapes if each.x0 == each.x1 == 1]
    assert len(at_one) == 3
    half_a_line = 7
    for label in layout.annotations:
        assert all(not line.y0 - half_a_line < label.y < line.y1 + half_a_line for line in at_one)


def test_the_star_stands_at_the_chosen_c():
    evaluation = trained()
    for picked in evaluation.candidates:
        marks = {each.name: each.x for each in c_curve(evaluation, picked, EN).data if each.mode == "markers"}
        suggested = {} if picked is evaluation.best else {"Suggested": (evaluation.best.c,)}
        assert marks == {"Chosen": (picked.c,), **suggested}
