from dataclasses import replace

import msgspec
import numpy as np
import pytest

from lrcore.reviews.findings.checking import Answer, Pool
from lrcore.reviews.findings.shares import estimated, posteriors
from tests.reviews.findings.shops import evidence_for


class File:
    """Reviews of which 5% are unhappy, read by a model that makes it about 9%."""

    def __init__(self, seed, size=2000):
        self.random, self.answers = np.random.default_rng(seed), []
        self.unhappy = self.random.random(size) < 0.05
        self.read(evidence_for(self.unhappy, self.random, lean=1.0))

    def read(self, evidence):
        self.evidence = evidence
        self.pool = Pool(np.arange(len(evidence), dtype=np.uint64), posteriors(evidence), evidence > 0)

    def draw(self, count, waiting=()):
        return self.pool.draw(self.answers, waiting, count, int(self.random.integers(1000)))

    def answer(self, draws):
        others = ("positive", "mixed", "none")
        self.answers += [
            Answer(d.id, "negative" if self.unhappy[d.id] else others[d.id % 3], d) for d in draws
        ]

    def estimate(self):
        return self.pool.checked(estimated(self.evidence, 0.15), self.answers).share(
            np.arange(len(self.evidence))
        )


def in_one_go(file):
    file.answer(file.draw(100))


def learning_by_heart_meanwhile(file):
    for _ in range(4):
        file.answer(file.draw(25))
        evidence, answered = file.evidence + file.random.normal(0, 0.5), [each.id for each in file.answers]
        evidence[answered] = np.where(file.unhappy[answered], 9, -9)
        file.read(evidence)


def adding_a_worse_month(file):
    file.answer(file.draw(50))
    later = file.random.random(1000) < 0.2
    file.unhappy = np.concatenate([file.unhappy, later])
    file.read(np.concatenate([file.evidence, evidence_for(later, file.random, lean=1.0)]))
    file.answer(file.draw(50))


def answering_the_end_of_a_long_list(file):
    file.answer(file.draw(1000)[-100:])


def leaving_a_first_list_unanswered(file):
    file.answer(file.draw(100, waiting=file.draw(300)))


def stopping_once_it_looks_low(file):
    while len(file.answers) < 100 and file.estimate().value > 0.04:
        file.answer(file.draw(20))


@pytest.mark.parametrize(
    "work",
    [
        in_one_go,
        learning_by_heart_meanwhile,
        adding_a_worse_month,
        answering_the_end_of_a_long_list,
        leaving_a_first_list_unanswered,
        stopping_once_it_looks_low,
    ],
)
def test_a_hundred_answers_find_the_truth_however_they_are_given(work):
    errors, holds = [], []
    for seed in range(60):
        work(file := File(seed))
        found, truth = file.estimate(), file.unhappy.mean()
        errors.append(found.value - truth)
        holds.append(found.low <= truth <= found.high)
    assert np.mean(np.abs(errors)) < (0.02 if work is adding_a_worse_month else 0.015)
    assert abs(np.mean(errors)) < 0.012  # the model alone is out by four points
    assert np.mean(holds) >= 0.9


def test_the_recorded_chances_are_the_true_ones():
    file = File(0, size=40)
    draws = [each for seed in range(1500) for each in file.pool.draw([], [], 25, seed)]
    chances = {each.id: each.chance for each in draws}
    seen = np.bincount([each.id for each in draws]) / len(draws)
    np.testing.assert_allclose(seen, [chances[id] for id in range(40)], atol=0.002)
    assert max(chances.values()) == pytest.approx(1 / 25)


def test_the_range_narrows_and_ends_at_the_truth():
    file, widths = File(1), []
    for count in (0, 100, 300, 5000):
        file.answer(file.draw(count))
        widths.append(file.estimate().high - file.estimate().low)
    assert widths == sorted(widths, reverse=True)
    assert widths[1] < 0.7 * widths[0]
    assert sorted(each.id for each in file.answers) == list(range(2000))
    assert file.estimate().value == pytest.approx(file.unhappy.mean())
    assert file.draw(1) == []


def test_waiting_reviews_are_not_drawn_again():
    file = File(2, size=30)
    first = file.draw(20)
    assert sorted(each.id for each in [*first, *file.draw(20, waiting=first)]) == list(range(30))


def test_corrections_never_measure():
    file = File(3)
    in_one_go(file)
    before, asked = file.estimate(), {each.id for each in file.answers}
    file.answers += [Answer(id, "negative") for id in range(300) if id not in asked]
    assert file.estimate() == before


def test_answers_stop_measuring_once_their_pool_has_lost_reviews():
    file = File(4)
    in_one_go(file)
    assert len(file.pool.measuring(file.answers)) == 100
    assert replace(file.pool, ids=file.pool.ids + np.uint64(500)).measuring(file.answers) == []
    file.read(file.evidence[:1500])
    assert file.pool.measuring(file.answers) == []


def test_answers_can_be_stored():
    file = File(5)
    in_one_go(file)
    answers = [*file.answers, Answer(7, "mixed")]
    assert msgspec.json.decode(msgspec.json.encode(answers), type=list[Answer]) == answers
