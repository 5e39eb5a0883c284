"""The workbook and the report."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from lrcore.charts.evaluation import confusion_figure, roc_figure
from lrcore.evaluation.curves import roc
from lrcore.evaluation.metrics import Metrics, measure
from lrcore.factors.answer import Results
from lrcore.factors.charts.curves import calibration_figure, interaction_figure, profile_figure
from lrcore.factors.charts.rows import forest_figure
from lrcore.factors.checks import hosmer_lemeshow, risk_groups
from lrcore.factors.interaction import Interaction
from lrcore.factors.labels import class_names, comparison, outcome, value_name
from lrcore.factors.profiles import profile
from lrcore.factors.report import sentences, tables
from lrcore.factors.report.tables import headed
from lrcore.factors.scoring import ScoredTable
from lrcore.factors.validation import HeldOut
from lrcore.i18n import Translator
from lrcore.reports.page import render
from lrcore.tables.table import Table

_MOST_CURVES = 24
_MOST_RANKED = 20


@dataclass(frozen=True, eq=False)
class Contents:
    table: Table
    answer: Results
    per_sd: bool = False
    threshold: float = 0.5
    interaction: Interaction | None = None
    scored: ScoredTable | None = None

    def alerts(self, t: Translator) -> list[str]:
        return [sentences.say(each.message, t) for each in (*self.answer.decisions, *self.answer.warnings)]

    def notes(self, t: Translator) -> list[str]:
        """How the table was read, and what was left out."""
        reading = (*self.table.notes, *self.answer.reading_notes)
        return [*map(t.message, reading), *sentences.omissions(self.answer, t)]


def held_out_metrics(held_out: HeldOut, threshold: float) -> Metrics:
    return measure(held_out.y, held_out.probabilities >= threshold, 2)


def workbook(contents: Contents, t: Translator) -> dict[str, pd.DataFrame]:
    """Unrounded, except for the tables that are meant to be pasted."""
    answer, analysis, per_sd = contents.answer, contents.answer.analysis, contents.per_sd
    notes = [
        sentences.row_summary(answer.design, t),
        sentences.outcome_summary(answer.design, t),
        *contents.alerts(t),
        *contents.notes(t),
        *([sentences.interaction_verdict(contents.interaction, t)] if contents.interaction else []),
        tables.paper_note(analysis, t),
        *(t(f"factors.{note}") for note in ("caution", "points_mean", "held_out")),
    ]
    sheets = {
        "sheet_unit": _exact_table(answer, False, t),
        "sheet_sd": _exact_table(answer, True, t),
        "sheet_fit": _fit_table(contents, t),
        "notes": pd.DataFrame({t("factors.notes"): notes}),
        "sheet_paper": tables.paper_table(analysis, per_sd, t),
        "sheet_tests": _test_table(answer, t),
        "sheet_curves": _curve_table(answer, t),
        "calibration": headed([vars(group) for group in risk_groups(analysis)], t),
    }
    if contents.interaction:
        sheets["interaction"] = tables.interaction_table(contents.interaction, analysis, per_sd, t)
    if contents.scored:
        sheets["sheet_ranked"] = tables.ranked_table(contents.scored, answer.design, t)
    return {t(f"factors.{name}"): sheet for name, sheet in sheets.items()}


def report(contents: Contents, t: Translator) -> str:
    answer, analysis, design = contents.answer, contents.answer.analysis, contents.answer.design
    per_sd, held_out, found = contents.per_sd, answer.held_out, contents.interaction
    metrics = held_out_metrics(held_out, contents.threshold)
    return render(
        Path(__file__).with_name("factors.html"),
        t,
        title=t("factors.report_title", outcome=outcome(design, t)),
        subtitle=contents.table.name,
        summary=f"{sentences.row_summary(design, t)} {sentences.outcome_summary(design, t)}",
        alerts=contents.alerts(t),
        forest=forest_figure(analysis, per_sd, t),
        sentences=sentences.findings(answer, per_sd, t),
        paper=tables.paper_table(analysis, per_sd, t),
        paper_note=tables.paper_note(analysis, t),
        ratios=tables.ratio_table(analysis, per_sd, t),
        curves=[
            (profile_figure(profile(analysis, name), design, t), sentences.factor_verdicts(answer, name, t))
            for name in analysis.strongest_first[:_MOST_CURVES]
        ],
        interaction=found
        and (
            sentences.interaction_verdict(found, t),
            interaction_figure(found, design, t),
            tables.interaction_table(found, analysis, per_sd, t),
        ),
        measures=sentences.fit_measures(analysis, t),
        calibration=calibration_figure(risk_groups(analysis), t),
        calibration_verdict=sentences.calibration_verdict(analysis, t),
        metrics=metrics,
        threshold=contents.threshold,
        roc=roc_figure(roc(held_out.y, held_out.probabilities), t, contents.threshold).update_layout(
            height=320
        ),
        confusion=confusion_figure(metrics, class_names(design, t), t),
        ranked=tables.likeliest(contents.scored, design, t, _MOST_RANKED) if contents.scored else None,
        notes=contents.notes(t),
    )


def _exact_table(answer: Results, per_sd: bool, t: Translator) -> pd.DataFrame:
    analysis, rows = answer.analysis, []
    for effect in analysis.effects:
        step, ratio, points = effect.step(per_sd), effect.odds_ratio(per_sd), analysis.points(effect, per_sd)
        alone = analysis.unadjusted[effect.term][0]
        rows.append(
            {
                "factor": effect.term.factor,
                "comparison": comparison(effect.term, step, t),
                tables.ratio_heading(analysis): ratio.value,
                "low": ratio.low,
                "high": ratio.high,
                "p": effect.coefficient.p,
                "coefficient": effect.coefficient.estimate.value * step,
                "error": effect.coefficient.error * step,
                "vif": effect.vif,
                "in_words": sentences.sentence(effect, answer, per_sd, t),
                **{f"points_{name}": 100 * each for name, each in vars(points).items()},
                **{f"unadjusted_{name}": each for name, each in vars(alone.odds_ratio(step)).items()},
                "paper_unadjusted_p": alone.p,
            }
        )
    return headed(rows, t)


def _fit_table(contents: Contents, t: Translator) -> pd.DataFrame:
    analysis, held_out = contents.answer.analysis, contents.answer.held_out
    fit, metrics = analysis.goodness, held_out_metrics(held_out, contents.threshold)
    classes = list(enumerate(class_names(analysis.design, t)))
    calibration = hosmer_lemeshow(risk_groups(analysis))
    measures = {
        t("factors.intercept"): analysis.intercept,
        t("factors.model_chi_square"): fit.chi_square,
        t("factors.degrees"): fit.degrees,
        t("factors.test"): fit.p,
        t("factors.r2"): fit.mcfadden,
        t("factors.nagelkerke"): fit.nagelkerke,
        t("factors.aic"): fit.aic,
        t("factors.auc"): roc(held_out.y, held_out.probabilities).area,
        t("factors.threshold"): contents.threshold,
        **{
            t(f"evaluation.{name}"): getattr(metrics, name).value
            for name in ("accuracy", "precision", "recall")
        },
        **{
            t("factors.cell", true=true, predicted=predicted): metrics.confusion[row, column]
            for row, true in classes
            for column, predicted in classes
        },
    }
    if calibration:
        measures |= {
            f"Hosmer–Lemeshow {t(f'factors.{name}')}": each for name, each in vars(calibration).items()
        }
    return headed([{"measure": name, "value": each} for name, each in measures.items()], t)


def _test_table(answer: Results, t: Translator) -> pd.DataFrame:
    kinds = {"whole": answer.analysis.tests, "straight": answer.straightness}
    rows = [
        {"factor": name, "tested": t(f"factors.tested_{kind}"), **vars(test)}
        for kind, tests in kinds.items()
        for name, test in tests.items()
    ]
    return headed(rows, t)


def _curve_table(answer: Results, t: Translator) -> pd.DataFrame:
    rows: list[dict[str, object]] = []
    for factor in answer.design.factors:
        found = profile(answer.analysis, factor.name)
        points = [
            *(("observed", each.value, each.rate, each.cases) for each in found.observed),
            *(("predicted", *pair, float("nan")) for pair in zip(found.values, found.predicted, strict=True)),
        ]
        rows += [
            {"factor": factor.name, "kind": t(f"factors.{kind}"), "value": value_name(factor, value, t)}
            | {"chance": estimate.value, "low": estimate.low, "high": estimate.high, "cases": cases}
            for kind, value, estimate, cases in points
        ]
    return headed(rows, t)
