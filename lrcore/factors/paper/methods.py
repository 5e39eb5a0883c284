"""The methods, in sentences. Each is said only if it was done."""

from collections.abc import Iterator
from importlib.metadata import version

from lrcore.factors.advice import untested
from lrcore.factors.checks import hosmer_lemeshow
from lrcore.factors.coding import Category, Number
from lrcore.factors.design import Design
from lrcore.factors.labels import format_number, level_names, listed, outcome
from lrcore.factors.paper.baseline import MOST_FOR_SHAPIRO, MOST_SKEW
from lrcore.factors.paper.validation import Validation
from lrcore.factors.report.contents import Contents
from lrcore.factors.report.sentences import say
from lrcore.factors.screening import GIVEAWAYS
from lrcore.factors.selection import LASSO_FOLDS
from lrcore.factors.validation import fold_count
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.messages import Message
from lrcore.tables.column import NOT_GIVEN

_MOST_NAMED = 12
_TELL_THE_OUTCOME = (*GIVEAWAYS, "factor_advice.blank_for_outcome")


def methods(contents: Contents, t: Translator) -> list[str]:
    """Three paragraphs: the data, the model, and how it was judged."""
    design = contents.answer.candidates.design
    parts = (
        (*_data(design, t), *_coding(contents, t)),
        (*_description(contents, t), *_model(contents, t)),
        _judging(contents, t),
    )
    return [t.sentences(part) for part in parts]


def _data(design: Design, t: Translator) -> Iterator[str]:
    rows, total, weights = len(design.y), design.table_rows, design.outcome.weights
    yield t(
        "methods.all_rows" if rows == total else "methods.some_rows",
        rows=rows,
        total=total,
        lost=total - rows,
    )
    if design.gaps:
        gaps = [Message("factor_advice.with_rows", name=name, rows=n) for name, n in design.gaps.items()]
        yield say(Message("methods.gaps", gaps=gaps), t)
    if unused := design.outcome.unused:
        yield say(Message("methods.unused", values=unused), t)
    if weights:
        yield t("methods.weights", column=weights.name, cases=int(design.counts.sum()))
        if (weights.measurements() == 0).any():
            yield t("methods.zero_counts")
    if design.outcome.kind == "binary":
        yield t("methods.outcome_binary", outcome=outcome(design, t), others=level_names(design, t)[0])
    else:
        names = level_names(design, t)
        levels = t.join([f"“{name}”" for name in names])
        yield t(
            f"methods.outcome_{design.outcome.kind}",
            target=design.outcome.column.name,
            levels=levels,
            reference=names[0],
        )


def _coding(contents: Contents, t: Translator) -> Iterator[str]:
    analysis = contents.answer.candidates
    factors = analysis.design.factors
    numbers = [each for each in factors if isinstance(each, Number)]
    categories = [each for each in factors if isinstance(each, Category)]
    yield t("methods.factors", count=len(factors), factors=_some([each.name for each in factors], t))
    if surplus := untested(analysis.design):
        yield t("methods.untested", count=len(surplus))
    if later := [name for name, why in analysis.design.left_out.items() if why.code in _TELL_THE_OUTCOME]:
        yield t("methods.giveaways", factors=_some(later, t))
    if numbers:
        yield t("methods.numbers_sd" if contents.per_sd else "methods.numbers")
    for factor in categories:
        if (edges := factor.column.edges) is not None:
            yield t("methods.grouped", factor=factor.name, cuts=t.join([f"{each:.15g}" for each in edges]))
    if categories:
        yield t("methods.categories")
    if kept := [each.name for each in categories if NOT_GIVEN in each.column.levels]:
        yield t("methods.gaps_as_level", factors=_some(kept, t), level=translated(NOT_GIVEN, t))
    if kept := [each.name for each in numbers if each.keeps_gaps]:
        yield t("methods.gaps_at_median", factors=_some(kept, t))


def _description(contents: Contents, t: Translator) -> Iterator[str]:
    ways = {each.shown_as for each in contents.baseline}
    tests = {each.test.name for each in contents.baseline if each.test}
    size = "two" if len(contents.answer.design.outcome.levels) == 2 else "many"
    if ways - {"counts"}:
        groups = [each.cases for row in contents.baseline for each in row.summaries[1:] if each]
        sizes = {cases > MOST_FOR_SHAPIRO for cases in groups}
        check = "both" if len(sizes) == 2 else "skew" if True in sizes else "shapiro"
        yield t(f"methods.normal_{check}", most=MOST_FOR_SHAPIRO, skew=MOST_SKEW)
    for way in ("mean", "median"):
        if way in ways:
            yield t(f"methods.{way}_{size}")
    if "counts" in ways:
        is_exact = bool(tests & {"fisher", "fisher_simulated"})
        used = "chi_square" if not is_exact else "both" if "chi_square" in tests else "fisher"
        yield t(f"methods.counts_{used}")


def _model(contents: Contents, t: Translator) -> Iterator[str]:
    answer, analysis = contents.answer, contents.answer.analysis
    yield t(f"methods.model_{answer.design.outcome.kind}")
    if selection := answer.selection:
        penalty = format_number(selection.penalty or 0)
        yield t(
            f"methods.select_{selection.method}", p=selection.threshold, folds=LASSO_FOLDS, penalty=penalty
        )
    elif len(answer.design.factors) > 1:
        yield t("methods.select_none")
    yield t(f"methods.fit_{analysis.model.method}")
    if analysis.model.method == "plain" and any(
        how != "plain" for _, how in answer.candidates.unadjusted.values()
    ):
        yield t("methods.some_firth")
    if found := contents.interaction:
        yield t("methods.interaction", first=found.first.name, second=found.second.name)


def _judging(contents: Contents, t: Translator) -> Iterator[str]:
    answer = contents.answer
    if len(answer.design.factors) > 1:
        yield t("methods.vif")
    if answer.straightness:
        yield t("methods.straightness")
    if answer.parallel_lines:
        yield t("methods.parallel")
    if hosmer_lemeshow(answer.analysis):
        yield t("methods.calibration")
    if validation := contents.validation:
        folds = fold_count(answer.held_out.y)
        if isinstance(validation, Validation):
            yield t("methods.validation", folds=folds, resamples=len(validation.bootstrap.optimisms))
            yield from [t("methods.selection_repeated")] * bool(answer.selection)
            yield t("methods.cutoff")
        else:
            yield t(f"methods.validation_{answer.design.outcome.kind}", folds=folds)
            yield from [t("methods.selection_in_folds")] * bool(answer.selection)
    if second := contents.second:
        yield t("methods.second", name=second.table.name, cases=int(second.counts.sum()))
        if second.rows_left_out:
            yield t("methods.second_lost", rows=second.rows_left_out)
    yield t("methods.software", scipy=version("scipy"))


def _some(names: list[str], t: Translator) -> str:
    return t.join([listed(names[:_MOST_NAMED], t), *["…"] * (len(names) > _MOST_NAMED)])
