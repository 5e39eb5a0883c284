"""An answer as the sheets of a workbook."""

import pandas as pd

from lrcore.evaluation.curves import roc
from lrcore.factors.analysis import Regression
from lrcore.factors.answer import Results
from lrcore.factors.checks import fitted_groups, hosmer_lemeshow
from lrcore.factors.design import Design
from lrcore.factors.labels import comparison, event, level_names, odds_of, value_name
from lrcore.factors.paper.chapter import BEYOND_THE_RATIOS, chapter
from lrcore.factors.profiles import profile
from lrcore.factors.report import sentences, tables
from lrcore.factors.report.contents import Contents
from lrcore.factors.report.tables import headed
from lrcore.factors.validation import held_out_metrics
from lrcore.i18n import Translator
from lrcore.reports import blocks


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
        "sheet_step" if any(each.unit != 1 for each in analysis.effects) else "sheet_unit": _exact_table(
            contents, False, t
        ),
        "sheet_sd": _exact_table(contents, True, t),
        "sheet_fit": _fit_table(contents, t),
        "notes": pd.DataFrame({t("factors.notes"): notes}),
        "sheet_paper": tables.paper_table(answer, per_sd, t),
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
    return named | {each.title: _sheet(each) for each in chapter(contents, t, *BEYOND_THE_RATIOS)}


def _sheet(section: blocks.Section) -> pd.DataFrame:
    """The section's table, with its sentences below."""
    table = next((each for each in section.blocks if isinstance(each, blocks.Table)), None)
    said = [[each.text] for each in section.blocks if isinstance(each, blocks.Paragraph)]
    if not table:
        return pd.DataFrame(said, columns=[section.title])
    below = [[*line, *[""] * (len(table.headings) - 1)] for line in ([""], [table.note], *said)]
    return pd.DataFrame([*table.rows, *below], columns=table.headings)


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
