import numpy as np
import pytest

from lrcore.charts.evaluation import MOST_POINTS, confusion_figure, roc_figure, score_histogram
from lrcore.evaluation.curves import roc
from lrcore.evaluation.decisions import Decision
from lrcore.evaluation.metrics import measure
from lrcore.i18n import Translator

T = Translator("en")
P = np.random.default_rng(0).random(5000)
LABELS = np.random.default_rng(1).random(5000) < P


@pytest.mark.parametrize("threshold", [0, 0.3, 1])
def test_the_thinned_roc_keeps_its_ends_and_marks_the_threshold(threshold):
    line, dot, _ = roc_figure(roc(LABELS, P), T, threshold).data
    assert len(line.x) <= MOST_POINTS
    assert (line.x[0], line.y[0], line.x[-1], line.y[-1]) == (0, 0, 1, 1)
    assert [*dot.x, *dot.y] == pytest.approx([np.mean(P[rows] >= threshold) for rows in (~LABELS, LABELS)])


def test_class_names_stay_text():
    names = ("<b>no", "<b>yes")
    for figure in (
        confusion_figure(measure(LABELS, P > 0.5, 2), names, T),
        score_histogram(LABELS, P, names, Decision(), T),
    ):
        figure.layout.meta = None  # A page shows the tips of targets as plain text.
        assert "<b>" not in str(figure)
        assert "&lt;b&gt;yes" in str(figure)
