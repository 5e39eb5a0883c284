"""How figures, levels and comparisons are written, in charts and in sentences alike."""

import math
from collections.abc import Sequence

import numpy as np

from lrcore.evaluation.metrics import Estimate
from lrcore.factors.coding import JOINED_BY, Category, Factor, Term
from lrcore.factors.design import Design
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.text.shortening import told_apart

_MENU_ROOM = 36


def format_number(number: float) -> str:
    return f"{number:,.0f}" if 100 <= abs(number) < 1e12 else f"{number:.3g}"


def format_ratio(ratio: float) -> str:
    """Close to 1, with enough digits to show on which side it lies."""
    if 0 < (distance := abs(ratio - 1)) < 0.1:
        return f"{ratio:.{min(1 - math.floor(math.log10(distance)), 9)}f}"
    return f"{ratio:,.0f}" if 100 <= ratio < 1e6 else f"{ratio:#.3g}"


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


def outcome(design: Design, t: Translator) -> str:
    return t("factors.outcome_is", target=design.outcome.column.name, positive=class_names(design, t)[1])


def class_names(design: Design, t: Translator) -> tuple[str, str]:
    yes, no = translated(JOINED_BY.join(design.outcome.yes), t), design.outcome.no
    return translated(no[0], t) if len(no) == 1 else t("factors.other_than", positive=yes), yes


def comparison(term: Term, step: float, t: Translator) -> str:
    """What an odds ratio compares: a step up in a number, or one level with another."""
    if term.level is None:
        return t("factors.step", step=format_number(step))
    return translated(t("factors.versus", level=term.level, reference=term.reference), t)


def value_name(factor: Factor, value: float, t: Translator) -> str:
    return translated(factor.levels[int(value)], t) if isinstance(factor, Category) else f"{value:,.6g}"


def menu_labels(names: Sequence[str]) -> dict[str, str]:
    """A menu or a chip would cut off the end of a long heading, and perhaps all that tells it apart."""
    return dict(zip(names, told_apart(names, _MENU_ROOM), strict=True))
