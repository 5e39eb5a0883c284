"""The chapter's section on performance and validation."""

from collections.abc import Iterator, Sequence

from lrcore.evaluation.metrics import Estimate
from lrcore.factors.charts.curves import calibration_figure
from lrcore.factors.charts.paper import decision_figure, roc_curves_figure
from lrcore.factors.labels import (
    event,
    outcome,
)
from lrcore.factors.paper import tables
from lrcore.factors.paper.performance import Predictions, decision_thresholds, useful_range
from lrcore.factors.paper.validation import LevelValidation, SecondTable, Validation
from lrcore.factors.report.contents import Contents
from lrcore.factors.validation import held_out_metrics
from lrcore.i18n import Translator
from lrcore.reports.blocks import ABSENT, Block, Figure, Paragraph, Table

_SQUARE = 0.7  # of the page's width


def validation_blocks(contents: Contents, t: Translator) -> Iterator[Block]:
    if isinstance(contents.validation, Validation):
        yield from _discrimination(contents, contents.validation, t)
        yield from _usefulness(contents, contents.validation, t)
    elif contents.validation:
        yield from _by_level(contents, contents.validation, t)


def _by_level(contents: Contents, validation: LevelValidation, t: Translator) -> Iterator[Block]:
    design, metrics = contents.answer.design, held_out_metrics(contents.answer.held_out, 0.5)
    samples: dict[str, Sequence[Predictions | None]] = {
        t("paper.sample_apparent"): validation.apparent,
        t("paper.sample_cross"): validation.cross_validated,
    }
    said = [t("paper.cross_accuracy", accuracy=metrics.accuracy.value, baseline=metrics.baseline)]
    if second := contents.second:
        samples[t("paper.sample_second")] = list(map(second.of, validation.events))
        figures = {"accuracy": second.accuracy.value, "baseline": second.commonest_share}
        said.append(t("paper.second_accuracy", cases=int(second.counts.sum()), **figures))
        said += _overlap(contents, second, t)
    yield Paragraph(t.sentences(said))
    rows = [
        [event(design, levels, t), *(tables.with_interval(each.auc) if each else ABSENT for each in own)]
        for levels, *own in zip(validation.events, *samples.values(), strict=True)
    ]
    yield Table(
        t("paper.performance_caption"), [t("factors.outcome_level"), *samples], rows, t("paper.level_aucs")
    )


def _discrimination(contents: Contents, validation: Validation, t: Translator) -> Iterator[Block]:
    apparent, bootstrap, cutoff = validation.apparent, validation.bootstrap, validation.apparent.youden
    samples = {t("paper.sample_apparent"): apparent, t("paper.sample_cross"): validation.cross_validated}
    said = [
        t(
            "paper.auc_is",
            apparent=_interval(apparent.auc, t),
            corrected=_interval(bootstrap.auc, t),
            crossed=_interval(validation.cross_validated.auc, t),
        ),
        t(
            "paper.cutoff_is",
            cutoff=cutoff,
            sensitivity=apparent.sensitivity(cutoff).value,
            specificity=apparent.specificity(cutoff).value,
        ),
    ]
    if contents.second:
        samples[t("paper.sample_second")] = second = contents.second.predictions
        counts = {"cases": second.cases, "events": second.events, "expected": second.expected}
        said.append(t("paper.second_is", auc=_interval(second.auc, t), **counts))
        said += _overlap(contents, contents.second, t)
    yield Paragraph(t.sentences(said))
    yield tables.performance_table(samples, bootstrap, cutoff, t)
    yield Figure(t("paper.roc_caption"), roc_curves_figure(samples, cutoff, t), _SQUARE)
    calibrated = {t("paper.sample_cross"): contents.answer.held_out}
    if contents.second and (cases := contents.second.cases):
        calibrated[t("paper.sample_second")] = cases
    for name, held_out in calibrated.items():
        figure = calibration_figure(held_out, contents.answer.design, t)
        figure.update_layout(
            xaxis_title_text=t("paper.predicted_axis"), yaxis_title_text=t("paper.observed_axis")
        )
        yield Figure(t("paper.calibration_caption", sample=name), figure, _SQUARE)


def _usefulness(contents: Contents, validation: Validation, t: Translator) -> Iterator[Block]:
    thresholds = decision_thresholds(validation.apparent)
    useful = useful_range(validation.cross_validated, thresholds)
    low, high = (f"{100 * each:g}%" for each in useful or (0, 0))
    yield Paragraph(t("paper.useful", low=low, high=high) if useful else t("paper.not_useful"))
    samples = {
        t("paper.sample_apparent"): validation.apparent,
        t("paper.sample_cross"): validation.cross_validated,
    }
    note = t("paper.decision_note", outcome=outcome(contents.answer.design, t))
    yield Figure(t("paper.decision_caption"), decision_figure(samples, thresholds, t), _SQUARE, note)


def _overlap(contents: Contents, second: SecondTable, t: Translator) -> list[str]:
    rows = second.rows_also_in(contents.table)
    return [t("paper.second_overlaps", rows=rows)] * bool(rows)


def _interval(estimate: Estimate, t: Translator) -> str:
    return t("paper.interval", **vars(estimate))
