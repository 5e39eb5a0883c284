"""How figures, levels and comparisons are written, in charts and in sentences alike."""

import math
import re
from collections.abc import Sequence

import numpy as np

from lrcore.evaluation.metrics import Estimate
from lrcore.factors.coding import Category, Factor, Term
from lrcore.factors.design import Design
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.text.shortening import told_apart

VAST = 1_000_000  # beyond this, an odds ratio's digits mean nothing
_MENU_ROOM = 36


def format_number(number: float) -> str:
    if 1e-9 <= abs(number) < 1e-3:
        return np.format_float_positional(number, 3, fractional=False)
    return f"{number:,.0f}" if 100 <= abs(number) < 1e12 else f"{number:.3g}"


def format_ratio(ratio: float) -> str:
    """Close to 1, with enough digits to show on which side it lies."""
    if 0 < (distance := abs(ratio - 1)) < 0.1:
        return f"{ratio:.{min(1 - math.floor(math.log10(distance)), 9)}f}"
    if not 1 / VAST <= ratio <= VAST:
        return f"> {VAST:,}" if ratio > 1 else f"< {1 / VAST:f}"
    return f"{ratio:#.3g}" if 1e-3 <= ratio < 99.95 else format_number(round(ratio) if ratio > 1 else ratio)


def format_ratios(ratio: Estimate) -> list[str]:
    """A ratio and its limits, to the same decimals. An interval that excludes 1 is not rounded to 1."""
    decimals = int(np.clip(1 - math.floor(math.log10(max(ratio.high - ratio.low, 1e-9))), 2, 9))
    is_clear = not ratio.low <= 1 <= ratio.high
    return [
        format_ratio(each)
        if not 0.1 <= each < 10 or (is_clear and round(each, decimals) == 1)
        else f"{each:.{decimals}f}"
        for each in (ratio.value, ratio.low, ratio.high)
    ]


def ratio_with_interval(ratio: Estimate) -> str:
    return "{} ({}–{})".format(*format_ratios(ratio))


def format_percent(share: float) -> str:
    """Without the sign for per cent: one decimal, or two significant digits where that is too few."""
    size = abs(share) * 100
    decimals = 1 if size >= 1 or size < 1e-12 else 1 - math.floor(math.log10(size))
    return f"{share * 100:.{decimals}f}".replace("-", "−")


def format_p(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def p_is(p: float) -> str:
    return f"p {format_p(p)}" if p < 0.001 else f"p = {format_p(p)}"


def outcome(design: Design, t: Translator, equation: int = 0) -> str:
    """The event whose chance is given beside an equation's odds ratios."""
    return event(design, design.outcome.events[equation], t)


def event(design: Design, levels: Sequence[int], t: Translator) -> str:
    """One level, or one and all above it."""
    name = level_names(design, t)[levels[0]]
    value = t("factor_outcomes.or_higher", level=name) if len(levels) > 1 else name
    return t("factors.outcome_is", target=design.outcome.column.name, positive=value)


def condition(name: str, level: str) -> str:
    """A level such as `< 110` brings its own sign."""
    return f"{name} {level}" if re.match(r"(?:[<>]=?|[≤≥＜＞]) ?-?\d", level) else f"{name} = {level}"


def odds_of(design: Design, t: Translator, equation: int = 0) -> str:
    """What an equation's odds are the odds of."""
    if design.outcome.kind == "ordered":
        return t("factor_outcomes.a_higher", target=design.outcome.column.name)
    if design.outcome.kind == "binary":
        return outcome(design, t)
    names = level_names(design, t)
    return t("factor_outcomes.rather_than", level=names[equation + 1], reference=names[0])


def whole_outcome(design: Design, t: Translator) -> str:
    is_binary = design.outcome.kind == "binary"
    return outcome(design, t) if is_binary else t("factor_outcomes.target", target=design.outcome.column.name)


def level_names(design: Design, t: Translator) -> list[str]:
    names = [translated(level, t) for level in design.outcome.levels]
    return (
        names
        if len(design.outcome.values[0]) == 1
        else [t("factors.other_than", positive=names[1]), names[1]]
    )


def comparison(term: Term, step: float, t: Translator) -> str:
    """What an odds ratio compares: a step up in a number, or one level with another."""
    if term.level is None:
        return t("factors.step", step=format_number(step))
    return translated(t("factors.versus", level=term.level, reference=term.reference), t)


def value_name(factor: Factor, value: float, t: Translator) -> str:
    return translated(factor.levels[int(value)], t) if isinstance(factor, Category) else f"{value:,.6g}"


def named(name: str) -> str:
    """A heading such as `1、您的性别：` needs quotation marks, or it runs into the sentence."""
    return name if re.fullmatch(r"[^\W\d][\w ()（）%/-]*", name) else f"“{name}”"


def listed(names: Sequence[str], t: Translator) -> str:
    return t.join([named(name) for name in names])


def menu_labels(names: Sequence[str]) -> dict[str, str]:
    """A menu or a chip would cut off the end of a long heading, and perhaps all that tells it apart."""
    return dict(zip(names, told_apart(names, _MENU_ROOM), strict=True))
