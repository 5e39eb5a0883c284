from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.reviews.findings.record import find
from lrcore.reviews.project import answers, batches, models, results
from lrcore.sentiment.storage import model_bytes
from lrcore.sentiment.teaching import teach
from lrcore.tables.table import Source
from lrcore.text.folding import fingerprints
from tests.reviews.project.shop import QUICK, STARS, TEXT, add, dataset, rows

VERSION_1 = Path(__file__).parents[2] / "sentiment" / "models" / "format-1-default.logitlab"


@pytest.fixture
def trained():
    project, _ = add(rows(1200, 1800))
    models.train(project, QUICK)
    return project


def in_use(project):
    return results.model(project, project.state().model)


def test_the_analysts_threshold_and_band_outlive_another_c_and_another_training(trained):
    models.decide(trained, 1, band=(0.1, 0.95))
    models.decide(trained, 1, threshold=0.8)
    other_c = 11 - in_use(trained).card.c
    models.choose_c(trained, 1, (other_c, 0.0))
    assert in_use(trained).card.c == other_c
    assert tuple(vars(in_use(trained).rule.decision).values()) == (0.8, 0.1, 0.95)
    models.train(trained)
    assert trained.state().in_use == 2
    assert tuple(vars(in_use(trained).rule.decision).values()) == (0.8, 0.1, 0.95)


def test_costs_are_kept_and_move_the_threshold(trained):
    models.decide(trained, 1, by_costs=True, false_positive_cost=100.0)
    models.train(trained)
    assert trained.state().model.policy.false_positive_cost == 100
    assert in_use(trained).rule.decision.threshold > 0.5


def test_a_model_stays_through_new_files_and_choices_until_it_is_deleted(trained):
    before = in_use(trained).probabilities(["快递太慢了"])
    add(rows(0, 50))
    batches.choose(trained, keep_neutral=True)
    models.open_file(trained, Source.from_path(VERSION_1))
    assert [each.origin for each in trained.state().models] == ["trained", "opened"]
    models.delete(trained, 2)
    assert (in_use(trained).probabilities(["快递太慢了"]) == before).all()


def test_a_taught_model_is_stored_as_its_lesson_and_comes_back_the_same(trained):
    untaught = in_use(trained)
    answers.answer(trained, {1: "negative", 2: "positive", 3: "negative"})
    expected = teach(untaught, models.lessons(trained.state(), dataset(trained)))
    models.teach(trained)
    assert model_bytes(in_use(trained)) == model_bytes(expected)
    assert len(trained.get(trained.state().model.taught)) < 10_000
    assert len(model_bytes(expected)) < 5e6
    assert len(trained.file_bytes()) < 8e6


def test_a_lesson_is_never_joined_to_a_model_that_did_not_learn_it(trained):
    def choose_another_c(share, _):
        models.choose_c(trained, 1, (11 - in_use(trained).card.c, 0.0))

    answers.answer(trained, {1: "negative"})
    with pytest.raises(InputError, match="changed"):
        models.teach(trained, choose_another_c)


def test_a_stopped_training_stores_nothing(trained):
    def stop(share, _):
        if share == 1:
            raise KeyboardInterrupt

    before = trained.state()
    with pytest.raises(KeyboardInterrupt):
        models.train(trained, QUICK, stop)
    assert trained.state() == before


def test_reopening_scores_nothing_again_and_a_change_of_reviews_does(trained, monkeypatch):
    first = results.analysis(trained).scored
    calls, score = [], results.score
    monkeypatch.setattr(results, "score", lambda *given, **more: calls.append(1) or score(*given, **more))
    models.decide(trained, 1, threshold=0.99)
    again = results.analysis(trained).scored
    assert not calls
    np.testing.assert_array_equal(again.probabilities, first.probabilities)
    assert again.clauses.equals(first.clauses)
    assert (again.verdicts != first.verdicts).any()
    add(rows(0, 10))
    assert (len(results.analysis(trained).scored.verdicts), calls) == (610, [1])


def test_answers_measure_and_teach_an_export_without_ratings():
    shop = rows(1200, 1800)
    project, _ = add(shop.drop(columns=STARS))
    with pytest.raises(InputError, match="no_ratings"):
        models.train(project)
    before = results.analysis(project)
    table = answers.ask(project, before.scored, 80)
    assert table["text"].tolist() == shop[TEXT].iloc[table["id"] - 1].tolist()
    truth = np.where(shop[STARS].astype(int) <= 2, "negative", "positive")
    answers.answer(project, {review: str(truth[review - 1]) for review in table["id"].tolist()})
    alone, checked = find(before), find(results.analysis(project))
    assert (alone.basis, checked.basis, checked.agreement.checked) == ("model", "checked", 80)
    assert checked.share.low <= (truth == "negative").mean() <= checked.share.high
    assert checked.share.high - checked.share.low < alone.share.high - alone.share.low

    models.train(project)
    assert project.state().model.origin == "taught"
    assert not np.allclose(results.analysis(project).scored.probabilities, before.scored.probabilities)
    models.delete(project, project.state().in_use)
    assert in_use(project).card.answers == 0


