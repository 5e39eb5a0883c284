import sys

import pytest

from lrcore.course import pack
from lrcore.sentiment import cache


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Packs as a new process would, from stand-in folders, and gives the page and the lessons computed."""
    for name in ("package/texts/lesson.toml", "data/reviews.csv", "site/numpy-2.dist-info/METADATA"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text("first")
    computed = []
    monkeypatch.setenv("LOGITLAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path / "site")])
    monkeypatch.setattr(pack, "_PACKAGE", tmp_path / "package")
    monkeypatch.setattr(pack, "DATA", tmp_path / "data")
    monkeypatch.setattr(pack, "_films", lambda name, _: computed.append(name) or {name: f"films-of-{name}"})
    monkeypatch.setattr(pack, "_outlines", lambda order: {"outline": "+".join(order)})
    monkeypatch.setattr(pack, "_stories", dict)
    monkeypatch.setattr(pack, "_explore", dict)

    def start(*lessons):
        monkeypatch.setattr(cache, "_loaded", {})
        pack._edition.cache_clear()
        computed.clear()
        return pack.pack(lessons), list(computed)

    yield start
    pack._edition.cache_clear()


def test_a_lesson_is_computed_once_for_every_choice_that_holds_it(start):
    first, computed = start("loss")
    assert computed == ["loss"]
    assert start("loss") == (first, [])
    both, computed = start("descent", "loss")
    assert (computed, "loss+descent" in both) == (["descent"], True)
    assert start("loss") == (first, [])


@pytest.mark.parametrize(
    "name", ["package/texts/lesson.toml", "package/new.py", "data/reviews.csv", "site/numpy-3.dist-info"]
)
def test_a_change_of_text_code_data_or_library_computes_it_again(start, tmp_path, name):
    start("loss")
    (tmp_path / name).write_text("second")
    assert start("loss")[1] == ["loss"]
    assert len(list(tmp_path.glob("cache/pack-lesson-*"))) == 1


def test_one_changed_letter_in_the_cache_is_noticed(start, tmp_path):
    first, _ = start("loss")
    (kept,) = tmp_path.glob("cache/pack-lesson-*")
    kept.write_bytes(kept.read_bytes().replace(b"films", b"firms"))
    assert start("loss") == (first, ["loss"])
