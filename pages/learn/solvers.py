from typing import Any

from lrcore.figures.lessons.solvers import race_figure, trial_figure
from lrcore.teaching.lessons import solvers
from lrcore.teaching.lessons.fitting import PENALTIES
from lrcore.ui.lessons import Topic, lesson


def race(topic: Topic) -> None:
    laps = solvers.race(topic.penalty(PENALTIES), topic.switch("unscaled"))
    topic.draw(race_figure(laps, topic.t))
    refusing = [solver for solver in solvers.TAKES if solver not in laps]
    topic.result("refusing" if refusing else "result", solvers=topic.t.join(refusing))
    topic.formula(r"\min_w \; C \sum_i \ell_i + r \lVert w \rVert_1 + \frac{1 - r}{2} \lVert w \rVert^2")
    names = {
        solver: topic.t.join([topic.t(f"lessons.penalty_{penalty}") for penalty in penalties])
        for solver, penalties in solvers.TAKES.items()
    }
    topic.table(takes=names)


def settings(topic: Topic) -> None:
    chosen: dict[str, Any] = {
        "solver": topic.choice("solver", list(solvers.TAKES), str),
        "C": topic.scale("c", 0.1, (0.001, 0.01, 0.1, 1.0, 10.0, 100.0)),
        "l1_ratio": topic.scale("l1_ratio", 0.0, (0.0, 0.25, 0.5, 0.75, 1.0)),
        "max_iter": topic.scale("max_iter", 100, solvers.BUDGETS),
        "tol": topic.scale("tol", 0.0001, (0.000001, 0.0001, 0.001, 0.01, 0.1)),
        "class_weight": "balanced" if topic.switch("balanced") else None,
    }
    trial = solvers.trial(**chosen)
    topic.draw(trial_figure(trial, solvers.trial(), topic.t))
    topic.result("converged" if trial.converged else "stopped", count=trial.iterations)
    arguments = ", ".join(f"{name}={value!r}" for name, value in chosen.items())
    topic.caption.code(f"LogisticRegression({arguments})", wrap_lines=True)
    topic.table()


lesson(race, settings)
