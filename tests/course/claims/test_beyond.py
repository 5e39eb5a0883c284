from itertools import pairwise

import numpy as np
import pytest

from lrcore.course import reviews
from lrcore.course.lessons import beyond, limits, regularisation
from lrcore.messages import InputError
from lrcore.numerics.network import forward, train_network
from tests.course.claims.reading import accuracies


def test_hidden_answer(topic):
    assert topic.after()["accuracy"] > 0.95 > 0.75 > topic.after(seed=5)["accuracy"]
    X, y = beyond.XOR
    H = forward(X, *train_network(X, y, 2, 2.0, beyond.STEPS, 0)[-1])[0]
    upper, lower = (H[(y == 1) & (side * X[:, 0] > 0)].mean(axis=0) for side in (1, -1))
    assert upper == pytest.approx(lower, abs=0.1)


def test_vectors_answer(topic):
    assert "小" in topic.after()["nearest"]
    with pytest.raises(InputError, match="unknown_word"):
        beyond.vectors("龘")


def test_embeddings_answer(topic):
    vectors, tfidf, _ = accuracies(topic.answered())
    assert tfidf - vectors == pytest.approx(0.06, abs=0.01)
    assert topic.after()["columns"] > 10_000


def test_next_word_answer(topic):
    cold, usual, hot = topic.after(), topic.before(), topic.before(temperature=3.0)
    assert cold["word"] == usual["word"] == hot["word"]
    assert cold["p"] > 0.99 > 0.5 > usual["p"] > hot["p"]


def test_when_answer(topic):
    free, penalised = (limits.refits(0.99, each)[1][:, 0].std() for each in (False, True))
    assert penalised < free / 3
    growing, settled = (np.ptp(regularisation.decay_run(each).weights[-500:, 1]) for each in (0.0, 1.0))
    assert settled < 1e-6 < 0.1 < growing


def test_at_temperature_one_the_next_word_has_its_share_of_the_counts():
    pairs = [pair for tokens in reviews.real_reviews()[0].tokens for pair in pairwise(tokens)]
    after = [second for first, second in pairs if first == "非常" and second.isalnum()]
    usual = beyond.next_word("非常", 1.0).result.values
    assert usual["p"] == pytest.approx(after.count(usual["word"]) / len(after))


@pytest.mark.parametrize("prompt", ["", "，", "龘"])
def test_a_prompt_that_nothing_follows_is_refused(prompt):
    with pytest.raises(InputError, match="unknown_context"):
        beyond.next_word(prompt, 1.0)
