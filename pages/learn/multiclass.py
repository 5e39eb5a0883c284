import numpy as np

from lrcore.figures.lessons.multiclass import contest_figure, shares_figure
from lrcore.numerics.multiclass import LINKS, softmax, train_classes
from lrcore.teaching.lessons.multiclass import contest
from lrcore.ui.lessons import Topic, lesson

FORMULAS = (r"\hat y_k = \sigma(z_k)", r"\hat y_k = \frac{e^{z_k}}{\sum_j e^{z_j}}")


def regions(topic: Topic) -> None:
    layout = topic.choice("layout", ("ring", "row"))
    both = contest(
        layout, topic.slider("classes", 3, 2, 4, 1), topic.scale("spread", 0.7, (0.3, 0.5, 0.7, 1.0))
    )
    topic.draw(contest_figure(both, topic.t))
    topic.result(**{method: both.accuracy(method) for method in LINKS})
    topic.formula(*FORMULAS, r"\nabla J = \frac1m X^\top(\hat Y - Y)")
    topic.source(softmax, train_classes)


def shares(topic: Topic) -> None:
    scores = np.array([topic.slider(f"z{k}", z, -5.0, 5.0, 0.1) for k, z in enumerate((2.0, 1.0, -1.0))])
    topic.draw(shares_figure(scores, topic.t))
    topic.result(**{method: link(scores).sum() for method, link in LINKS.items()})
    topic.formula(*FORMULAS)


lesson(regions, shares)
