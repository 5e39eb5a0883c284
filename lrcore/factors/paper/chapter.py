"""The results chapter. The page, the report, the workbook and the Word file all show these sections."""

from collections.abc import Callable, Iterator

import pandas as pd

from lrcore.factors.analysis import SIGNIFICANT, Effect
from lrcore.factors.charts.curves import interaction_figure
from lrcore.factors.charts.paper import nomogram_figure
from lrcore.factors.charts.rows import forest_figure
from lrcore.factors.checks import hosmer_lemeshow
from lrcore.factors.coding import Category, Number
from lrcore.factors.labels import (
    format_number,
    format_ratios,
    level_names,
    listed,
    named,
    odds_of,
    p_is,
    whole_outcome,
)
from lrcore.factors.paper import tables
from lrcore.factors.paper.judging import validation_blocks
from lrcore.factors.paper.methods import methods
from lrcore.factors.paper.nomogram import nomogram
from lrcore.factors.paper.validation import Validation
from lrcore.factors.report import sentences
from lrcore.factors.report.contents import Contents
from lrcore.factors.report.tables import interaction_table, paper_note, paper_table
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.reports.blocks import Block, Figure, Paragraph, Section, Table

Blocks = Iterator[Block]
# The report and the workbook tell the chapter's other sections at greater length.
BEYOND_THE_RATIOS = ("baseline", "selection", "coefficients", "validation", "nomogram", "methods")
_MOST_IN_A_FOREST = 40  # More would be too small to read on one page.


def chapter(contents: Contents, t: Translator, *names: str) -> list[Section]:
    """The named sections, or all. One that has nothing to say of this model is left out."""
    sections = (
        Section(t(f"paper.section_{name}"), list(SECTIONS[name](contents, t))) for name in names or SECTIONS
    )
    return [section for section in sections if section.blocks]


def _methods(contents: Contents, t: Translator) -> Blocks:
    return map(Paragraph, methods(contents, t))


def _baseline(contents: Contents, t: Translator) -> Blocks:
    design, described = contents.answer.candidates.design, contents.baseline
    shares = [
        t("paper.level_share", level=level, cases=int(cases), share=cases / design.counts.sum())
        for level, cases in zip(level_names(design, t), design.level_counts, strict=True)
    ]
    said = [
        t(
            "paper.cases",
            cases=int(design.counts.sum()),
            target=design.outcome.column.name,
            shares=t.join(shares),
        )
    ]
    for key, is_clear in (("paper.groups_differ", True), ("paper.groups_alike", False)):
        if names := [
            each.factor for each in described if each.test and (each.test.p < SIGNIFICANT) == is_clear
        ]:
            said.append(t(key, factors=listed(names, t)))
    yield Paragraph(t.sentences(said))
    yield tables.baseline_table(design, described, t)


def _selection(contents: Contents, t: Translator) -> Blocks:
    if selection := contents.answer.selection:
        said = [
            t(
                "paper.selected",
                count=len(selection.kept),
                of=len(selection.steps),
                factors=listed(selection.kept, t),
            )
        ]
        if selection.penalty:
            said.append(t("paper.chosen_penalty", penalty=format_number(selection.penalty)))
        yield Paragraph(t.sentences([*said, t("paper.flatters")]))
        bootstrap = contents.validation.bootstrap if isinstance(contents.validation, Validation) else None
        yield tables.selection_table(selection, bootstrap, t)


def _ratios(contents: Contents, t: Translator) -> Blocks:
    answer, analysis, design = contents.answer, contents.answer.analysis, contents.answer.design
    between = contents.interaction
    varying = sentences.varying(answer, between)
    said = [t("paper.adjusted" if len(design.factors) > 1 else "paper.one_factor")]
    for equation in design.outcome.equations:
        effects = [each for each in analysis.strongest_effects(equation) if each.term.factor not in varying]
        for way in ("higher", "lower"):
            if found := [_effect(each, contents.per_sd, t) for each in effects if each.direction == way]:
                odds = odds_of(design, t, equation)
                said.append(t(f"paper.odds_{way}", odds=odds, effects=t("paper.semicolon").join(found)))
    silent = [
        name
        for name in design.places
        if name not in varying and all(each.direction == "unclear" for each in analysis.effects_of(name))
    ]
    for key, names in (
        ("paper.only_as_whole", [name for name in silent if analysis.tests[name].p < SIGNIFICANT]),
        ("paper.not_significant", [name for name in silent if analysis.tests[name].p >= SIGNIFICANT]),
        ("paper.not_linear", answer.misleading),
        ("paper.not_parallel", answer.not_parallel),
        ("paper.interacting", [name for name in varying if between and between.other_than(name)]),
    ):
        said += [t(key, factors=listed(names, t))] * bool(names)
    yield Paragraph(t.sentences(said))
    frame = paper_table(answer, contents.per_sd, t)
    caption = t("paper.ratios_caption", outcome=whole_outcome(design, t))
    yield _table(caption, frame, paper_note(answer, t, between))
    for equation in design.outcome.equations if len(design.terms) <= _MOST_IN_A_FOREST else ():
        figure = forest_figure(analysis, contents.per_sd, t, equation, varying)
        yield Figure(t("paper.forest_caption", odds=odds_of(design, t, equation)), figure)
    if between:
        yield Paragraph(
            t.sentences([sentences.interaction_verdict(between, t), t("paper.interaction_model")])
        )
        caption = t("paper.interaction_caption", first=between.first.name, second=between.second.name)
        yield _table(caption, interaction_table(between, analysis, contents.per_sd, t))
        yield Figure(caption, interaction_figure(between, design, t))


