from lrcore.evaluation import curves
from lrcore.evaluation.decisions import Decision, band_outcome
from lrcore.figures.evaluation import confusion_figure, precision_recall_figure, roc_figure, score_histogram
from lrcore.figures.lessons.decisions import weights_figure
from lrcore.teaching.lessons.decisions import exam
from lrcore.ui.lessons import Topic, lesson


def class_names(topic: Topic) -> list[str]:
    return [topic.t("lessons.class", number=number) for number in (0, 1)]


def threshold_slider(topic: Topic) -> float:
    return topic.slider("threshold", 0.5, 0.0, 1.0, 0.01)


def threshold(topic: Topic) -> None:
    cut, test, names = threshold_slider(topic), exam(), class_names(topic)
    metrics = test.metrics(cut)
    topic.draw(
        score_histogram(test.points.y, test.p, names, Decision(cut), topic.t),
        confusion_figure(metrics, names, topic.t),
    )
    (tn, fp), (fn, tp) = metrics.confusion
    fractions = {
        "accuracy": (f"{tp} + {tn}", metrics.rows),
        "precision": (tp, f"{tp} + {fp}"),
        "recall": (tp, f"{tp} + {fn}"),
        "f1": (rf"2 \cdot {tp}", rf"2 \cdot {tp} + {fp} + {fn}"),
    }
    rows = [
        rf"\text{{{topic.t(f'evaluation.{score}')}}} = \frac{{{top}}}{{{bottom}}}"
        rf" = {100 * getattr(metrics, score).value:.1f}\%"
        for score, (top, bottom) in fractions.items()
    ]
    topic.formula(*rows[:2])
    topic.formula(*rows[2:])


def roc(topic: Topic) -> None:
    cut, test = (
        threshold_slider(topic),
        exam(noise=topic.scale("overlap", 0.7, (0.2, 0.45, 0.7, 1.0, 2.0, 5.0))),
    )
    curve = curves.roc(test.points.y, test.p)
    topic.draw(
        roc_figure(curve, topic.t, cut),
        precision_recall_figure(curves.precision_recall(test.points.y, test.p), topic.t, cut),
    )
    topic.result(area=curve.area)
    found, ones, flagged, zeros = (
        rf"{{\text{{{topic.say(name)}}}}}" for name in ("found", "ones", "flagged", "zeros")
    )
    topic.formula(rf"\mathrm{{TPR}} = \frac{found}{ones}", rf"\mathrm{{FPR}} = \frac{flagged}{zeros}")


def weights(topic: Topic) -> None:
    weighted = exam(
        "imbalanced", class_weight=topic.scale("weight", 3.0, (1.0, 2.0, 3.0, 5.0, 9.0, 15.0, 30.0))
    )
    topic.draw(weights_figure(exam("imbalanced"), weighted, topic.t))
    metrics = weighted.metrics()
    (_, alarms), (missed, found) = metrics.confusion
    topic.result(found=found, rare=found + missed, alarms=alarms, baseline=metrics.baseline)
    topic.formula(
        r"J = \frac{\sum_i c_{y_i} \ell_i}{\sum_i c_{y_i}}", r"\texttt{balanced}: \; c_k = \frac{m}{2 m_k}"
    )


def doubt(topic: Topic) -> None:
    reach, test = topic.slider("reach", 0.2, 0.0, 0.45, 0.05), exam()
    decision = Decision(0.5, 0.5 - reach, 0.5 + reach)
    outcome = band_outcome(test.points.y, test.p, decision)
    topic.draw(score_histogram(test.points.y, test.p, class_names(topic), decision, topic.t))
    topic.result(
        share=outcome.share_inside,
        mistakes=outcome.mistakes_inside,
        before=test.metrics().accuracy.value,
        after=outcome.accuracy_outside.value,
    )
    topic.formula(rf"{decision.doubt_low:.2f} < \hat y < {decision.doubt_high:.2f}")


lesson(threshold, roc, weights, doubt)
