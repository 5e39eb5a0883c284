import json

import pytest

from lrcore.cli import main
from lrcore.reviews.subjects.sample import SAMPLE_SHOP
from lrcore.sentiment.storage import load_model


@pytest.fixture
def train(capsys, tmp_path):
    def run(*options):
        assert main(["train", str(SAMPLE_SHOP), "-o", str(tmp_path / "model"), *options]) == 0
        return capsys.readouterr().out, load_model(tmp_path / "model")

    return run


def test_the_json_leads_with_complaints_and_keeps_its_older_keys(train):
    out, model = train("--json")
    result = json.loads(out)
    (found, missed), (false_alarms, praised) = result["confusion"]
    assert result["complaints"]["recall"] == pytest.approx(found / (found + missed))
    assert result["complaints"]["precision"] == pytest.approx(found / (found + false_alarms))
    assert result["recall"] == pytest.approx(praised / (praised + false_alarms))
    assert result["training_rows"] + result["held_out_rows"] == result["learned_rows"] == model.card.rows
    assert (result["grade"], result["accuracy"]) == (model.card.grade, model.card.accuracy.value)
    assert (model.origin, result["starter_weight"] > 0) == ("on_starter", True)


@pytest.mark.parametrize("options", [(), ("--keep-neutral",)])
def test_the_text_leads_with_complaints_and_states_the_rule(train, options):
    out, model = train("--no-starter", "--lang", "en", *options)
    assert model.origin == "alone"
    assert out.index("complaints") < out.index("Right on") < out.index("The verdict is")
