"""Every scene in the pack, and those at the far ends of the dashboard's controls, as they are sent."""

import base64
import gzip
import json
import re
from itertools import product

import msgspec
import numpy as np
import pytest

from lrcore.cli import main
from lrcore.course.encoding import encode
from lrcore.course.lesson import LESSONS, load
from lrcore.course.pack import combinations, pack
from lrcore.course.scene import Axis, Label, Panel, Scene

TOPICS = [(lesson, topic) for lesson in LESSONS for topic in load(lesson).topics]


def unpacked(page):
    found = re.findall(r'type="application/gzip" id="(.*?)">(.*?)<', page)
    return {name: json.loads(gzip.decompress(base64.b64decode(text))) for name, text in found}


def sent(films):
    return json.loads(msgspec.json.encode(encode(films)))


def outside(encoded):
    """Each mark with a point beyond its panel's axes."""
    parts = encoded["parts"]

    def numbers(value):
        return np.array(parts[value["@"]].split() if isinstance(value, dict) else [value], dtype=float)

    placed = {
        (panel[side]["@"], mark["@"], side)
        for panel in parts
        if isinstance(panel, dict) and panel.get("is") == "Panel"
        for mark, side in product(panel["marks"], "xy")
    }
    strays = []
    for axis, mark, side in placed:
        low, high = sorted((parts[axis]["low"], parts[axis]["high"]))
        values, rounding = numbers(parts[mark][side]), 1e-3 * (high - low)
        floor = low * 0.999 if parts[axis]["scale"] == "log" else low - rounding
        # NaN breaks a path, and is a fault in any other mark.
        inside = (floor <= values) & (values <= high + rounding) | np.isnan(values) & (
            parts[mark]["is"] == "Path"
        )
        if not inside.all():
            strays.append((parts[mark]["is"], side, values[~inside][0], low, high))
    return strays


def unprintable(encoded):
    sentences = [part for part in encoded["parts"] if isinstance(part, dict)]
    shown = [str(part.get("values", part.get("text"))) for part in sentences]
    return [text for text in shown if re.search(r"\b(nan|inf)\b", text)]


@pytest.fixture(scope="module")
def whole_pack():
    return pack()


@pytest.fixture(scope="module")
def bundles(whole_pack):
    return unpacked(whole_pack)


def test_a_value_beyond_its_axis_is_noticed():
    panel = Panel(Axis(0, 1), Axis(0, 1.2), [Label(0.5, 1.1, "in"), Label(0.5, 20.721, "out")])
    assert outside(sent([[Scene([panel])]])) == [("Label", "y", 20.721, 0, 1.2)]


@pytest.mark.parametrize(("lesson", "name"), TOPICS)
def test_no_value_leaves_its_picture(bundles, lesson, name):
    topic, packed = load(lesson).topics[name], bundles[f"{lesson}/{name}"]
    assert len(packed["films"]) == len(list(combinations(topic)))
    usual = topic.read({})[0]
    # The pack already holds the ends of most controls.
    ends = [
        [(each.key, end) for end in {each.options[0], each.options[-1]}]
        for each in topic.controls
        if each.packed != each.options
    ]
    beyond = sent(topic.film(usual | dict(corner)) for corner in product(*ends))
    for encoded in (packed, beyond):
        assert outside(encoded) == []
        assert unprintable(encoded) == []


@pytest.mark.parametrize(("lesson", "name"), TOPICS)
def test_the_pack_holds_each_default_and_each_answer(lesson, name):
    topic = load(lesson).topics[name]
    packed = {control.key: control.packed for control in topic.controls}
    assert all(value in packed[key] for key, value in (*topic.read({})[0].items(), *topic.answer.items()))
    assert all(set(control.packed) <= set(control.options) for control in topic.controls)


def test_the_whole_pack_is_small_enough_to_send(whole_pack, bundles):
    assert len(whole_pack.encode()) < 15e6
    assert {"outline/en", "outline/zh", "playground"} <= set(bundles)


def test_the_command_packs_the_chosen_lessons_in_the_courses_order(tmp_path, capsys):
    path = tmp_path / "week1.html"
    assert main(["pack", "--lessons", "loss", "probability", "-o", str(path), "--lang", "en"]) == 0
    assert "week1.html" in capsys.readouterr().out
    found = unpacked(path.read_text(encoding="utf-8"))
    assert found["outline/zh"]["order"] == ["probability", "loss"]
    assert {name.split("/")[0] for name in found} & set(LESSONS) == {"probability", "loss"}


@pytest.mark.parametrize("arguments", [["--lessons", "nowhere"], ["-o", "no/such/folder/pack.html"]])
def test_the_command_refuses_before_it_works(arguments, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["pack", *arguments]) == 2
    assert "%" not in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
