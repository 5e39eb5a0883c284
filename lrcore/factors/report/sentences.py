"""An answer in words."""

import numpy as np

from lrcore.factors.advice import Remedy, untested
from lrcore.factors.analysis import SIGNIFICANT, Effect, Regression
from lrcore.factors.answer import Results
from lrcore.factors.checks import ParallelLines, hosmer_lemeshow
from lrcore.factors.design import Design
from lrcore.factors.interaction import Interaction
from lrcore.factors.labels import (
    VAST,
    format_number,
    format_p,
    format_percent,
    format_ratio,
    level_names,
    odds_of,
    outcome,
    p_is,
    whole_outcome,
)
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.messages import Message

_MOST_SPELLINGS = 8


def say(message: Message, t: Translator) -> str:
    return translated(t.message(message), t)


def remedy_label(remedy: Remedy, t: Translator) -> str:
    return t(f"factor_advice.remedy_{remedy.kind}")


def findings(
    answer: Results, per_sd: bool, t: Translator, interaction: Interaction | None = None
) -> list[str]:
    """A factor that no single figure describes is said to be so once."""
    said = []
    for name in answer.analysis.strongest_first:
        effects, whole = answer.analysis.effects_of(name), answer.analysis.tests[name]
        # Two levels of the outcome can differ from each other, although neither does from the reference.
        is_hidden = whole.p < SIGNIFICANT and all(each.direction == "unclear" for each in effects)
        if is_hidden and answer.design.outcome.kind == "unordered":
            said.append(t("factor_outcomes.only_as_a_whole", factor=name, p=p_is(whole.p)))
        said += [sentence(effect, answer, per_sd, t, interaction) for effect in effects]
    return list(dict.fromkeys(said))


def varying(answer: Results, interaction: Interaction | None) -> list[str]:
    """The factors whose link is real, although it may vanish on average."""
    return [
        name
        for name in answer.design.places
        if name in (*answer.misleading, *answer.not_parallel)
        or (interaction and interaction.other_than(name))
    ]


def sentence(
    effect: Effect, answer: Results, per_sd: bool, t: Translator, interaction: Interaction | None = None
) -> str:
    term, design = effect.term, answer.design
    kind = "number" if term.level is None else "level"
    names = {
        "factor": term.factor,
        "level": translated(term.level, t),
        "reference": translated(term.reference, t),
        "outcome": outcome(design, t, effect.equation),
        "choice": odds_of(design, t, effect.equation),
    }
    other = interaction and interaction.other_than(term.factor)
    if kind == "number" and term.factor in answer.misleading:
        return t("factors.not_straight", factor=term.factor, outcome=whole_outcome(design, t))
    if effect.direction == "unclear":
        if other:
            return t("factors.depends", factor=term.factor, outcome=whole_outcome(design, t), other=other)
        if term.factor in answer.not_parallel:
            return t("factor_outcomes.uneven", factor=term.factor, outcome=whole_outcome(design, t))
        area = "factors" if design.outcome.kind == "binary" else "factor_outcomes"
        return t(f"{area}.unclear_{kind}", **names)
    subject = t(f"factors.subject_{kind}", step=format_number(effect.step(per_sd)), **names)
    said = _association(effect, answer.analysis, per_sd, names | {"subject": subject}, t)
    if other:
        return t("factors.on_average_over", sentence=said, other=other)
    return (
        t("factors.on_average", sentence=said)
        if kind == "number" and term.factor in answer.nonlinear
        else said
    )


def _association(
    effect: Effect, analysis: Regression, per_sd: bool, names: dict[str, str], t: Translator
) -> str:
    """Percentage points come first where they can, because few readers think in odds."""
    points, odds = analysis.points(effect, per_sd), _change_in_odds(effect, per_sd, t)
    # In a small group the interval for points, which is the rougher of the two, can reach past zero.
    is_clear = points.low * points.high > 0
    low, high = sorted((abs(points.low), abs(points.high)))
    interval = t("factors.points_interval", low=format_percent(low), high=format_percent(high))
    figures = {"points": format_percent(abs(points.value)), "interval": interval if is_clear else ""}
    if analysis.design.outcome.kind != "unordered":
        return t(f"factors.association_{effect.direction}", odds=odds, **figures, **names)
    # A level can gain on the reference and still lose to a third, so its chance has a direction of its own.
    way = ("higher" if points.value > 0 else "lower") if is_clear else "unclear"
    return t(
        "factor_outcomes.association",
        odds=odds,
        points=t(f"factor_outcomes.points_{way}", **figures),
        **names,
    )