def test_a_correction_never_measures_and_an_undone_answer_is_asked_again():
    project, _ = add(rows(0, 200).drop(columns=STARS))
    scored = results.analysis(project).scored
    draws = answers.upcoming(scored, project.state(), 5)
    answers.answer(project, {draws[0].id: "mixed"}, draws)
    answers.correct(project, draws[1].id, "negative")
    assert [each.draw for each in project.state().answers] == [draws[0], None]
    answers.correct(project, draws[0].id, None)
    assert answers.upcoming(scored, project.state(), 5) == draws
    analysis = results.analysis(project)
    assert (find(analysis).basis, analysis.verdicts[draws[1].id - 1]) == ("model", "negative")


def unrated_with_answers(labels):
    project, _ = add(rows(0, 200).drop(columns=STARS))
    draws = answers.upcoming(results.analysis(project).scored, project.state(), len(labels) + 1)
    answers.answer(project, dict(zip([each.id for each in draws], labels, strict=False)), draws)
    return project, draws


def test_a_late_key_press_changes_no_answer_and_undo_takes_back_the_latest():
    project, draws = unrated_with_answers(["negative"])
    answers.answer_first(project, draws, "positive")
    answers.answer_first(project, draws[1:], "mixed")
    assert [each.label for each in project.state().answers] == ["negative", "mixed"]
    answers.undo_last(project)
    assert ([each.label for each in project.state().answers], project.state().waiting) == (
        ["negative"],
        (draws[1],),
    )


@pytest.mark.parametrize("label", ["none", None])
def test_any_correction_can_be_undone(label):
    project, draws = unrated_with_answers(["negative"])
    answers.correct(project, draws[1].id, "positive")
    before = project.state()
    for review in (draws[0].id, draws[1].id, 1 + max(each.id for each in draws) % 200):
        answers.correct(project, review, label)
        answers.restore(project, review, next((each for each in before.answers if each.id == review), None))
        assert (set(project.state().answers), project.state().waiting) == (
            set(before.answers),
            before.waiting,
        )


def test_learning_again_makes_no_second_model_and_counts_the_answers_that_teach():
    project, draws = unrated_with_answers(["negative", "mixed", "none", "positive"])
    models.teach(project)
    answers.answer_first(project, draws[-1:], "negative")
    models.teach(project)
    state = project.state()
    (taught,) = state.models
    assert taught.answers == len(models.lessons(state, dataset(project))) == 3
    models.delete(project, taught.number)
    assert in_use(project).is_starter


def test_a_picked_c_outlives_a_training_unless_it_no_longer_means_the_same(trained):
    suggested = in_use(trained).card.c
    models.choose_c(trained, 1, (11 - suggested, 0.0))
    assert models.train(trained).model.card.c == in_use(trained).card.c == 11 - suggested
    other = models.train(trained, replace(QUICK, cs=(3, 30)))
    assert other.model.card.c == other.evaluation.best.c


def test_a_model_knows_when_its_reviews_have_left_or_changed_class():
    project, _ = add(rows(1200, 1500))
    _, second = add(rows(1500, 1800))
    evaluation = models.train(project, QUICK).evaluation

    def learned():
        found = models.learned_rows(dataset(project), evaluation)
        return found.gone, found.relabelled, found.is_outdated

    add(rows(0, 50))
    assert learned() == (0, 0, False)
    swap = {"positive": "negative", "negative": "positive"}
    classes = dataset(project).scheme.classes
    batches.choose(project, classes={value: swap.get(name, name) for value, name in classes.items()})
    assert learned() == (0, len(evaluation.labels), True)
    batches.choose(project, classes=None)
    batches.remove(project, second.number)
    left = np.isin(evaluation.fingerprints, fingerprints(dataset(project).texts))
    assert learned() == ((~left).sum(), 0, True)


def test_a_picture_given_as_a_model_is_refused_by_name():
    project, _ = add(rows(0, 20))
    with pytest.raises(InputError) as refusal:
        models.open_file(project, Source("cat.png", b"\x89PNG\r\n"))
    assert Translator("en").message(refusal.value).startswith("cat.png: ")
