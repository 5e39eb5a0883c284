"""An analysis of factors in words and tables, for the page, the workbook and the report."""

from collections.abc import Mapping, Sequence

import pandas as pd

from lrcore.evaluation.curves import roc
from lrcore.evaluation.decisions import Decision
from lrcore.evaluation.metrics import Metrics, measure
from lrcore.factors.analysis import SIGNIFICANT, Analysis, Effect
from lrcore.figures.evaluation import confusion_figure, roc_figure
from lrcore.figures.factors import (
    comparison,
    forest_figure,
    outcome,
    spell_number,
    spell_p,
    spell_ratio,
    strongest_first,
)
from lrcore.i18n import Translator
from lrcore.numerics.links import Array
from lrcore.reports.page import render


def sentence(effect: Effect, analysis: Analysis, per_sd: bool, t: Translator) -> str:
    term, ratio = effect.term, effect.odds_ratio(per_sd).value
    if term.level is None:
        subject = t("factors.subject_number", factor=term.factor, step=spell_number(effect.step(per_sd)))
    else:
        subject = t("factors.subject_level", factor=term.factor, level=term.level, reference=term.reference)
    if effect.direction == "unclear":
        kind = "number" if term.level is None else "level"
        return t(f"factors.unclear_{kind}", outcome=outcome(analysis, t), **vars(term))
    if 0.1 < ratio < 2:
        change = t(f"factors.percent_{effect.direction}", percent=f"{float(f'{abs(ratio - 1) * 100:.2g}'):g}")
    else:
        change = t("factors.multiple", ratio=spell_ratio(ratio))
    return t("factors.association", subject=subject, change=change, outcome=outcome(analysis, t))


def row_summary(analysis: Analysis, t: Translator) -> str:
    design = analysis.design
    rows, events = len(design.y), int(design.y.sum())
    counts = {"rows": rows, "total": design.table_rows, "events": events, "share": events / rows}
    return t("factors.row_summary", outcome=outcome(analysis, t), **counts)


def omissions(analysis: Analysis, t: Translator) -> list[str]:
    """The rows and columns that were left out, each with its reason."""
    return [
        t(f"factors.{kind}", name=name, reason=t.message(reason))
        for kind, reasons in (("rows_lost", analysis.design.gaps), ("left_out", analysis.design.left_out))
        for name, reason in reasons.items()
    ]


def class_names(analysis: Analysis, t: Translator) -> tuple[str, str]:
    yes = analysis.design.positive
    return analysis.design.negative or t("factors.other_than", positive=yes), yes


def ratio_table(analysis: Analysis, per_sd: bool, t: Translator) -> pd.DataFrame:
    """As text, rounded for reading."""
    rows = [
        {
            "factor": effect.term.factor,
            "comparison": comparison(effect, per_sd, t),
            _ratio_heading(analysis): spell_ratio((ratio := effect.odds_ratio(per_sd)).value),
            "interval": f"{spell_ratio(ratio.low)} – {spell_ratio(ratio.high)}",
            "p": spell_p(effect.p),
            "vif": f"{effect.vif:,.1f}",
        }
        for effect in strongest_first(analysis)
    ]
    return _headed(rows, t)


def fit_measures(analysis: Analysis, t: Translator) -> list[tuple[str, str, str]]:
    """Each measure's name, value and meaning."""
    fit = analysis.goodness
    verdict = "factors.test_passed" if fit.p < SIGNIFICANT else "factors.test_failed"
    return [
        (t("factors.test"), spell_p(fit.p), t(verdict, chi_square=fit.chi_square, degrees=fit.degrees)),
        (t("factors.r2"), f"{fit.mcfadden:.3f}", t("factors.r2_means", nagelkerke=fit.nagelkerke)),
        (t("factors.aic"), f"{fit.aic:,.1f}", t("factors.aic_means")),
    ]


def held_out_metrics(analysis: Analysis, held_out: Array, threshold: float) -> Metrics:
    return measure(analysis.design.y, Decision(threshold).predict(held_out), 2)


def workbook(analysis: Analysis, held_out: Array, threshold: float, t: Translator) -> dict[str, pd.DataFrame]:
    """Unrounded, both per unit and per standard deviation."""
    fit, metrics = analysis.goodness, held_out_metrics(analysis, held_out, threshold)
    no, yes = class_names(analysis, t)
    measures = {
        t("factors.intercept"): analysis.intercept,
        t("factors.chi_square"): fit.chi_square,
        t("factors.degrees"): fit.degrees,
        t("factors.test"): fit.p,
        t("factors.r2"): fit.mcfadden,
        t("factors.nagelkerke"): fit.nagelkerke,
        t("factors.aic"): fit.aic,
        t("factors.auc"): roc(analysis.design.y, held_out).area,
        t("factors.threshold"): threshold,
        **{
            t(f"evaluation.{name}"): getattr(metrics, name).value
            for name in ("accuracy", "precision", "recall")
        },
        **{
            t("factors.cell", true=true, predicted=predicted): metrics.confusion[row, column]
            for row, true in enumerate((no, yes))
            for column, predicted in enumerate((no, yes))
        },
    }
    notes = [
        row_summary(analysis, t),
        *map(t.message, analysis.warnings),
        *omissions(analysis, t),
        *(t(f"factors.{note}") for note in (f"method_{analysis.method}", "caution", "held_out")),
    ]
    return {
        t("factors.sheet_unit"): _exact_table(analysis, False, t),
        t("factors.sheet_sd"): _exact_table(analysis, True, t),
        t("factors.view_fit"): _headed(
            [{"measure": name, "value": each} for name, each in measures.items()], t
        ),
        t("factors.notes"): pd.DataFrame({t("factors.notes"): notes}),
    }


def report(
    name: str, analysis: Analysis, per_sd: bool, held_out: Array, threshold: float, t: Translator
) -> str:
    metrics = held_out_metrics(analysis, held_out, threshold)
    return render(
        "factors.html",
        t,
        title=t("factors.report_title", outcome=outcome(analysis, t)),
        subtitle=name,
        analysis=analysis,
        summary=row_summary(analysis, t),
        forest=forest_figure(analysis, per_sd, t),
        sentences=[sentence(effect, analysis, per_sd, t) for effect in strongest_first(analysis)],
        table=ratio_table(analysis, per_sd, t),
        measures=fit_measures(analysis, t),
        metrics=metrics,
        threshold=threshold,
        roc=roc_figure(roc(analysis.design.y, held_out), t, threshold).update_layout(height=320),
        confusion=confusion_figure(metrics, class_names(analysis, t), t),
        omissions=omissions(analysis, t),
    )


def _exact_table(analysis: Analysis, per_sd: bool, t: Translator) -> pd.DataFrame:
    rows = [
        {
            "factor": effect.term.factor,
            "comparison": comparison(effect, per_sd, t),
            _ratio_heading(analysis): (ratio := effect.odds_ratio(per_sd)).value,
            "low": ratio.low,
            "high": ratio.high,
            "p": effect.p,
            "coefficient": effect.coefficient.value * effect.step(per_sd),
            "error": effect.error * effect.step(per_sd),
            "vif": effect.vif,
            "in_words": sentence(effect, analysis, per_sd, t),
        }
        for effect in analysis.effects
    ]
    return _headed(rows, t)


def _ratio_heading(analysis: Analysis) -> str:
    return "odds_ratio" if analysis.method == "plain" else "firth_ratio"


def _headed(rows: Sequence[Mapping[str, object]], t: Translator) -> pd.DataFrame:
    return pd.DataFrame(rows).rename(columns=lambda heading: t(f"factors.{heading}"))
