import json

import pytest

from lrcore.sentiment import cache


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Asks for a model as a new process would, and gives the number of the training that made it."""
    monkeypatch.setenv("LOGITLAB_CACHE", str(tmp_path / "cache"))
    (tmp_path / "data").write_text("reviews")
    numbers = iter(range(1, 100))

    def start():
        monkeypatch.setattr(cache, "_loaded", {})
        return cache.cached("toy", [tmp_path / "data"], numbers.__next__, lambda n: b"%d" % n, json.loads)

    return start


def test_the_cache_is_used_and_rebuilt_when_damaged_or_stale(start, tmp_path):
    assert (start(), start()) == (1, 1)
    (kept,) = (tmp_path / "cache").iterdir()
    kept.write_bytes(b"\xff")
    assert (start(), start()) == (2, 2)
    (tmp_path / "data").write_text("other reviews")
    assert (start(), kept.exists()) == (3, False)


def test_a_cache_that_cannot_be_written_costs_only_time(start, tmp_path):
    (tmp_path / "cache").touch()
    assert (start(), start()) == (1, 2)


def test_a_prebuilt_model_is_used_unless_damaged_or_stale(start, tmp_path, monkeypatch):
    start()
    monkeypatch.setattr(cache, "PREBUILT", (tmp_path / "cache").rename(tmp_path / "prebuilt"))
    assert (start(), (tmp_path / "cache").exists()) == (1, False)
    (tmp_path / "data").write_text("other reviews")
    assert start() == 2
    (tmp_path / "data").write_text("reviews")
    (shipped,) = cache.PREBUILT.iterdir()
    shipped.write_bytes(b"\xff")
    assert (start(), start()) == (3, 3)
