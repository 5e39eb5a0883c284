import numpy as np
import pytest

from lrcore.course.fitting import PENALTIES, library_fit, penalty_settings
from lrcore.course.lessons import solvers
from lrcore.messages import InputError
from tests.course.claims.reading import labels, number


def test_race_answer(topic):
    assert topic.topic.answer == {"unscaled": True}
    assert [name for name, lap in solvers.laps("l2", True).items() if not lap.converged] == ["sag", "saga"]
    assert solvers.laps("elastic", True)["saga"].gaps[-1] > 1e-4


def test_settings_answer(topic):
    emptied = topic.answered()
    b, *weights = map(number, labels(emptied.panels[1])[-3:])
    assert (b < 0, weights) == (True, [0, 0])
    topic.says(0)
    assert emptied.notes[-1].code.endswith("no_boundary")
    assert topic.after()["best"] == pytest.approx(np.log(1 / 9))


@pytest.mark.parametrize("balanced", [False, True])
def test_saga_is_not_called_converged_while_its_intercept_is_off(balanced):
    scene = solvers.settings("saga", 0.001, 1.0, 100, 1e-4, balanced)
    assert scene.result.code.endswith("emptied")
    assert abs(number(labels(scene.panels[1])[-3]) - scene.result.values["best"]) > 0.02


def test_a_fit_that_is_cut_short_or_refused_says_so():
    assert solvers.settings("lbfgs", 0.1, 0.0, 1, 1e-4, False).result.code.endswith("stopped")
    with pytest.raises(InputError, match="saga"):
        solvers.settings("lbfgs", 0.1, 0.5, 100, 1e-4, False)


def test_newton_needs_fewer_iterations_than_lbfgs_as_the_quiz_says():
    assert solvers.laps("l2", False)["newton-cg"].iterations < solvers.laps("l2", False)["lbfgs"].iterations


@pytest.mark.parametrize("penalty", PENALTIES)
def test_the_table_of_penalties_is_what_scikit_learn_accepts(penalty):
    def accepts(solver):
        try:
            library_fit(solvers.IMBALANCED, solver=solver, max_iter=1, **penalty_settings(penalty, 1))
        except ValueError:
            return False
        return True

    assert solvers.solvers_for(penalty) == list(filter(accepts, solvers.TAKES))


@pytest.mark.parametrize("penalty", PENALTIES)
def test_on_scaled_features_every_solver_reaches_the_independent_optimum(penalty):
    assert all(lap.converged and lap.gaps[-1] < 1e-7 for lap in solvers.laps(penalty, False).values())
