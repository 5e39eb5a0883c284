"""An answer as tables of text, rounded for reading."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from lrcore.evaluation.decisions import shown_probability
from lrcore.evaluation.metrics import Estimate
from lrcore.factors.analysis import Effect, Regression
from lrcore.factors.answer import Results
from lrcore.factors.coding import Category, Factor, Term, mean_and_spread
from lrcore.factors.design import Design
from lrcore.factors.interaction import Interaction
from lrcore.factors.labels import (
    comparison,
    event,
    format_number,
    format_p,
    format_percent,
    format_ratios,
    level_names,
    odds_of,
    outcome,
    ratio_with_interval,
    value_name,
)
from lrcore.factors.profiles import Tally, tallies
from lrcore.factors.report.sentences import interaction_verdict, parallel_verdict, say
from lrcore.factors.scoring import ScoredTable
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.messages import Message
from lrcore.reports.blocks import ABSENT, INDENT
from lrcore.tables.names import unused_name
from lrcore.tables.profile import Profile

_RANKED_COLUMNS = 7
_ROWS_AT_A_GLANCE = 500


def ratio_table(analysis: Regression, per_sd: bool, t: Translator) -> pd.DataFrame:
    def row(effect: Effect) -> dict[str, str]:
        value, low, high = format_ratios(effect.odds_ratio(per_sd))
        return {
            **outcome_cell(effect.term, t),
            "factor": effect.term.factor,
            "comparison": comparison(effect.term, effect.step(per_sd), t),
            "points": _points(analysis.points(effect, per_sd), t),
            ratio_heading(analysis): value,
            "interval": f"{low} – {high}",
            "p": format_p(effect.coefficient.p),
            "vif": f"{effect.vif:,.1f}",
        }

    equations = analysis.design.outcome.equations
    return headed([row(effect) for each in equations for effect in analysis.strongest_effects(each)], t)


def level_table(analysis: Regression, per_sd: bool, t: Translator) -> pd.DataFrame:
    """Each comparison in percentage points, for every level of the outcome. A row adds up to zero."""
    names = level_names(analysis.design, t)
    rows = [
        [
            effect.term.factor,
            comparison(effect.term, effect.step(per_sd), t),
            *(_points(analysis.points(effect, per_sd, [level]), t) for level in range(len(names))),
        ]
        for effect in analysis.strongest_effects(0)
    ]
    headings = [t("factors.factor"), t("factors.comparison")]
    return pd.DataFrame(rows, columns=[*headings, *(unused_name(name, headings) for name in names)])


def paper_table(answer: Results, per_sd: bool, t: Translator) -> pd.DataFrame:
    """Counts and rates for each level, with unadjusted beside adjusted odds ratios.

    An unordered outcome has a block of rows for each level but its reference. A factor that a selection
    dropped keeps its unadjusted figures.
    """
    design, rows = answer.candidates.design, []
    is_unordered = design.outcome.kind == "unordered"
    for equation in design.outcome.equations:
        cases = int(design.counts @ design.has(equation))
        own = t("factors.paper_yes", outcome=outcome(design, t, equation)[1:-1], cases=cases)
        if is_unordered:
            rows.append(
                [t("factors.paper_yes", outcome=odds_of(design, t, equation), cases=cases), *[""] * 6]
            )
        rows += [row for factor in design.factors for row in _paper_rows(answer, factor, equation, per_sd, t)]
    headings = [
        t("factors.factor"),
        t("factors.paper_all", cases=int(design.counts.sum())),
        t("factor_outcomes.with_level") if is_unordered else own,
        *(t(f"factors.paper_{name}") for name in ("unadjusted", "unadjusted_p", "adjusted", "adjusted_p")),
    ]
    return pd.DataFrame(rows, columns=headings)


def paper_note(answer: Results, t: Translator, interaction: Interaction | None = None) -> str:
    """With every reason why an odds ratio may mislead, since the table travels without the page."""
    analysis, kind = answer.analysis, answer.design.outcome.kind
    notes = [t("factors.paper_note")]
    if kind != "binary":
        notes.append(t(f"factor_outcomes.model_{kind}", reference=level_names(answer.design, t)[0]))
    notes.append(t(f"factors.method_{analysis.model.method}"))
    if any(method != "plain" for _, method in answer.candidates.unadjusted.values()):
        notes.append(t("factors.paper_firth"))
    if answer.selection:
        notes.append(t("paper.dropped_note" if answer.selection.dropped else "paper.flatters"))
    if answer.parallel_lines:
        notes.append(parallel_verdict(answer.parallel_lines, t))
    if answer.misleading:
        notes.append(say(Message("factor_advice.nonlinear", factors=answer.misleading), t))
    if interaction and interaction.other_than(interaction.first.name):
        notes.append(interaction_verdict(interaction, t))
    return t.sentences(notes)


def interaction_table(found: Interaction, analysis: Regression, per_sd: bool, t: Translator) -> pd.DataFrame:
    """The first factor's odds ratios at each value of the second."""
    steps = {effect.term: effect.step(per_sd) for effect in analysis.effects_of(found.first.name)}
    rows = [
        {
            **outcome_cell(term, t),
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
        t("factor_predict.rank"): np.where(np.isnan(probabilities), np.nan, np.arange(1, len(order) + 1)),
        t("factor_predict.probability", outcome=outcome(design, t, scored.equation)): probabilities,
        t("factor_predict.note"): [
            " ".join(say(note, t) for note in scored.notes.get(row, ())) for row in order.tolist()
        ],
    }
    if design.outcome.kind != "binary":
        by_level, names = scored.by_level[order], np.array(level_names(design, t))
        likeliest = np.where(np.isnan(probabilities), "", names[by_level.argmax(axis=1)])
        added[t("factor_outcomes.likeliest")] = likeliest
        for level, chances in enumerate(by_level.T):
            added[t("factor_predict.probability", outcome=event(design, [level], t))] = chances
    ours = pd.DataFrame({unused_name(name, frame.columns): cells for name, cells in added.items()})
    return pd.concat([ours, frame.iloc[order].reset_index(drop=True)], axis="columns")


def readable(ranked: pd.DataFrame) -> pd.DataFrame:
    """A ranked table's probabilities as text. Its own cells are text already."""
    chances = ranked.select_dtypes(float).columns[1:]
    return ranked.assign(
        **{name: ranked[name].map(shown_probability, na_action="ignore") for name in chances}
    )


def likeliest(scored: ScoredTable, design: Design, t: Translator, most: int) -> pd.DataFrame:
    """The top of the ranking, narrow enough to print. The columns that say who a row is come first."""
    top, frame = readable(ranked_table(scored, design, t, most)), scored.table.frame
    columns = Profile(replace(scored.table, frame=frame.head(_ROWS_AT_A_GLANCE), origins=None))

    def order(name: str) -> tuple[bool, ...]:
        is_factor = name in design.places
        return is_factor or columns[name].type != "identifier", is_factor or not frame[name].head(
            most
        ).is_unique

    ours = top.columns[: 3 if design.outcome.kind == "binary" else 4]
    top = top.loc[top[ours[0]].notna(), [*ours, *sorted(frame.columns, key=order)][:_RANKED_COLUMNS]]
    return top.astype({ours[0]: int})


def likeliest_caption(scored: ScoredTable, most: int, t: Translator) -> str:
    shown = min(most, int((~np.isnan(scored.probabilities)).sum()))
    return t("factor_predict.top", shown=shown, rows=len(scored.probabilities), name=scored.table.name)


def outcome_cell(term: Term, t: Translator) -> dict[str, str]:
    return {} if term.outcome_level is None else {"outcome_level": translated(term.outcome_level, t)}


def ratio_heading(analysis: Regression) -> str:
    return "odds_ratio" if analysis.model.method == "plain" else "firth_ratio"


def headed(rows: Sequence[Mapping[str, object]], t: Translator) -> pd.DataFrame:
    return pd.DataFrame(rows).rename(columns=lambda heading: t(f"factors.{heading}"))


def _points(points: Estimate, t: Translator) -> str:
    return t("factors.points_range", **{name: format_percent(each) for name, each in vars(points).items()})


def _paper_rows(
    answer: Results, factor: Factor, equation: int, per_sd: bool, t: Translator
) -> Iterator[list[str]]:
    analysis, final = answer.candidates, answer.analysis
    design, effects = analysis.design, analysis.effects_of(factor.name, equation)
    is_kept = factor.name in final.tests
    adjusted = {each.term: each for each in final.effects_of(factor.name, equation)} if is_kept else {}
    events = design.has(equation)

    def ratios(effect: Effect) -> list[str]:
        alone, method = analysis.unadjusted[effect.term]
        own = adjusted.get(effect.term)
        return [
            ratio_with_interval(alone.odds_ratio(effect.step(per_sd))) + "†" * (method != "plain"),
            format_p(alone.p),
            ratio_with_interval(own.odds_ratio(per_sd)) if own else ABSENT,
            format_p(own.coefficient.p) if own else "",
        ]

    def counts(tally: Tally) -> list[str]:
        return [f"{tally.cases:,}", f"{tally.events:,} ({tally.rate.value:.1%})"]

    if isinstance(factor, Category):
        tests = (analysis.unadjusted_tests[factor.name], final.tests.get(factor.name))
        is_joint = len(analysis.effects_of(factor.name)) > 1
        alone, together = (format_p(test.p) if test and is_joint else "" for test in tests)
        yield [factor.name, "", "", "", alone, "", together]
        reference = t("factors.paper_reference")
        results = [[reference, "", reference if is_kept else ABSENT, ""], *map(ratios, effects)]
        for level, tally, result in zip(
            factor.levels, tallies(design, factor, design.outcome.events[equation]), results, strict=True
        ):
            yield [INDENT + translated(level, t), *counts(tally), *result]
        return
    given = ~np.isnan(factor.values)
    name = t("factors.paper_number", factor=factor.name, step=format_number(effects[0].step(per_sd)))
    means = [
        _mean_and_spread(factor.values[rows], design.counts[rows], factor.spread)
        for rows in (given, given & events)
    ]
    yield [name, *means, *ratios(effects[0])]
    for effect in effects[1:]:
        gaps = Tally(np.nan, int(design.counts @ ~given), int(design.counts @ (~given & events)))
        yield [INDENT + comparison(effect.term, 1, t), *counts(gaps), *ratios(effect)]


def _mean_and_spread(values: np.ndarray, counts: np.ndarray, scale: float) -> str:
    """With the decimals that give `scale` three digits."""
    if counts.sum() < 2:
        return ""
    mean, spread = mean_and_spread(values, counts)
    decimals = max(0, 2 - int(np.floor(np.log10(scale))))
    return f"{mean:z,.{decimals}f} ± {spread:,.{decimals}f}".replace("-", "−")
