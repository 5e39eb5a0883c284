import math

from lrcore.figures.lessons import descent as figures
from lrcore.numerics.objective import Objective
from lrcore.numerics.settings import Settings
from lrcore.numerics.training import train
from lrcore.teaching.lessons import descent
from lrcore.teaching.lessons.fitting import accuracy
from lrcore.ui.lessons import Topic, lesson

STEPS = (10, 30, 100, 300, 1000, 3000, 10000)


def loop(topic: Topic) -> None:
    settings = Settings(
        rate=topic.scale("rate", 0.1, (0.001, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0)),
        steps=topic.scale("steps", 1000, STEPS),
        tolerance=topic.scale("tolerance", 0.0001, (0.0, 0.000001, 0.0001, 0.001, 0.01, 0.1)),
        start=topic.choice("start", ("random", "zero")),
    )
    run = descent.reference_run(settings)
    topic.draw(figures.loop(run, topic.t))
    topic.result(run.stop, steps=run.steps, first=run.losses[0], last=run.losses[-1])
    topic.formula(
        r"\hat y = \sigma(Xw)", r"\nabla J = \frac1m X^\top(\hat y - y)", r"w \leftarrow w - \alpha \nabla J"
    )
    topic.source(train, Objective.gradient)


def by_hand(topic: Topic) -> None:
    xs, ys = topic.text("x", "1, 2, 3, 4", 80), topic.text("y", "0, 0, 1, 1", 80)
    number, rate = (
        topic.slider("step", 1, 1, 20, 1),
        topic.scale("alpha", 0.1, (0.01, 0.05, 0.1, 0.2, 0.5, 1.0)),
    )
    step = descent.worked_step(descent.read_points(xs, ys), rate, number)
    topic.sketch(figures.worked_figure(step, topic.t))
    for block in figures.arithmetic(step):
        topic.formula(block)
    topic.result("separable" if step.separable else "mixed")


def library(topic: Topic) -> None:
    steps, c = topic.scale("steps", 1000, STEPS), topic.scale("c", math.inf, (0.01, 0.1, 1.0, 10.0, math.inf))
    ours, theirs = descent.ours_and_theirs(steps, c, topic.switch("same"))
    topic.draw(figures.comparison(ours, theirs, topic.t))
    scores = {"ours": accuracy(ours, descent.REFERENCE), "theirs": accuracy(theirs, descent.REFERENCE)}
    topic.result(gap=abs(ours - theirs).max(), **scores)
    topic.formula(r"J = \frac1m \sum_i \ell_i + \frac{\lambda}{2m}\lVert w \rVert^2", r"C = \frac1\lambda")
    topic.table(our=ours, their=theirs)


lesson(loop, by_hand, library)
