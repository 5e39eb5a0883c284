"""The user's own table, whole, with the model's columns added on the right."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from lrcore.i18n import Translator
from lrcore.messages import Message
from lrcore.reviews.alerts.cues import URGENT
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.lists import ReviewList
from lrcore.reviews.findings.scoring import Scored
from lrcore.reviews.findings.sentences import spoken, verdict_name
from lrcore.reviews.subjects.edits import Edits, fault_name, subject_name
from lrcore.reviews.subjects.tone import COMPLAINT
from lrcore.sentiment.reviews import NO_OPINION, POSITIVE
from lrcore.sentiment.rule import TwoClassRule
from lrcore.tables.names import unused_name

Column = NDArray | ExtensionArray
_DECIMALS = 6


def scored_table(analysis: Analysis, reasons: pd.Series | None, t: Translator) -> pd.DataFrame:
    scored = analysis.scored
    classes, p, counted = scored.model.classes, scored.probabilities, scored.dataset.counted
    places, verdicts = pd.factorize(analysis.verdicts)
    added: dict[str, Column] = {
        t("scoring.probability"): _probability(scored).round(_DECIMALS),
        t("scoring.prediction"): _words([verdict_name(each, t) for each in verdicts], places),
        t("scoring.check"): _yes(analysis.doubtful, t),
    }
    if reasons is not None:
        # The model's reasons would argue against a verdict that the analyst has changed.
        added[t("scoring.reasons")] = reasons.where(analysis.verdicts == scored.verdicts, "").array
    added[t("scoring.note")] = _notes(analysis, t)
    if len(classes) > 2:
        for place, name in enumerate(classes):
            added[t("scoring.probability_of", name=t.class_name(name))] = p[:, place].round(_DECIMALS)
    if scored.clauses is not None:
        added |= _subjects(analysis, t)
    added[t("scoring.rule")] = _rules(analysis, t)
    added[t("scoring.counted")] = _yes(counted, t)
    added[t("scoring.pivot_value")] = np.where(
        analysis.measured, analysis.measure.values.round(_DECIMALS), np.nan
    )
    # New columns go last, so that the others keep their letters in a spreadsheet's formulas.
    if t("scoring.faults") in added:
        added[t("scoring.faults")] = added.pop(t("scoring.faults"))
    added[t("alerts.column")] = _alerts(analysis.alert_kinds, t)
    return _beside(scored.dataset.table.frame, added)


def list_table(reviews: ReviewList, t: Translator) -> pd.DataFrame:
    """A whole list: the user's own rows, with the marked clause and the verdict added."""
    analysis, rows, listed = reviews.analysis, reviews.rows, reviews.page()
    added: dict[str, Column] = {
        t("findings.head_clause"): pd.array([each.text[each.start : each.stop] for each in listed], "str"),
        t("findings.head_verdict"): pd.array([verdict_name(each.verdict, t) for each in listed], "str"),
    }
    if any(each.alert for each in listed):
        added[t("alerts.column")] = _alerts(analysis.alert_kinds[rows], t)
        added[t("alerts.handled")] = _yes(analysis.is_handled[rows], t)
    return _beside(analysis.scored.dataset.table.frame.take(rows).reset_index(drop=True), added)


def _beside(own: pd.DataFrame, added: dict[str, Column]) -> pd.DataFrame:
    frame = own.copy(deep=False)
    for name, column in added.items():
        frame[unused_name(name, frame.columns)] = column
    return frame


def _alerts(kinds: NDArray[np.object_], t: Translator) -> Column:
    return _first_that_holds({t(f"alerts.kind_{kind}"): kinds == kind for kind in URGENT})


def _probability(scored: Scored) -> NDArray[np.float64]:
    classes, p = scored.model.classes, scored.probabilities
    if POSITIVE in classes:
        return p[:, classes.index(POSITIVE)]
    # Of two categories the second stands in for it; of more, the prediction.
    return p[:, 1] if len(classes) == 2 else p[np.arange(len(p)), scored.predictions]


def _notes(analysis: Analysis, t: Translator) -> Column:
    scored, dataset = analysis.scored, analysis.scored.dataset
    cases = {
        t("corpus.blank"): dataset.status == "blank",
        t("corpus.placeholder"): dataset.status == "placeholder",
        t("scoring.copy"): dataset.copies,
        t("corpus.repeat"): ~dataset.counted,
        t("scoring.other_language"): scored.is_foreign & ~scored.is_judged,
        t("scoring.outside_coverage"): analysis.outside_coverage,
        t("scoring.no_known_words"): ~scored.is_judged,
    }
    return _first_that_holds(cases)


def _rules(analysis: Analysis, t: Translator) -> Column:
    """Why each row has its verdict."""
    scored, p = analysis.scored, analysis.scored.probabilities
    cases = {
        t("scoring.rule_answer"): analysis.labels != "",
        t("scoring.rule_no_opinion"): scored.verdicts == NO_OPINION,
    }
    if isinstance(rule := scored.model.rule, TwoClassRule):
        threshold = rule.decision.threshold
        cases[t("scoring.rule_below", threshold=threshold)] = scored.predictions == 0
        cases[t("scoring.rule_above", threshold=threshold)] = scored.predictions == 1
    else:
        cases[t("scoring.rule_likeliest")] = scored.predictions == p.argmax(axis=1)
        cases[t("scoring.rule_favoured")] = scored.is_judged
    return _first_that_holds(cases)


def _subjects(analysis: Analysis, t: Translator) -> dict[str, Column]:
    mentions, edits, count = analysis.scored.mentions(analysis.edits), analysis.edits, len(analysis.verdicts)
    complaining = mentions[(mentions["tone"] == COMPLAINT) & ~analysis.is_cleared[mentions["row"]]]

    def listed(found: pd.DataFrame, by: str, name: Callable[[str, Edits], Message | str]) -> ExtensionArray:
        names = pa.array([spoken(name(each, edits), t) for each in found[by].cat.categories], pa.string())
        codes = found[by].cat.codes.to_numpy()
        pairs = (found["row"].to_numpy(np.int64) * len(names) + codes)[codes >= 0]
        rows, codes = np.divmod(pd.unique(pairs), max(len(names), 1))
        lists = pa.ListArray.from_arrays(np.searchsorted(rows, np.arange(count + 1)), names.take(codes))
        return pd.array(pc.binary_join(lists, "; "), dtype="str")

    complaints = listed(complaining, "subject", subject_name)
    return {
        t("scoring.subjects"): listed(mentions, "subject", subject_name),
        t("scoring.complaints_about"): complaints,
        t("scoring.faults"): listed(complaining, "fault", fault_name),
        t("scoring.complaint"): _yes(np.asarray(complaints != ""), t),
    }


def _first_that_holds(cases: dict[str, NDArray[np.bool_]]) -> Column:
    return _words([*cases, ""], np.select(list(cases.values()), range(len(cases)), len(cases)))


def _yes(holds: NDArray[np.bool_], t: Translator) -> Column:
    return _words(["", t("scoring.yes")], holds.astype(np.intp))


def _words(words: Sequence[str], places: NDArray[np.intp]) -> Column:
    return pd.array(words, dtype="str").take(places)
