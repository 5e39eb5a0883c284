import pytest
from streamlit.testing.v1 import AppTest


def score_row(labels, predictions, names, lead):
    from lrcore.evaluation.metrics import measure
    from lrcore.i18n import Translator
    from lrcore.ui.evaluation import metric_row, per_class_table

    metrics = measure(labels, predictions, len(names))
    metric_row(metrics, Translator("en"), names, lead)
    per_class_table(metrics, names, Translator("en"))


@pytest.mark.parametrize(
    ("labels", "predictions", "lead", "shown"),
    [
        ([0, 0, 0, 1], [0, 0, 1, 1], None, ["75.0%", "50.0%", "100.0%", "66.7%"]),
        ([0, 0, 0, 1], [0, 0, 1, 1], 0, ["75.0%", "100.0%", "66.7%", "80.0%"]),
        ([0, 0, 1, 2], [0, 1, 0, 1], 0, ["25.0%", "50.0%", "50.0%", "50.0%"]),
        ([0, 0, 0, 1], [0, 0, 0, 0], None, ["75.0%", "Undefined", "0.0%", "0.0%"]),
        ([0, 0, 0, 0], [0, 0, 0, 1], None, ["75.0%", "0.0%", "Undefined", "0.0%"]),
    ],
)
def test_the_scores_are_the_leading_class_and_zero_over_zero_is_undefined(labels, predictions, lead, shown):
    names = "abc"[: max(2, max(labels) + 1)]
    app = AppTest.from_function(score_row, args=(labels, predictions, names, lead), default_timeout=60).run()
    assert [metric.value for metric in app.metric] == shown
    assert app.dataframe[0].value["precision"].isna().sum() == len(names) - len(set(predictions))
