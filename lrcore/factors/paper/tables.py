"""A paper's tables and its equation, rounded for reading."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from lrcore.evaluation.metrics import Estimate
from lrcore.factors.analysis import Effect, Regression
from lrcore.factors.coding import Category
from lrcore.factors.design import Design
from lrcore.factors.labels import (
    condition,
    event,
    format_number,
    format_p,
    level_names,
    odds_of,
    ratio_with_interval,
    whole_outcome,
)
from lrcore.factors.model import Coefficient
from lrcore.factors.paper.baseline import Described, GroupTest, Summary
from lrcore.factors.paper.nomogram import Nomogram
from lrcore.factors.paper.performance import Predictions
from lrcore.factors.paper.validation import Bootstrap
from lrcore.factors.selection import Selection
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.reports.blocks import ABSENT, INDENT, Table
from lrcore.tables.column import NOT_GIVEN

_SYMBOLS = {
    "welch_t": "t",
    "welch_anova": "F",
    "mann_whitney": "Z",
    "kruskal_wallis": "H",
    "chi_square": "χ²",
    "fisher": "Fisher",
    "fisher_simulated": "Fisher (MC)",
}


def signed(number: float, decimals: int = 3) -> str:
    return f"{number:z,.{decimals}f}".replace("-", "−")


def with_interval(estimate: Estimate, scale: int = 1) -> str:
    """A share, or with a `scale` of 100 a percentage."""
    figures = (signed(scale * each, 3 if scale == 1 else 1) for each in vars(estimate).values())
    return "{} ({}–{})".format(*figures)


def baseline_table(design: Design, described: list[Described], t: Translator) -> Table:
    totals = [int(design.counts.sum()), *map(int, design.level_counts)]
    groups = zip([t("paper.all"), *level_names(design, t)], totals, strict=True)
    headings = [t("factors.paper_yes", outcome=name, cases=cases) for name, cases in groups]
    ways = dict.fromkeys(t(f"paper.shown_{each.shown_as}") for each in described)
    tests = dict.fromkeys(t(f"paper.test_{each.test.name}") for each in described if each.test)
    return Table(
        t("paper.baseline_caption", target=design.outcome.column.name),
        [t("factors.factor"), *headings, t("paper.statistic"), "p"],
        [row for each in described for row in _baseline_rows(each, totals, t)],
        t.sentences([t("paper.baseline_note", ways=t.join([*ways])), *tests]),
    )


def _baseline_rows(described: Described, totals: list[int], t: Translator) -> Iterator[list[str]]:
    def shares(name: str, counts: list[int]) -> list[str]:
        cells = (
            f"{count:,} ({100 * count / total:.1f})" for count, total in zip(counts, totals, strict=True)
        )
        return [INDENT + translated(name, t), *cells, "", ""]

    test = _test_cells(described.test)
    if not (summaries := described.summaries):
        yield [described.factor, *[""] * len(totals), *test]
        yield from (shares(level, counts) for level, counts in described.counts.items())
        return
    decimals = _decimals([each for each in summaries if each], described.shown_as)
    yield [
        described.factor,
        *(_summary_cell(each, described.shown_as, decimals) for each in summaries),
        *test,
    ]
    if any(
        gaps := [total - (each.cases if each else 0) for total, each in zip(totals, summaries, strict=True)]
    ):
        yield shares(NOT_GIVEN, gaps)


def _decimals(summaries: list[Summary], shown_as: str) -> int:
    """Enough to show the spread, and for quartiles no more than they have."""
    size = _magnitude(summaries[0].q3 - summaries[0].q1 or summaries[0].sd or 1)
    most = max(0, min(2, 2 - size), 1 - size)
    quartiles = np.array([(each.q1, each.median, each.q3) for each in summaries])
    exact = (each for each in range(most) if np.allclose(quartiles.round(each), quartiles, 1e-12, 0))
    return next(exact, most) if shown_as == "median" else most


def _summary_cell(summary: Summary | None, shown_as: str, decimals: int) -> str:
    if not summary:
        return ABSENT
    if shown_as == "mean":
        return f"{signed(summary.mean, decimals)} ± {signed(summary.sd or 0, decimals)}"
    return "{} ({}, {})".format(
        *(signed(each, decimals).replace(",", "") for each in (summary.median, summary.q1, summary.q3))
    )


def _test_cells(test: GroupTest | None) -> list[str]:
    if not test:
        return [ABSENT, ABSENT]
    statistic = "" if test.statistic is None else f" = {signed(test.statistic, 2)}"
    return [_SYMBOLS[test.name] + statistic, format_p(test.p)]


def selection_table(selection: Selection, bootstrap: Bootstrap | None, t: Translator) -> Table:
    rows = []
    for number, step in enumerate(selection.steps, 1):
        if test := step.test:
            figures = [signed(test.chi_square), str(test.degrees), format_p(test.p)]
        else:
            figures = [format_number(step.penalty) if step.penalty else ABSENT]
        result = "kept" if step.kept else "removed_at" if selection.method == "backward" else "dropped"
        rows.append([step.factor, *figures, t(f"paper.{result}", step=number)])
        if bootstrap:
            rows[-1].append(f"{bootstrap.times_kept[step.factor] / len(bootstrap.optimisms):.0%}")
    own = [t("paper.entry_penalty")] if selection.method == "lasso" else ["χ²", t("paper.df"), "p"]
    return Table(
        t("paper.selection_caption"),
        [t("factors.factor"), *own, t("paper.result"), *[t("paper.times_kept")] * bool(bootstrap)],
        rows,
        t(f"paper.steps_{selection.method}"),
    )


def coefficient_table(analysis: Regression, per_sd: bool, t: Translator) -> Table:
    design, method, rows = analysis.design, analysis.model.method, []
    kind, constants = design.outcome.kind, analysis.intercepts
    for equation in design.outcome.equations:
        if kind == "unordered":
            rows.append([t("paper.equation_of", odds=odds_of(design, t, equation)), *[""] * 5])
        for name in design.places:
            rows += _factor_rows(analysis, name, equation, per_sd, t)
        if kind != "ordered":
            rows.append([t("paper.constant"), *_figures(constants[equation], 1), ABSENT])
    if kind == "ordered":
        for level, constant in zip(level_names(design, t)[1:], constants, strict=True):
            rows.append([t("paper.constant_from", level=level), *_figures(constant, 1), ABSENT])
    notes = [t(f"factors.method_{method}")]
    notes += [t("paper.profile_p")] * (method == "firth_profile")
    notes += [t("paper.thresholds_note")] * (kind == "ordered")
    return Table(
        t("paper.coefficients_caption", outcome=whole_outcome(design, t)),
        [t("factors.factor"), "β", "SE", "Wald χ²", "p", t("paper.ratio")],
        rows,
        t.sentences(notes),
    )


def _factor_rows(
    analysis: Regression, name: str, equation: int, per_sd: bool, t: Translator
) -> list[list[str]]:
    factor, rows = analysis.design.factor(name), []
    if isinstance(factor, Category):
        rows.append(
            [t("paper.with_reference", factor=name, reference=translated(factor.levels[0], t)), *[""] * 5]
        )
    for effect in analysis.effects_of(name, equation):
        step, level = effect.step(per_sd), effect.term.level
        own = t("factors.paper_number", factor=name, step=format_number(step))
        label = own if level is None else INDENT + translated(level, t)
        rows.append(
            [label, *_figures(effect.coefficient, step), ratio_with_interval(effect.odds_ratio(per_sd))]
        )
    return rows


def _figures(coefficient: Coefficient, step: float) -> list[str]:
    beta, error = coefficient.estimate.value * step, coefficient.error * step
    decimals = max(3, 1 - _magnitude(error))
    return [
        signed(beta, decimals),
        signed(error, decimals),
        signed(coefficient.wald),
        format_p(coefficient.p),
    ]


def equations(analysis: Regression, per_sd: bool, t: Translator) -> list[str]:
    """One for each set of odds ratios. An ordered outcome's constants follow its equation."""
    design, constants = analysis.design, [signed(each.estimate.value) for each in analysis.intercepts]
    sums = [
        "".join(
            _product(analysis, effect, per_sd, t) for effect in analysis.effects if effect.equation == each
        )
        for each in design.outcome.equations
    ]
    names = level_names(design, t)
    if design.outcome.kind == "binary":
        return [f"logit(P) = {constants[0]}{sums[0]}"]
    if design.outcome.kind == "ordered":
        listed = [f"α({name}) = {constant}" for name, constant in zip(names[1:], constants, strict=True)]
        return [f"logit P(Y ≥ k) = α(k){sums[0]}", ", ".join(listed)]
    return [
        f"ln[P({name}) / P({names[0]})] = {constant}{terms}"
        for name, constant, terms in zip(names[1:], constants, sums, strict=True)
    ]


