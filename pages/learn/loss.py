import math

from lrcore.figures.lessons import loss as figures
from lrcore.teaching.lessons import loss
from lrcore.ui.lessons import Topic, lesson


def likelihood(topic: Topic) -> None:
    now = loss.likelihood(topic.slider("slope", 0.5, -0.5, 4.0, 0.05))
    topic.draw(figures.likelihood_figure(now, loss.most_likely(), topic.t))
    topic.result(value=now.value, logarithm=now.logarithm, cross_entropy=now.cross_entropy)
    topic.formula(r"L = \prod_i \hat y_i^{\,y_i}(1 - \hat y_i)^{1 - y_i}", r"J = -\frac1m \ln L")


def mistake(topic: Topic) -> None:
    label = int(topic.choice("label", ("1", "0"), str))
    p = topic.slider("p", 0.1, 0.01, 0.99, 0.01)
    topic.draw(figures.cost_figure(p, label, topic.t))
    chance = p if label else 1 - p
    topic.result(chance=chance, cost=-math.log(chance))
    topic.formula(r"\ell = -y \ln \hat y - (1 - y) \ln(1 - \hat y)")


def surfaces(topic: Topic) -> None:
    descents = loss.descents(topic.slider("w", -6.0, -7.0, 7.0, 0.5), topic.slider("b", 4.0, -7.0, 7.0, 0.5))
    topic.draw(figures.surfaces(descents, topic.t))
    topic.result(
        steps=loss.STEPS, **{name: math.dist(d.run.weights[-1], d.best) for name, d in descents.items()}
    )
    topic.formula(
        r"\frac{\partial \ell}{\partial z} = \hat y - y",
        r"\frac{\partial (\hat y - y)^2}{\partial z} = 2(\hat y - y)\,\hat y\,(1 - \hat y)",
    )


lesson(likelihood, mistake, surfaces)