def how_to_read(design: Design, t: Translator) -> str:
    kind = design.outcome.kind
    return t("factors.how_to_read" if kind == "binary" else f"factor_outcomes.how_to_read_{kind}")


def curve_means(design: Design, t: Translator) -> str:
    return t("factors.curve_means" if design.outcome.kind == "binary" else "factor_outcomes.curve_means")


def row_summary(design: Design, t: Translator) -> str:
    counts, weights = design.level_counts, design.outcome.weights
    sizes = {"rows": len(design.y), "total": design.table_rows, "cases": int(counts.sum())}
    shares = [format_percent(share) for share in counts / counts.sum()]
    if design.outcome.kind == "binary":
        key = "factors.case_summary" if weights else "factors.row_summary"
        return t(key, events=int(counts[1]), share=shares[1], outcome=outcome(design, t), **sizes)
    pairs = zip(level_names(design, t), shares, strict=True)
    listed = t.join([t("factor_outcomes.share", level=level, share=share) for level, share in pairs])
    return t("factor_outcomes.cases" if weights else "factor_outcomes.rows", shares=listed, **sizes)


def outcome_summary(design: Design, t: Translator) -> str:
    """The order or the reference, or else every spelling that counts as yes, and as no."""
    names = level_names(design, t)
    if design.outcome.kind == "ordered":
        return t("factor_outcomes.summary_ordered", levels=" < ".join(names))
    if design.outcome.kind == "unordered":
        return t("factor_outcomes.summary_unordered", levels=t.join(names[1:]), reference=names[0])

    def listed(levels: tuple[str, ...]) -> str:
        cells = [translated(cell, t) for level in levels for cell in design.outcome.column.written_as(level)]
        return t.join(cells if len(cells) <= _MOST_SPELLINGS else [*cells[:_MOST_SPELLINGS], "…"])

    no, yes = map(listed, design.outcome.values)
    return t("factors.outcome_summary", yes=yes, no=no)


def omissions(answer: Results, t: Translator) -> list[str]:
    """The rows and columns that were left out, unless one of the answer's decisions names them."""
    design = answer.design
    named = {name for each in answer.decisions if each.remedy for name in each.remedy.columns}
    surplus = untested(design)
    return [
        *(t("factor_advice.rows_lost", name=name, rows=rows) for name, rows in design.gaps.items()),
        *(
            say(Message("factor_advice.left_out", name=name, reason=reason), t)
            for name, reason in design.left_out.items()
            if name not in named and reason.code != "factor_advice.no_room"
        ),
        *[say(Message("factor_advice.untested", columns=surplus), t)] * bool(surplus),
    ]


def factor_verdicts(
    answer: Results, name: str, t: Translator, interaction: Interaction | None = None
) -> list[str]:
    """Whether the factor matters as a whole, and whether a number's effect is straight."""
    whole = answer.analysis.tests[name]
    verdicts = []
    if other := interaction and interaction.other_than(name):
        verdicts.append(t("factors.whole_depends", factor=name, other=other))
    elif name in answer.not_parallel and whole.p >= SIGNIFICANT:
        verdicts.append(t("factor_outcomes.whole_uneven", factor=name))
    elif name not in answer.misleading:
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


def parallel_verdict(lines: ParallelLines, t: Translator) -> str:
    test = lines.whole
    key = "factor_outcomes.parallel_failed" if test.p < SIGNIFICANT else "factor_outcomes.parallel_passed"
    return t(key, chi_square=test.chi_square, degrees=test.degrees, p=p_is(test.p))


def fit_verdicts(answer: Results, t: Translator) -> list[str]:
    """The test of fit that belongs to the kind of outcome, if there is one."""
    if answer.design.outcome.kind == "binary":
        return [calibration_verdict(answer.analysis, t)]
    return [parallel_verdict(answer.parallel_lines, t)] if answer.parallel_lines else []


def calibration_verdict(analysis: Regression, t: Translator) -> str:
    if not (test := hosmer_lemeshow(analysis)):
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
    if not 1 / VAST <= ratio <= VAST:
        return t(f"factors.vastly_{effect.direction}")
    if ratio < 0.01:
        return t("factors.fraction", ratio=format_number(1 / ratio))
    return t("factors.multiple", ratio=format_ratio(ratio))