def _product(analysis: Regression, effect: Effect, per_sd: bool, t: Translator) -> str:
    """With enough decimals that rounding moves no row's log-odds by more than 0.005."""
    term, step = effect.term, float(format_number(effect.step(per_sd)).replace(",", ""))
    beta, factor = effect.coefficient.estimate.value * step, analysis.design.factor(term.factor)
    if term.level is not None:
        name, largest = f"[{condition(term.factor, translated(term.level, t))}]", 1.0
    else:
        name = term.factor if step == 1 else f"({term.factor} / {format_number(step)})"
        largest = float(np.nanmax(np.abs(factor.values))) / step
    return f" {'−' if beta < 0 else '+'} {signed(abs(beta), max(3, 3 + _magnitude(largest)))} × {name}"


def performance_table(
    samples: Mapping[str, Predictions], bootstrap: Bootstrap, cutoff: float, t: Translator
) -> Table:
    rows = [
        [
            name,
            f"{each.cases:,}",
            with_interval(each.auc),
            with_interval(each.sensitivity(cutoff), 100),
            with_interval(each.specificity(cutoff), 100),
            signed(each.brier),
        ]
        for name, each in samples.items()
    ]
    rows.insert(1, [t("paper.sample_bootstrap"), rows[0][1], with_interval(bootstrap.auc), *[ABSENT] * 3])
    rates = [t("paper.with_percent", name=t(f"paper.{name}")) for name in ("sensitivity", "specificity")]
    return Table(
        t("paper.performance_caption"),
        [t("paper.sample"), "n", t("paper.auc"), *rates, "Brier"],
        rows,
        t("paper.performance_note", cutoff=cutoff),
    )


def points_table(nomogram: Nomogram, t: Translator) -> Table:
    """Every level, and both ends of a number's ruler."""
    rows = []
    for scale in nomogram.scales:
        pairs = list(zip(scale.values, scale.points, strict=True))
        numbers = [(f"{value:,.12g}", points) for value, points in pairs if not isinstance(value, str)]
        levels = [(translated(value, t), points) for value, points in pairs if isinstance(value, str)]
        for place, (value, points) in enumerate((*numbers[:1], *numbers[-1:], *levels)):
            rows.append(["" if place else scale.factor, value, signed(points, 1)])
    headings = [t("factors.factor"), t("paper.value"), t("paper.points")]
    has_numbers = any(not isinstance(scale.values[0], str) for scale in nomogram.scales)
    return Table(t("paper.points_caption"), headings, rows, t("paper.points_note") * has_numbers)


def cut_events(design: Design, t: Translator) -> list[str]:
    """Each level but the first, with all above it."""
    count = len(design.outcome.levels)
    return [event(design, range(level, count), t) for level in range(1, count)]


def _magnitude(number: float) -> int:
    return math.floor(math.log10(number)) if 0 < number < math.inf else 0
