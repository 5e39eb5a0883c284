"""An answer as tables of text, rounded for reading."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from lrcore.evaluation.decisions import shown_probability
from lrcore.factors.analysis import Effect, Regression
from lrcore.factors.coding import Category, Factor, mean_and_spread
from lrcore.factors.design import Design
from lrcore.factors.interaction import Interaction
from lrcore.factors.labels import (
    class_names,
    comparison,
    format_number,
    format_p,
    format_percent,
    format_ratios,
    outcome,
    ratio_with_interval,
    value_name,
)
from lrcore.factors.profiles import Tally, tallies
from lrcore.factors.report.sentences import say
from lrcore.factors.scoring import ScoredTable
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.tables.names import unused_name

INDENT = "\u2003"
_RANKED_COLUMNS = 7


def ratio_table(analysis: Regression, per_sd: bool, t: Translator) -> pd.DataFrame:
    def row(effect: Effect) -> dict[str, str]:
        value, low, high = format_ratios(effect.odds_ratio(per_sd))
        points = analysis.points(effect, per_sd)
        return {
            "factor": effect.term.factor,
            "comparison": comparison(effect.term, effect.step(per_sd), t),
            "points": t(
                "factors.points_range", **{name: format_percent(each) for name, each in vars(points).items()}
            ),
            ratio_heading(analysis): value,
            "interval": f"{low} – {high}",
            "p": format_p(effect.coefficient.p),
            "vif": f"{effect.vif:,.1f}",
        }

    return headed(
        [row(effect) for name in analysis.strongest_first for effect in analysis.effects_of(name)], t
    )


def paper_table(analysis: Regression, per_sd: bool, t: Translator) -> pd.DataFrame:
    """Counts and rates for each level, with unadjusted beside adjusted odds ratios."""
    design = analysis.design
    headings = [
        t("factors.factor"),
        t("factors.paper_all", cases=int(design.counts.sum())),
        t("factors.paper_yes", outcome=_yes_heading(design, t), cases=int(design.counts @ design.y)),
        *(t(f"factors.paper_{name}") for name in ("unadjusted", "unadjusted_p", "adjusted", "adjusted_p")),
    ]
    rows = [row for factor in design.factors for row in _paper_rows(analysis, factor, per_sd, t)]
    return pd.DataFrame(rows, columns=headings)


def paper_note(analysis: Regression, t: Translator) -> str:
    is_marked = any(method != "plain" for _, method in analysis.unadjusted.values())
    notes = ("paper_note", f"method_{analysis.model.method}", *["paper_firth"] * is_marked)
    return " ".join(t(f"factors.{note}") for note in notes)


def interaction_table(found: Interaction, analysis: Regression, per_sd: bool, t: Translator) -> pd.DataFrame:
    """The first factor's odds ratios at each value of the second."""
    steps = {effect.term: effect.step(per_sd) for effect in analysis.effects_of(found.first.name)}
    rows = [
        {
            "where": f"{found.second.name} = {value_name(found.second, stratum.value, t)}",
            "comparison": f"{term.factor} {comparison(term, steps[term], t)}",
            "paper_adjusted": ratio_with_interval(coefficient.odds_ratio(steps[term])),
            "p": format_p(coefficient.p),
        }
        for stratum in found.strata
        for term, coefficient in stratum.coefficients.items()
    ]
    return headed(rows, t)


def ranked_table(scored: ScoredTable, design: Design, t: Translator, most: int | None = None) -> pd.DataFrame:
    """The rank, probability and notes, before the table's own columns. Probabilities are not rounded."""
    order, frame = scored.likeliest_first[:most], scored.table.frame
    probabilities = scored.probabilities[order]
    added = {
        t("factors.rank"): np.where(np.isnan(probabilities), np.nan, np.arange(1, len(order) + 1)),
        t("factors.probability", outcome=outcome(design, t)): probabilities,
        t("factors.note"): [
            " ".join(say(note, t) for note in scored.notes.get(row, ())) for row in order.tolist()
        ],
    }
    ours = pd.DataFrame({unused_name(name, frame.columns): cells for name, cells in added.items()})
    return pd.concat([ours, frame.iloc[order].reset_index(drop=True)], axis="columns")


def likeliest(scored: ScoredTable, design: Design, t: Translator, most: int) -> pd.DataFrame:
    """The top of the ranking, narrow enough to print."""
    top = ranked_table(scored, design, t, most).iloc[:, :_RANKED_COLUMNS]
    rank, probability = top.columns[:2]
    top = top[top[rank].notna()]
    return top.assign(**{rank: top[rank].astype(int), probability: top[probability].map(shown_probability)})


def ratio_heading(analysis: Regression) -> str:
    return "odds_ratio" if analysis.model.method == "plain" else "firth_ratio"


def headed(rows: Sequence[Mapping[str, object]], t: Translator) -> pd.DataFrame:
    return pd.DataFrame(rows).rename(columns=lambda heading: t(f"factors.{heading}"))


def _yes_heading(design: Design, t: Translator) -> str:
    return f"{design.outcome.column.name} = {class_names(design, t)[1]}"


def _paper_rows(analysis: Regression, factor: Factor, per_sd: bool, t: Translator) -> Iterator[list[str]]:
    design, effects = analysis.design, analysis.effects_of(factor.name)

    def ratios(effect: Effect) -> list[str]:
        alone, method = analysis.unadjusted[effect.term]
        return [
            ratio_with_interval(alone.odds_ratio(effect.step(per_sd))) + "†" * (method != "plain"),
            format_p(alone.p),
            ratio_with_interval(effect.odds_ratio(per_sd)),
            format_p(effect.coefficient.p),
        ]

    def counts(tally: Tally) -> list[str]:
        return [f"{tally.cases:,}", f"{tally.events:,} ({tally.rate.value:.1%})"]

    if isinstance(factor, Category):
        yield [factor.name, *[""] * 5, format_p(analysis.tests[factor.name].p) if len(effects) > 1 else ""]
        results = [[t("factors.paper_reference"), ""] * 2, *map(ratios, effects)]
        for level, tally, result in zip(factor.levels, tallies(design, factor), results, strict=True):
            yield [INDENT + translated(level, t), *counts(tally), *result]
        return
    given = ~np.isnan(factor.values)
    name = t("factors.paper_number", factor=factor.name, step=format_number(effects[0].step(per_sd)))
    means = [_mean_and_spread(factor.values[rows], design.counts[rows]) for rows in (given, given & design.y)]
    yield [name, *means, *ratios(effects[0])]
    for effect in effects[1:]:
        gaps = Tally(np.nan, int(design.counts @ ~given), int(design.counts @ (~given & design.y)))
        yield [INDENT + comparison(effect.term, 1, t), *counts(gaps), *ratios(effect)]


def _mean_and_spread(values: np.ndarray, counts: np.ndarray) -> str:
    if counts.sum() < 2:
        return ""
    return " ± ".join(map(format_number, mean_and_spread(values, counts)))
