"""An answer in words."""

import numpy as np

from lrcore.factors.advice import Remedy
from lrcore.factors.analysis import SIGNIFICANT, Effect, Regression
from lrcore.factors.answer import Results
from lrcore.factors.checks import hosmer_lemeshow, risk_groups
from lrcore.factors.design import Design
from lrcore.factors.interaction import Interaction
from lrcore.factors.labels import (
    format_number,
    format_p,
    format_percent,
    format_ratio,
    outcome,
    p_is,
)
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.messages import Message

_MOST_SPELLINGS = 8


def say(message: Message, t: Translator) -> str:
    return translated(t.message(message), t)


def remedy_label(remedy: Remedy, t: Translator) -> str:
    return t(f"factors.remedy_{remedy.kind}")


def findings(answer: Results, per_sd: bool, t: Translator) -> list[str]:
    analysis = answer.analysis
    return [
        sentence(effect, answer, per_sd, t)
        for name in analysis.strongest_first
        for effect in analysis.effects_of(name)
    ]


def sentence(effect: Effect, answer: Results, per_sd: bool, t: Translator) -> str:
    """Percentage points come first, because few readers think in odds."""
    term, what = effect.term, outcome(answer.design, t)
    kind = "number" if term.level is None else "level"
    names = {
        "factor": term.factor,
        "level": translated(term.level, t),
        "reference": translated(term.reference, t),
    }
    if kind == "number" and term.factor in answer.misleading:
        return t("factors.not_straight", outcome=what, **names)
    if effect.direction == "unclear":
        return t(f"factors.unclear_{kind}", outcome=what, **names)
    points = answer.analysis.points(effect, per_sd)
    # In a small group the interval for points, which is the rougher of the two, can reach past zero.
    low, high = sorted((abs(points.low), abs(points.high)))
    interval = t("factors.points_interval", low=format_percent(low), high=format_percent(high))
    said = t(
        f"factors.association_{effect.direction}",
        subject=t(f"factors.subject_{kind}", step=format_number(effect.step(per_sd)), **names),
        outcome=what,
        points=format_percent(abs(points.value)),
        interval=interval if points.low * points.high > 0 else "",
        odds=_change_in_odds(effect, per_sd, t),
    )
    return (
        t("factors.on_average", sentence=said)
        if kind == "number" and term.factor in answer.nonlinear
        else said
    )


def row_summary(design: Design, t: Translator) -> str:
    cases, events = int(design.counts.sum()), int(design.counts @ design.y)
    weights = design.outcome.weights
    return t(
        "factors.case_summary" if weights else "factors.row_summary",
        rows=len(design.y),
        total=design.table_rows,
        cases=cases,
        events=events,
        share=format_percent(events / cases),
        outcome=outcome(design, t),
    )


def outcome_summary(design: Design, t: Translator) -> str:
    """Every spelling that counts as yes, and as no."""

    def listed(levels: tuple[str, ...]) -> str:
        cells = [translated(cell, t) for level in levels for cell in design.outcome.column.written_as(level)]
        return t.join(cells if len(cells) <= _MOST_SPELLINGS else [*cells[:_MOST_SPELLINGS], "…"])

    return t("factors.outcome_summary", yes=listed(design.outcome.yes), no=listed(design.outcome.no))


def omissions(answer: Results, t: Translator) -> list[str]:
    """The rows and columns that were left out, unless one of the answer's decisions names them."""
    design = answer.design
    named = {name for each in answer.decisions if each.remedy for name in each.remedy.columns}
    return [
        *(t("factors.rows_lost", name=name, rows=rows) for name, rows in design.gaps.items()),
        *(
            say(Message("factors.left_out", name=name, reason=reason), t)
            for name, reason in design.left_out.items()
            if name not in named
        ),
    ]


def factor_verdicts(answer: Results, name: str, t: Translator) -> list[str]:
    """Whether the factor matters as a whole, and whether a number's effect is straight."""
    whole = answer.analysis.tests[name]
    verdicts = []
    if name not in answer.misleading:
        key = "factors.whole_clear" if whole.p < SIGNIFICANT else "factors.whole_unclear"
        verdicts.append(t(key, factor=name, p=p_is(whole.p)))
    if test := answer.straightness.get(name):
        shape = (
            "nonlinear"
            if name in answer.misleading
            else "maybe_nonlinear"
            if test.p < SIGNIFICANT
            else "straight"
        )
        verdicts.append(t(f"factors.shape_{shape}", p=p_is(test.p)))
    return verdicts


def interaction_verdict(found: Interaction, t: Translator) -> str:
    key = "factors.interaction_clear" if found.test.p < SIGNIFICANT else "factors.interaction_unclear"
    return t(key, first=found.first.name, second=found.second.name, p=p_is(found.test.p))


def calibration_verdict(analysis: Regression, t: Translator) -> str:
    if not (test := hosmer_lemeshow(risk_groups(analysis))):
        return t("factors.calibration_untested")
    key = "factors.calibration_poor" if test.p < SIGNIFICANT else "factors.calibration_good"
    return t(key, chi_square=test.chi_square, degrees=test.degrees, p=p_is(test.p))


def fit_measures(analysis: Regression, t: Translator) -> list[tuple[str, str, str]]:
    """Each measure's name, value and meaning."""
    fit = analysis.goodness
    verdict = "factors.test_passed" if fit.p < SIGNIFICANT else "factors.test_failed"
    return [
        (t("factors.test"), format_p(fit.p), t(verdict, chi_square=fit.chi_square, degrees=fit.degrees)),
        (t("factors.r2"), f"{fit.mcfadden:.3f}", t("factors.r2_means", nagelkerke=fit.nagelkerke)),
        (t("factors.aic"), f"{fit.aic:,.1f}", t("factors.aic_means")),
    ]


def _change_in_odds(effect: Effect, per_sd: bool, t: Translator) -> str:
    ratio = effect.odds_ratio(per_sd).value
    if 0.1 < ratio < 2:
        percent = np.format_float_positional(100 * abs(ratio - 1), 2, fractional=False, trim="-")
        return t(f"factors.percent_{effect.direction}", percent=percent)
    return t("factors.multiple", ratio=format_ratio(ratio))
