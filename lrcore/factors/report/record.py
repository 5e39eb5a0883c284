"""An answer as the record that `logitlab factors --json` prints."""

import math
from dataclasses import asdict

from lrcore.factors.analysis import Effect, Regression
from lrcore.factors.answer import Results
from lrcore.factors.checks import hosmer_lemeshow, risk_groups
from lrcore.factors.coding import Category, Factor
from lrcore.factors.interaction import Interaction
from lrcore.factors.model import Coefficient
from lrcore.factors.profiles import profile
from lrcore.factors.report.documents import Contents
from lrcore.factors.report.sentences import say, sentence
from lrcore.factors.scoring import ScoredTable
from lrcore.i18n import Translator

Record = dict[str, object]


def record(contents: Contents, t: Translator) -> Record:
    answer, analysis, design = contents.answer, contents.answer.analysis, contents.answer.design
    groups = risk_groups(analysis)
    calibration = hosmer_lemeshow(groups)
    return {
        "rows": len(design.y),
        "cases": int(design.counts.sum()),
        "outcome": {
            side: [cell for level in levels for cell in design.outcome.column.written_as(level)]
            for side, levels in (("yes", design.outcome.yes), ("no", design.outcome.no))
        },
        "terms": [_term(effect, answer, contents.per_sd, t) for effect in analysis.effects],
        "factors": [_factor(factor, answer) for factor in design.factors],
        "intercept": analysis.intercept,
        "method": analysis.model.method,
        "fit": asdict(analysis.goodness),
        "calibration": {"groups": list(map(asdict, groups)), "test": calibration and asdict(calibration)},
        "interaction": contents.interaction and _interaction(contents.interaction, analysis, contents.per_sd),
        "ranked": contents.scored and _ranked(contents.scored, t),
        "left_out": {name: say(reason, t) for name, reason in design.left_out.items()},
        "warnings": contents.alerts(t),
        "notes": contents.notes(t),
    }


def _ratio(coefficient: Coefficient, step: float) -> Record:
    ratio = coefficient.odds_ratio(step)
    return {"odds_ratio": ratio.value, "low": ratio.low, "high": ratio.high, "p": coefficient.p}


def _term(effect: Effect, answer: Results, per_sd: bool, t: Translator) -> Record:
    step, points = effect.step(per_sd), answer.analysis.points(effect, per_sd)
    return {
        **asdict(effect.term),
        **_ratio(effect.coefficient, step),
        "vif": effect.vif,
        "points": {name: 100 * each for name, each in asdict(points).items()},
        "unadjusted": _ratio(answer.analysis.unadjusted[effect.term][0], step),
        "sentence": sentence(effect, answer, per_sd, t),
    }


def _value(factor: Factor, value: float) -> str | float:
    return factor.levels[int(value)] if isinstance(factor, Category) else float(value)


def _factor(factor: Factor, answer: Results) -> Record:
    found, straightness = profile(answer.analysis, factor.name), answer.straightness.get(factor.name)
    return {
        "name": factor.name,
        "test": asdict(answer.analysis.tests[factor.name]),
        "straightness": straightness and asdict(straightness),
        "observed": [
            {"at": _value(factor, each.value), "cases": each.cases, "events": each.events}
            for each in found.observed
        ],
        "predicted": [
            {"at": _value(factor, value), **asdict(estimate)}
            for value, estimate in zip(found.values, found.predicted, strict=True)
        ],
    }


def _interaction(found: Interaction, analysis: Regression, per_sd: bool) -> Record:
    steps = {effect.term: effect.step(per_sd) for effect in analysis.effects}
    return {
        "factors": [found.first.name, found.second.name],
        "test": asdict(found.test),
        "terms": [
            {"at": _value(found.second, stratum.value), **asdict(term), **_ratio(coefficient, steps[term])}
            for stratum in found.strata
            for term, coefficient in stratum.coefficients.items()
        ],
    }


def _ranked(scored: ScoredTable, t: Translator) -> list[Record]:
    probabilities = scored.probabilities.tolist()
    return [
        {
            "row": row + 1,
            "probability": None if math.isnan(probabilities[row]) else probabilities[row],
            "notes": [say(note, t) for note in scored.notes.get(row, ())],
        }
        for row in scored.likeliest_first.tolist()
    ]
