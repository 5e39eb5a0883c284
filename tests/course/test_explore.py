import numpy as np
import pytest

from lrcore.course.explore.corpus import LONGEST, sample_corpus
from lrcore.course.explore.screen import controls, screen
from lrcore.course.playground.points import generated
from lrcore.course.playground.setup import REVIEWS, Setup
from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.sentiment.reviews import NEGATIVE, NEUTRAL, POSITIVE, Reviews


def shop(counts, classes=(NEGATIVE, POSITIVE), tail=""):
    """Each text begins with its label."""
    labels = np.repeat(range(len(counts)), counts)
    return Reviews([f"{label} n{row} {tail}" for row, label in enumerate(labels)], labels, classes)


@pytest.mark.parametrize(("counts", "sampled"), [((15, 15), 30), ((20, 980), 100), ((900, 800), 1500)])
def test_a_sample_has_both_classes_in_every_part(counts, sampled):
    corpus = sample_corpus(shop(counts))
    held = len(corpus.texts)
    assert len(corpus.labels) == sampled
    assert [int(text[0]) for text in corpus.texts] == corpus.labels[:held]
    sizes = next(control for control in controls(corpus) if control.key == "reviews").options
    parts = [corpus.labels[:held], *(corpus.labels[held : held + size] for size in sizes)]
    assert all(0.15 < np.mean(part) < 0.85 for part in parts)


def test_a_sample_leaves_out_neutral_reviews_and_the_ends_of_long_ones():
    corpus = sample_corpus(shop((20, 50, 20), (NEGATIVE, NEUTRAL, POSITIVE), "好" * 500))
    assert {(text[0], label) for text, label in zip(corpus.texts, corpus.labels, strict=False)} == {
        ("0", 0),
        ("2", 1),
    }
    assert set(map(len, corpus.texts)) == {LONGEST}


def test_own_classes_keep_their_names_and_get_no_tour_of_the_class_set():
    shown = screen(sample_corpus(shop((20, 20), ("spam", "{ham}"))), Translator("en"), "Mail")
    assert (shown["classes"], shown["words"]["called_yes"]) == (["spam", "{ham}"], "Called {ham}")
    assert [stop["values"] for stop in shown["stops"]] == [{}, {}]


@pytest.mark.parametrize(
    ("reviews", "code"),
    [
        (shop((14, 500)), "too_few"),
        (shop((20, 20, 20), "abc"), "two_classes"),
        (shop((40,), "a"), "two_classes"),
    ],
)
def test_reviews_that_cannot_be_drawn_are_refused(reviews, code):
    with pytest.raises(InputError) as refusal:
        sample_corpus(reviews)
    assert refusal.value.as_message().code == f"explore.{code}"


def test_the_playground_gets_reviews_that_a_straight_line_mostly_parts():
    sample = generated(Setup(data=REVIEWS, size=500))
    for X, y in (sample.train, sample.test):
        assert y.mean() == 0.5
        assert 0.8 < np.mean((X[:, 0] - X[:, 1] > 0.7) == y) < 0.95
    assert not set(map(tuple, sample.train.X)) & set(map(tuple, sample.test.X))
