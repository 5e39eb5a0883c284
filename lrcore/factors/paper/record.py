"""The steps of a paper, unrounded, for `logitlab factors --json`."""

from dataclasses import asdict

from lrcore.factors.model import Coefficient
from lrcore.factors.paper.methods import methods
from lrcore.factors.paper.nomogram import nomogram
from lrcore.factors.paper.performance import Predictions, decision_thresholds
from lrcore.factors.paper.tables import equations
from lrcore.factors.paper.validation import LevelValidation, SecondTable, Validation
from lrcore.factors.report.contents import Contents
from lrcore.i18n import Translator

Record = dict[str, object]


def paper_record(contents: Contents, t: Translator) -> Record:
    answer, validation, second = contents.answer, contents.validation, contents.second
    points = nomogram(answer.analysis)
    return {
        "baseline": list(map(asdict, contents.baseline)),
        "selection": answer.selection and _selection(contents),
        "constants": [coefficient_record(each) | {"p": each.p} for each in answer.analysis.intercepts],
        "equations": equations(answer.analysis, contents.per_sd, t),
        "validation": validation and _validation(validation, answer.design.outcome.levels),
        "second_table": second and _second(second, validation),
        "nomogram": points and asdict(points),
        "methods": methods(contents, t),
    }


def coefficient_record(coefficient: Coefficient, step: float = 1) -> Record:
    return {
        "beta": coefficient.estimate.value * step,
        "se": coefficient.error * step,
        "wald": coefficient.wald,
    }


def _selection(contents: Contents) -> Record:
    selection, candidates = contents.answer.selection, contents.answer.candidates
    assert selection
    dropped = []
    for effect in (effect for name in selection.dropped for effect in candidates.effects_of(name)):
        alone, step = candidates.unadjusted[effect.term][0], effect.step(contents.per_sd)
        ratio = alone.odds_ratio(step)
        figures = {"odds_ratio": ratio.value, "low": ratio.low, "high": ratio.high, "p": alone.p}
        dropped.append(asdict(effect.term) | {"step": step, "unadjusted": figures})
    return asdict(selection) | {
        "kept": selection.kept,
        "dropped": selection.dropped,
        "dropped_terms": dropped,
    }


def _validation(validation: Validation | LevelValidation, levels: list[str]) -> Record:
    if isinstance(validation, LevelValidation):
        areas = zip(validation.events, validation.apparent, validation.cross_validated, strict=True)
        return {
            "aucs": [
                {
                    "levels": [levels[at] for at in event],
                    "apparent": asdict(own.auc),
                    "cross_validated": asdict(crossed.auc),
                }
                for event, own, crossed in areas
            ]
        }
    apparent, bootstrap, cutoff = validation.apparent, validation.bootstrap, validation.apparent.youden
    thresholds = decision_thresholds(apparent)
    return {
        "cutoff": cutoff,
        "apparent": _performance(apparent, cutoff),
        "cross_validated": _performance(validation.cross_validated, cutoff),
        "bootstrap": {
            "auc": asdict(bootstrap.auc),
            "optimism": float(bootstrap.optimisms.mean()),
            "resamples": len(bootstrap.optimisms),
            "times_kept": bootstrap.times_kept,
        },
        "decision_curve": {
            "thresholds": thresholds.tolist(),
            "apparent": apparent.net_benefit(thresholds).tolist(),
            "cross_validated": validation.cross_validated.net_benefit(thresholds).tolist(),
            "treat_all": apparent.benefit_of_all(thresholds).tolist(),
        },
    }


def _second(second: SecondTable, validation: Validation | LevelValidation | None) -> Record:
    found = {
        "cases": int(second.counts.sum()),
        "rows_left_out": second.rows_left_out,
        "accuracy": asdict(second.accuracy),
    }
    if isinstance(validation, Validation):
        return found | _performance(second.predictions, validation.apparent.youden)
    return found


def _performance(predictions: Predictions, cutoff: float) -> Record:
    return {
        **{name: getattr(predictions, name) for name in ("cases", "events", "expected", "brier")},
        "auc": asdict(predictions.auc),
        "sensitivity": asdict(predictions.sensitivity(cutoff)),
        "specificity": asdict(predictions.specificity(cutoff)),
    }
