"""An answer as the record that `logitlab factors --json` prints."""

import math
from dataclasses import asdict
from itertools import chain

from lrcore.factors.analysis import Effect, Regression
from lrcore.factors.answer import Results
from lrcore.factors.checks import fitted_groups, hosmer_lemeshow
from lrcore.factors.coding import Category, Factor, Term
from lrcore.factors.interaction import Interaction
from lrcore.factors.model import Coefficient
from lrcore.factors.outcome import Outcome
from lrcore.factors.paper.record import coefficient_record, paper_record
from lrcore.factors.profiles import profile
from lrcore.factors.report.contents import Contents
from lrcore.factors.report.sentences import say, sentence
from lrcore.factors.scoring import ScoredTable
from lrcore.i18n import Translator

Record = dict[str, object]


def record(contents: Contents, t: Translator) -> Record:
    answer, analysis, design = contents.answer, contents.answer.analysis, contents.answer.design
    calibration, lines, outcome = hosmer_lemeshow(analysis), answer.parallel_lines, design.outcome
    intercepts = [each.estimate.value for each in analysis.intercepts]
    groups = [
        asdict(group) | _level(outcome, level)
        for level in outcome.shown_levels
        for group in fitted_groups(analysis, level)
    ]
    return {
        "rows": len(design.y),
        "cases": int(design.counts.sum()),
        "outcome": _outcome(outcome),
        "terms": [_term(effect, contents, t) for effect in analysis.effects],
        "factors": [_factor(factor, answer) for factor in design.factors],
        "intercept": intercepts[0] if outcome.kind == "binary" else None,
        "intercepts": dict(zip(outcome.levels[1:], intercepts, strict=True)),
        "parallel_lines": lines and asdict(lines.whole),
        "method": analysis.model.method,
        "fit": asdict(analysis.goodness),
        "calibration": {"groups": groups, "test": calibration and asdict(calibration)},
        "interaction": contents.interaction and _interaction(contents.interaction, analysis, contents.per_sd),
        "ranked": contents.scored and _ranked(contents.scored, outcome, t),
        **paper_record(contents, t),
        "left_out": {name: say(reason, t) for name, reason in design.left_out.items()},
        "warnings": contents.alerts(t),
        "notes": contents.notes(t),
    }


def _outcome(outcome: Outcome) -> Record:
    """`yes` has the levels whose chance the points are about, unless each term has its own."""
    described: Record = {"kind": outcome.kind, "levels": outcome.levels}
    if outcome.kind == "unordered":
        return described | {"reference": outcome.levels[0]}
    cells = [
        [cell for value in values for cell in outcome.column.written_as(value)] for values in outcome.values
    ]
    cut = outcome.events[0][0]
    return {"yes": list(chain(*cells[cut:])), "no": list(chain(*cells[:cut]))} | described


def _level(outcome: Outcome, level: int) -> Record:
    return {} if outcome.kind == "binary" else {"outcome_level": outcome.levels[level]}


def _names(term: Term) -> Record:
    return {key: name for key, name in asdict(term).items() if key != "outcome_level" or name is not None}


def _ratio(coefficient: Coefficient, step: float) -> Record:
    ratio = coefficient.odds_ratio(step)
    return {"odds_ratio": ratio.value, "low": ratio.low, "high": ratio.high, "p": coefficient.p}


def _term(effect: Effect, contents: Contents, t: Translator) -> Record:
    answer, per_sd = contents.answer, contents.per_sd
    step, points = effect.step(per_sd), answer.analysis.points(effect, per_sd)
    return {
        **_names(effect.term),
        **_ratio(effect.coefficient, step),
        "step": step,
        **coefficient_record(effect.coefficient, step),
        "vif": effect.vif,
        "points": {name: 100 * each for name, each in asdict(points).items()},
        "unadjusted": _ratio(answer.analysis.unadjusted[effect.term][0], step),
        "sentence": sentence(effect, answer, per_sd, t, contents.interaction),
    }


def _value(factor: Factor, value: float) -> str | float:
    return factor.levels[int(value)] if isinstance(factor, Category) else float(value)


def _factor(factor: Factor, answer: Results) -> Record:
    found, straightness = profile(answer.analysis, factor.name), answer.straightness.get(factor.name)
    outcome, lines = answer.design.outcome, answer.parallel_lines
    return {
        "name": factor.name,
        "test": asdict(answer.analysis.tests[factor.name]),
        "straightness": straightness and asdict(straightness),
        "parallel_lines": lines and asdict(lines.by_factor[factor.name]),
        "observed": [
            {"at": _value(factor, each.value), "cases": each.cases, "events": each.events}
            | _level(outcome, curve.level)
            for curve in found.curves
            for each in curve.observed
        ],
        "predicted": [
            {"at": _value(factor, value), **asdict(estimate)} | _level(outcome, curve.level)
            for curve in found.curves
            for value, estimate in zip(found.values, curve.predicted, strict=True)
        ],
    }


def _interaction(found: Interaction, analysis: Regression, per_sd: bool) -> Record:
    steps = {effect.term: effect.step(per_sd) for effect in analysis.effects}
    return {
        "factors": [found.first.name, found.second.name],
        "test": asdict(found.test),
        "terms": [
            {"at": _value(found.second, stratum.value), **_names(term), **_ratio(coefficient, steps[term])}
            for stratum in found.strata
            for term, coefficient in stratum.coefficients.items()
        ],
    }


def _ranked(scored: ScoredTable, outcome: Outcome, t: Translator) -> list[Record]:
    def described(row: int) -> Record:
        is_known = not math.isnan(probability := float(scored.probabilities[row]))
        found: Record = {
            "row": row + 1,
            "probability": probability if is_known else None,
            "notes": [say(note, t) for note in scored.notes.get(row, ())],
        }
        if outcome.kind != "binary":
            found["levels"] = (
                dict(zip(levels, scored.by_level[row].tolist(), strict=True)) if is_known else None
            )
        return found

    levels = outcome.levels
    return list(map(described, scored.likeliest_first.tolist()))
