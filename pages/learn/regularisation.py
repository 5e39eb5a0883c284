from lrcore.figures.lessons import regularisation as figures
from lrcore.teaching.lessons import regularisation
from lrcore.teaching.lessons.fitting import PENALTIES
from lrcore.teaching.lessons.regularisation import CS
from lrcore.toydata import WORKED_EXAMPLE
from lrcore.ui.lessons import Topic, lesson


def paths(topic: Topic) -> None:
    penalty, c = topic.penalty(PENALTIES), topic.scale("c", 0.15, CS)
    weights = regularisation.paths(penalty)
    topic.draw(figures.paths_figure(weights, c, topic.t))
    zeros = (weights[CS.index(c)] == 0).sum()
    topic.result(
        "none" if penalty == "none" else "result", strength=1 / c, zeros=zeros, count=weights.shape[1]
    )
    topic.formula(
        r"J + \frac\lambda m \Big[ r \lVert w \rVert_1 + \frac{1 - r}{2} \lVert w \rVert^2 \Big]",
        r"C = \frac1\lambda",
    )
    topic.table()


def shapes(topic: Topic) -> None:
    touch = regularisation.touch(topic.scale("c", 0.15, CS))
    topic.draw(figures.shapes(touch, topic.t))
    topic.result(**touch.settled)
    topic.formula(r"\lVert w \rVert_1 = |w_1| + |w_2|", r"\lVert w \rVert^2 = w_1^2 + w_2^2")


def decay(topic: Topic) -> None:
    strength = topic.scale("strength", 0.1, (0.0, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0))
    free, decayed = regularisation.decay(0.0), regularisation.decay(strength)
    topic.draw(figures.decay_figure(free, decayed, topic.t))
    factor = 1 - regularisation.DECAY_RATE * strength / len(WORKED_EXAMPLE.y)
    topic.result(factor=factor, w=decayed.weights[-1, 1], free=free.weights[-1, 1])
    topic.formula(r"w \leftarrow \Big(1 - \frac{\alpha\lambda}{m}\Big) w - \alpha \nabla J")


def choosing(topic: Topic) -> None:
    penalty, rows = topic.penalty(PENALTIES), topic.scale("rows", 50, (50, 100, 200, 400))
    validation = regularisation.cross_validate(penalty, rows)
    topic.draw(figures.validation_figure(validation, topic.t))
    losses = validation.held_out.mean(axis=0)
    topic.result(
        "none" if penalty == "none" else "result", c=CS[validation.best], loss=losses.min(), weak=losses[-1]
    )
    topic.formula(r"C^* = \arg\min_C \; \frac15 \sum_{k=1}^{5} J_k(C)")


lesson(paths, shapes, decay, choosing)
