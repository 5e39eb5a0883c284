import math

from lrcore.figures.lessons.probability import sigmoid_figure, three_scales, two_models
from lrcore.numerics import links
from lrcore.teaching.lessons.probability import with_keen_student
from lrcore.ui.lessons import Topic, lesson


def line(topic: Topic) -> None:
    models = with_keen_student(topic.slider("far", 20, 9, 60, 1))
    topic.draw(two_models(models, topic.t))
    topic.result(linear=models.linear_threshold, logistic=models.logistic_threshold)
    topic.formula(r"\hat y = wx + b", r"\longrightarrow", r"\hat y = \sigma(wx + b)")
    topic.table()


def sigmoid(topic: Topic) -> None:
    w, b = topic.slider("w", 1.0, -4.0, 4.0, 0.1), topic.slider("b", 0.0, -6.0, 6.0, 0.1)
    x = topic.slider("x", 1.5, -6.0, 6.0, 0.1)
    z = w * x + b
    p = float(links.sigmoid(z))
    topic.draw(sigmoid_figure(w, b, x, topic.t))
    topic.result(z=z, p=p, mirror=1 - p, slope=p * (1 - p))
    topic.formula(
        r"\sigma(z) = \frac{1}{1 + e^{-z}}", r"\sigma(-z) = 1 - \sigma(z)", r"\sigma' = \sigma\,(1 - \sigma)"
    )


def odds(topic: Topic) -> None:
    p, w = topic.slider("p", 0.5, 0.01, 0.99, 0.01), topic.slider("effect", 0.7, -2.0, 2.0, 0.1)
    z = float(links.logit(p))
    topic.draw(three_scales(z, w, topic.t))
    topic.result(w=w, ratio=math.exp(w), before=p, after=links.sigmoid(z + w))
    topic.formula(
        r"\ln\frac{p}{1 - p} = wx + b",
        r"\frac{p}{1 - p} = e^{wx + b}",
        r"\frac{e^{w(x + 1) + b}}{e^{wx + b}} = e^w",
    )


lesson(line, sigmoid, odds)
