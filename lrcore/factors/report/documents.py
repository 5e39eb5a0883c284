"""The workbook and the report."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from lrcore.charts.evaluation import confusion_figure, roc_figure
from lrcore.evaluation.curves import roc
from lrcore.evaluation.metrics import Metrics, measure
from lrcore.factors.analysis import Regression
from lrcore.factors.answer import Results
from lrcore.factors.charts.curves import calibration_figure, interaction_figure, profile_figure
from lrcore.factors.charts.rows import forest_figure
from lrcore.factors.checks import fitted_groups, hosmer_lemeshow
from lrcore.factors.design import Design
from lrcore.factors.interaction import Interaction
from lrcore.factors.labels import comparison, event, level_names, odds_of, outcome, value_name, whole_outcome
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
    equation: int = 0  # whose event the ROC curve is about

    def alerts(self, t: Translator) -> list[str]:
        return [sentences.say(each.message, t) for each in (*self.answer.decisions, *self.answer.warnings)]

    def notes(self, t: Translator) -> list[str]:
        """How the table was read, and what was left out."""
        reading = (*self.table.notes, *self.answer.reading_notes)
        return [*map(t.message, reading), *sentences.omissions(self.answer, t)]


def held_out_metrics(held_out: HeldOut, threshold: float) -> Metrics:
    """Of more than two levels, the likeliest is the verdict."""
    levels = held_out.probabilities.shape[1]
    called = (
        held_out.probabilities[:, 1] >= threshold if levels == 2 else held_out.probabilities.argmax(axis=1)
    )
    return measure(held_out.y, called, levels)


def workbook(contents: Contents, t: Translator) -> dict[str, pd.DataFrame]:
    """Unrounded, except for the tables that are meant to be pasted."""
    answer, analysis, per_sd = contents.answer, contents.answer.analysis, contents.per_sd
    notes = [
        sentences.row_summary(answer.design, t),
        sentences.outcome_summary(answer.design, t),
        *contents.alerts(t),
        *contents.notes(t),
        *([sentences.interaction_verdict(contents.interaction, t)] if contents.interaction else []),
        tables.paper_note(answer, t, contents.interaction),
        *(t(f"factors.{note}") for note in ("caution", "points_mean", "which_held_out")),
    ]
    sheets = {
        "sheet_unit": _exact_table(contents, False, t),
        "sheet_sd": _exact_table(contents, True, t),
        "sheet_fit": _fit_table(contents, t),
        "notes": pd.DataFrame({t("factors.notes"): notes}),
        "sheet_paper": tables.paper_table(analysis, per_sd, t),
        "sheet_tests": _test_table(answer, t),
        "sheet_curves": _curve_table(answer, t),
        "calibration": _calibration_table(analysis, t),
    }
    if contents.interaction:
        sheets["interaction"] = tables.interaction_table(contents.interaction, analysis, per_sd, t)
    if contents.scored:
        sheets["sheet_ranked"] = tables.ranked_table(contents.scored, answer.design, t)
    named = {t(f"factors.{name}"): sheet for name, sheet in sheets.items()}
    if answer.design.outcome.kind != "binary":
        named[t("factor_outcomes.sheet_levels")] = tables.level_table(analysis, per_sd, t)
    return named


def report(contents: Contents, t: Translator) -> str:
    answer, analysis, design = contents.answer, contents.answer.analysis, contents.answer.design
    per_sd, held_out, found = contents.per_sd, answer.held_out, contents.interaction
    metrics, is_binary = held_out_metrics(held_out, contents.threshold), design.outcome.kind == "binary"
    equation, varying = contents.equation, sentences.varying(answer, found)
    return render(
        Path(__file__).with_name("factors.html"),
        t,
        title=t("factors.report_title", outcome=whole_outcome(design, t)),
        subtitle=contents.table.name,
        summary=f"{sentences.row_summary(design, t)} {sentences.outcome_summary(design, t)}",
        alerts=contents.alerts(t),
        forests=[forest_figure(analysis, per_sd, t, each, varying) for each in design.outcome.equations],
        how_to_read=sentences.how_to_read(design, t),
        curve_means=sentences.curve_means(design, t),
        levels=None if is_binary else tables.level_table(analysis, per_sd, t),
        sentences=sentences.findings(answer, per_sd, t, found),
        paper=tables.paper_table(analysis, per_sd, t),
        paper_note=tables.paper_note(answer, t, contents.interaction),
        ratios=tables.ratio_table(analysis, per_sd, t),
        curves=[
            (
                profile_figure(profile(analysis, name), design, t),
                sentences.factor_verdicts(answer, name, t, found),
            )
            for name in analysis.strongest_first[:_MOST_CURVES]
        ],
        interaction=found
        and (
            sentences.interaction_verdict(found, t),
            interaction_figure(found, design, t),
            tables.interaction_table(found, analysis, per_sd, t),
        ),
        measures=sentences.fit_measures(analysis, t),
        calibration=calibration_figure(held_out, design, t),
        verdicts=sentences.fit_verdicts(answer, t),
        accuracy=t(
            "factors.at_threshold" if is_binary else "factor_outcomes.accuracy",
            threshold=contents.threshold,
            accuracy=metrics.accuracy.value,
            baseline=metrics.baseline,
        ),
        roc_of="" if is_binary else t("factor_outcomes.roc_of", outcome=outcome(design, t, equation)),
        roc=roc_figure(
            roc(*held_out.event(design.outcome.events[equation])),
            t,
            contents.threshold if is_binary else None,
        ).update_layout(height=320),
        confusion=confusion_figure(metrics, level_names(design, t), t),
        ranked=contents.scored
        and (
            tables.likeliest_caption(contents.scored, _MOST_RANKED, t),
            tables.likeliest(contents.scored, design, t, _MOST_RANKED),
        ),
        notes=contents.notes(t),
    )


def _exact_table(contents: Contents, per_sd: bool, t: Translator) -> pd.DataFrame:
    answer, analysis, rows = contents.answer, contents.answer.analysis, []
    for effect in analysis.effects:
        step, ratio, points = effect.step(per_sd), effect.odds_ratio(per_sd), analysis.points(effect, per_sd)
        alone = analysis.unadjusted[effect.term][0]
        rows.append(
            {
                **tables.outcome_cell(effect.term, t),
                "factor": effect.term.factor,
                "comparison": comparison(effect.term, step, t),
                tables.ratio_heading(analysis): ratio.value,
                "low": ratio.low,
                "high": ratio.high,
                "p": effect.coefficient.p,
                "coefficient": effect.coefficient.estimate.value * step,
                "error": effect.coefficient.error * step,
                "vif": effect.vif,
                "in_words": sentences.sentence(effect, answer, per_sd, t, contents.interaction),
                **{f"points_{name}": 100 * each for name, each in vars(points).items()},
                **{f"unadjusted_{name}": each for name, each in vars(alone.odds_ratio(step)).items()},
                "paper_unadjusted_p": alone.p,
            }
        )
    return headed(rows, t)


def _fit_table(contents: Contents, t: Translator) -> pd.DataFrame:
    analysis, held_out = contents.answer.analysis, contents.answer.held_out
    fit, metrics = analysis.goodness, held_out_metrics(held_out, contents.threshold)
    design, is_binary = analysis.design, analysis.design.outcome.kind == "binary"
    classes, calibration = list(enumerate(level_names(design, t))), hosmer_lemeshow(analysis)
    measures = {
        **{
            _intercept_name(design, score, t): each.estimate.value
            for score, each in enumerate(analysis.intercepts)
        },
        t("factors.model_chi_square"): fit.chi_square,
        t("factors.degrees"): fit.degrees,
        t("factors.test"): fit.p,
        t("factors.r2"): fit.mcfadden,
        t("factors.nagelkerke"): fit.nagelkerke,
        t("factors.aic"): fit.aic,
        **{
            t(
                "factors.auc" if is_binary else "factor_outcomes.auc_of", outcome=event(design, levels, t)
            ): roc(*held_out.event(levels)).area
            for levels in design.outcome.events
        },
        **({t("factors.threshold"): contents.threshold} if is_binary else {}),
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


def _intercept_name(design: Design, score: int, t: Translator) -> str:
    if design.outcome.kind == "binary":
        return t("factors.intercept")
    above = range(score + 1, len(design.outcome.levels))
    what = event(design, above, t) if design.outcome.kind == "ordered" else odds_of(design, t, score)
    return t("factor_outcomes.intercept_of", outcome=what)


def _level_cell(design: Design, level: int, t: Translator) -> dict[str, object]:
    return {} if design.outcome.kind == "binary" else {"outcome_level": level_names(design, t)[level]}


def _calibration_table(analysis: Regression, t: Translator) -> pd.DataFrame:
    rows = [
        _level_cell(analysis.design, level, t) | vars(group)
        for level in analysis.design.outcome.shown_levels
        for group in fitted_groups(analysis, level)
    ]
    return headed(rows, t)


def _test_table(answer: Results, t: Translator) -> pd.DataFrame:
    kinds = {"whole": answer.analysis.tests, "straight": answer.straightness}
    if lines := answer.parallel_lines:
        kinds["parallel"] = {t("factor_outcomes.whole_model"): lines.whole} | lines.by_factor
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
        for curve in found.curves:
            points = [
                *(("observed", each.value, each.rate, each.cases) for each in curve.observed),
                *(
                    ("predicted", *pair, float("nan"))
                    for pair in zip(found.values, curve.predicted, strict=True)
                ),
            ]
            rows += [
                _level_cell(answer.design, curve.level, t)
                | {"factor": factor.name, "kind": t(f"factors.{kind}"), "value": value_name(factor, value, t)}
                | {"chance": estimate.value, "low": estimate.low, "high": estimate.high, "cases": cases}
                for kind, value, estimate, cases in points
            ]
    return headed(rows, t)
