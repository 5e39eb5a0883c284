import numpy as np

from lrcore.figures.lessons import limits as figures
from lrcore.teaching.lessons import limits
from lrcore.teaching.lessons.fitting import accuracy
from lrcore.ui.lessons import Topic, lesson


def curves(topic: Topic) -> None:
    fits = limits.curves(topic.choice("data", ("circles", "moons", "xor")))
    degree = topic.slider("degree", 1, min(fits), max(fits), 1)
    topic.draw(figures.curves_figure(fits, degree, topic.t))
    topic.result(features=fits[degree].features, training=fits[degree].training, unseen=fits[degree].unseen)
    topic.formula(r"z = b + w_1 x_1 + w_2 x_2 + w_3 x_1^2 + w_4 x_1 x_2 + w_5 x_2^2 + \dots")


def outliers(topic: Topic) -> None:
    pull = limits.pull(topic.slider("count", 3, 0, 10, 1), topic.slider("place", 8.0, -10.0, 10.0, 0.5))
    topic.draw(figures.pull_figure(pull, topic.t))
    topic.result(before=accuracy(pull.clean, limits.CLEAN), after=accuracy(pull.pulled, limits.CLEAN))
    topic.formula(r"\nabla \ell_i = (\hat y_i - y_i)\, x_i")


def collinear(topic: Topic) -> None:
    correlation = topic.scale("correlation", 0.99, (0.0, 0.5, 0.8, 0.9, 0.95, 0.99, 0.995))
    refits = limits.refits(correlation, topic.switch("l2"))
    topic.draw(figures.refits_figure(refits, topic.t))
    topic.result(one=refits.weights[:, 0].std(), both=refits.weights.sum(axis=1).std())
    topic.formula(r"x_1 \approx x_2 \;\Rightarrow\; w_1 x_1 + w_2 x_2 \approx (w_1 + w_2)\, x_1")


def neuron(topic: Topic) -> None:
    x1, x2 = (topic.slider(key, 1.0, 0.0, 1.0, 0.1) for key in ("x1", "x2"))
    w1, w2, b = (topic.slider(key, w, -6.0, 6.0, 0.5) for key, w in (("w1", 4.0), ("w2", 4.0), ("b", -6.0)))
    topic.draw(figures.neuron_figure(np.array([1, x1, x2]), np.array([b, w1, w2]), topic.t))
    topic.formula(r"\hat y = \sigma(w_1 x_1 + w_2 x_2 + b)")


lesson(curves, outliers, collinear, neuron)