def _effect(effect: Effect, per_sd: bool, t: Translator) -> str:
    term, (ratio, low, high) = effect.term, format_ratios(effect.odds_ratio(per_sd))
    figures = t("paper.figures", ratio=ratio, low=low, high=high, p=p_is(effect.coefficient.p))
    if term.level is None:
        return t(
            "paper.effect_number",
            factor=named(term.factor),
            step=format_number(effect.step(per_sd)),
            figures=figures,
        )
    levels = {"level": translated(term.level, t), "reference": translated(term.reference, t)}
    return t("paper.effect_level", factor=named(term.factor), figures=figures, **levels)


def _coefficients(contents: Contents, t: Translator) -> Blocks:
    answer, analysis, design = contents.answer, contents.answer.analysis, contents.answer.design
    fit = analysis.goodness
    said = [
        t(
            "paper.model_test",
            chi_square=fit.chi_square,
            degrees=fit.degrees,
            p=p_is(fit.p),
            r2=fit.nagelkerke,
        )
    ]
    if len(design.factors) > 1:
        said.append(t("paper.largest_vif", vif=max(effect.vif for effect in analysis.effects)))
    if lines := answer.parallel_lines:
        said.append(sentences.parallel_verdict(lines, t))
    if test := hosmer_lemeshow(analysis):
        key = "paper.calibration_poor" if test.p < SIGNIFICANT else "paper.calibration_good"
        said.append(t(key, chi_square=test.chi_square, degrees=test.degrees, p=p_is(test.p)))
    yield Paragraph(t.sentences(said))
    yield tables.coefficient_table(analysis, contents.per_sd, t)
    reading = [t(f"paper.equation_{design.outcome.kind}", outcome=whole_outcome(design, t))]
    with_gaps = [each for each in design.factors if isinstance(each, Number) and each.keeps_gaps]
    if with_gaps or any(isinstance(each, Category) for each in design.factors):
        reading.append(t("paper.brackets"))
    reading += [t("paper.gap_is_median", factor=named(each.name), median=each.median) for each in with_gaps]
    yield Paragraph(t.sentences(reading))
    yield from (Paragraph(each, is_formula=True) for each in tables.equations(analysis, contents.per_sd, t))


def _nomogram(contents: Contents, t: Translator) -> Blocks:
    design = contents.answer.design
    if not (found := nomogram(contents.answer.analysis)):
        return
    is_binary, events = design.outcome.kind == "binary", tables.cut_events(design, t)
    chances = [t("factors.chance")] if is_binary else [f"P(≥ {name})" for name in level_names(design, t)[1:]]
    yield Paragraph(t("paper.nomogram_reading"))
    yield Figure(
        t("paper.nomogram_caption", outcome=whole_outcome(design, t)), nomogram_figure(found, chances, t)
    )
    yield tables.points_table(found, t)
    for event, intercept in zip(events, found.intercepts, strict=True):
        slope = f"{found.slope:.5g}"
        formula = t("paper.points_formula", event=event, constant=tables.signed(intercept), slope=slope)
        yield Paragraph(formula, is_formula=True)


def _cautions(contents: Contents, t: Translator) -> Blocks:
    """What the writer must know before handing the chapter in."""
    said = [each for each in (*contents.alerts(t), *contents.notes(t)) if each != t("paper.flatters")]
    return map(Paragraph, [t("paper.association"), *said])


def _table(caption: str, frame: pd.DataFrame, note: str = "") -> Table:
    return Table(caption, list(frame.columns), frame.to_numpy().tolist(), note)


SECTIONS: dict[str, Callable[[Contents, Translator], Blocks]] = {
    "methods": _methods,
    "baseline": _baseline,
    "selection": _selection,
    "ratios": _ratios,
    "coefficients": _coefficients,
    "validation": validation_blocks,
    "nomogram": _nomogram,
    "cautions": _cautions,
}
