import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.sentiment.reviews import Reviews
from lrcore.sentiment.splitting import deal_folds, distinct, distinct_rows, hold_out
from lrcore.text.folding import fingerprints

PRINTS = fingerprints([f"第{number}条" for number in range(1100)])


def test_a_disputed_text_follows_its_majority_or_goes():
    kept = distinct(Reviews(["好", "好!", "好。", "差", "差 "], np.array([0, 1, 1, 0, 1])))
    assert (kept.texts, kept.labels.tolist()) == (["好!"], [1])


def test_a_rated_copy_is_preferred_to_an_unrated_one():
    prints, labels = np.array([[7, 7, 8, 8, 9, 9, 9], [-1, 1, -1, -1, 0, 1, 1]])
    kept, conflicts = distinct_rows(prints.astype(np.uint64), labels)
    assert (np.flatnonzero(kept).tolist(), np.flatnonzero(conflicts).tolist()) == ([1, 2, 5], [4])


def test_new_reviews_move_no_old_one_across_the_line():
    labels, order = np.arange(1100) % 2, np.random.default_rng(0).permutation(1100)
    before, after = (
        hold_out(PRINTS[:1000], labels[:1000], 0.2, 0),
        hold_out(PRINTS[order], labels[order], 0.2, 0),
    )
    assert (after[order.argsort()][:1000] == before).all()
    assert before.mean() == pytest.approx(0.2, abs=0.03)
    assert (before & hold_out(PRINTS[:1000], labels[:1000], 0.2, seed=1)).mean() == pytest.approx(
        0.04, abs=0.02
    )


@given(st.lists(st.integers(5, 40), min_size=2, max_size=5), st.floats(0, 0.5), st.integers(-1, 9))
def test_every_class_is_in_every_part_or_nothing_is_held_out(sizes, share, seed):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    prints = PRINTS[: len(labels)]
    held = hold_out(prints, labels, share, seed)
    assert set(labels[held]) in (set(), set(labels))
    folds = deal_folds(prints[~held], labels[~held], 5, seed)
    assert folds.max() >= 2
    assert all(set(labels[~held][folds == fold]) == set(labels) for fold in set(folds))
