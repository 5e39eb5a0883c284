"""Every row of a file scored: the costly arrays, and what follows from them without the analyst's help."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import logit

from lrcore.messages import Progress, no_progress, stage
from lrcore.reviews.alerts.cues import find_alerts
from lrcore.reviews.corpus.dataset import Dataset
from lrcore.reviews.corpus.ratings import UNRATED
from lrcore.reviews.findings.checking import Answer, Draw, Pool
from lrcore.reviews.findings.shares import Floats, Measure, Places, estimated, posteriors
from lrcore.reviews.subjects.edits import Edits
from lrcore.reviews.subjects.judging import judge_clauses
from lrcore.reviews.subjects.mentions import mentions
from lrcore.sentiment.explanation import reasons
from lrcore.sentiment.model import Model
from lrcore.sentiment.opinion import no_opinion
from lrcore.sentiment.reviews import NEGATIVE, NEUTRAL, NO_OPINION, POSITIVE
from lrcore.sentiment.rule import NO_VERDICT
from lrcore.sentiment.vocabulary import Vocabulary
from lrcore.text.folding import batches
from lrcore.text.languages import FOREIGN, languages

NOT_JUDGED = ""
NOTICEABLE = 0.02  # of the reviews; fewer cannot move a figure much
_SENTIMENTS = {NEGATIVE, NEUTRAL, POSITIVE}
_EVIDENCE_WITHOUT_OPINION = -2.0  # at most; such reviews are seldom rated 1 or 2 stars
_ERROR_WITHOUT_KNOWN_WORDS = 0.25
_MOST_TESTED = 20_000
_MOSTLY_NEW = 0.9
_MOSTLY_FOREIGN = 0.9
_KNOWN_TO_READ = 0.7  # of the words, in a language that the model has learned


@dataclass(frozen=True, eq=False)
class Scored:
    """The arrays have an entry for each row of the table; probabilities are NaN where the model cannot read.

    `clauses` is the frame of `judge_clauses`, or None if subjects were not asked for.
    """

    dataset: Dataset
    model: Model
    probabilities: Floats
    no_opinion: NDArray[np.bool_]
    clauses: pd.DataFrame | None
    _mentions: dict[Edits, pd.DataFrame] = field(default_factory=dict, init=False, repr=False)

    @property
    def is_sentiment(self) -> bool:
        """Otherwise the classes are the user's own categories."""
        return _SENTIMENTS.issuperset(self.model.classes)

    @cached_property
    def predictions(self) -> Places:
        """Places among the model's classes, or NO_VERDICT."""
        return self.model.rule.predictions(self.probabilities)

    @cached_property
    def is_judged(self) -> NDArray[np.bool_]:
        return self.predictions != NO_VERDICT

    @cached_property
    def verdicts(self) -> NDArray[np.object_]:
        """A class's name or NOT_JUDGED. The starter, which knows nothing of this shop, may say NO_OPINION."""
        verdicts = np.array([*self.model.classes, NOT_JUDGED], dtype=object)[self.predictions]
        if self.model.is_starter:
            verdicts[self.no_opinion & self.is_judged] = NO_OPINION
        return verdicts

    @cached_property
    def doubtful(self) -> NDArray[np.bool_]:
        return self.model.rule.doubtful(self.probabilities) & (self.verdicts != NO_OPINION)

    @cached_property
    def is_rated(self) -> NDArray[np.bool_]:
        """Ratings in other terms than the model's classes, such as topics beside sentiment, are not used."""
        ratings = self.dataset.ratings
        classes = _SENTIMENTS if self.is_sentiment else set(self.model.classes)
        return (ratings != UNRATED) & bool(classes.intersection(pd.unique(ratings)))

    @cached_property
    def languages(self) -> NDArray[np.int8]:
        texts, places = _distinct(self.dataset.texts)
        return languages(texts)[places]

    @cached_property
    def alerts(self) -> pd.DataFrame:
        """The frame of `find_alerts`."""
        texts, places = _distinct(self.dataset.texts)
        return _for_every_row(find_alerts(texts), places)

    @cached_property
    def is_foreign(self) -> NDArray[np.bool_]:
        """Neither Chinese nor English, so without clauses."""
        return self.languages == FOREIGN

    @cached_property
    def is_left_out(self) -> NDArray[np.bool_]:
        """Of every share: without a rating, and in a language that the model cannot read.

        A stray few stay in, like any review without a known word. If they are nearly all, the rest go too.
        """
        unrated = self.dataset.counted & ~self.is_rated
        unread = unrated & self.is_foreign & ~self.is_judged
        if unread.sum() < NOTICEABLE * self.dataset.counted.sum():
            return np.zeros_like(unread)
        return unrated if unread.sum() > _MOSTLY_FOREIGN * unrated.sum() else unread

    @cached_property
    def estimated_rows(self) -> Places:
        """The counted rows that have no rating, and that the model can speak for."""
        return np.flatnonzero(self.dataset.counted & ~self.is_rated & ~self.is_left_out)

    @cached_property
    def tested(self) -> tuple[Places, NDArray[np.bool_]]:
        """The rows with a rating and a verdict, or a sample of very many, and which are new to the model."""
        rows = np.flatnonzero(self.dataset.counted & self.is_rated & self.is_judged)
        if len(rows) > _MOST_TESTED:
            rows = np.random.default_rng(0).choice(rows, _MOST_TESTED, replace=False)
        return rows, ~self.model.has_learned([self.dataset.texts[row] for row in rows.tolist()])

    @cached_property
    def novelty(self) -> float:
        """The share of the words in `estimated_rows` that the model has never seen."""
        return self.model.scorer.novelty([self.dataset.texts[row] for row in self.estimated_rows.tolist()])

    def evidence(self, name: str) -> Floats:
        """How far each text speaks for a class, whatever the base rate: the log of the likelihood ratio."""
        place = self.model.classes.index(name)
        evidence = logit(self.probabilities[:, place].clip(1e-9, 1 - 1e-9)) - logit(self.model.prior[place])
        evidence[~self.is_judged] = 0
        if name == NEGATIVE:
            silent = (self.verdicts == NO_OPINION) | ~self.is_judged
            evidence[silent] = evidence[silent].clip(max=_EVIDENCE_WITHOUT_OPINION)
        return evidence

    def estimate(self, name: str) -> Measure:
        """The model's measure of a class among `estimated_rows`."""
        evidence, rows, rated = self.evidence(name), self.estimated_rows, None
        if len(rows):
            tested, is_new = self.tested
            # What a model has not learned of its own file, such as the three-star reviews, is no true sample.
            if is_new.sum() > _MOSTLY_NEW * len(tested):
                rated = evidence[tested[is_new]], self.dataset.ratings[tested[is_new]] == name
        measure = estimated(evidence[rows], self.novelty, rated, self.model.is_starter)
        measure.errors[~self.is_judged[rows]] = _ERROR_WITHOUT_KNOWN_WORDS
        return measure

    @cached_property
    def pool(self) -> Pool:
        """The reviews to check: those without a rating or, if all have one, those with a verdict."""
        rows = self.estimated_rows
        if not len(rows):
            rows = np.flatnonzero(self.dataset.counted & self.is_judged)
        if NEGATIVE not in self.model.classes:
            return Pool(self.dataset.ids[:0], np.zeros(0), np.zeros(0, dtype=bool))
        guesses = posteriors(self.evidence(NEGATIVE)[rows])
        return Pool(self.dataset.ids[rows], guesses, self.verdicts[rows] == NEGATIVE)

    def rows_of(self, ids: Sequence[int]) -> Places:
        """-1 for a review that is not here."""
        return self._index.get_indexer(pd.Index(ids, dtype=np.uint64))

    def mentions(self, edits: Edits) -> pd.DataFrame:
        if (found := self._mentions.get(edits)) is None:
            clauses = judge_clauses([]) if self.clauses is None else self.clauses
            excluded = self.rows_of([each.review for each in edits.exclusions]) if edits.exclusions else ()
            found = mentions(clauses, self.dataset.texts, edits, list(excluded))
            self._mentions.clear()
            self._mentions[edits] = found
        return found

    def reasons(self, progress: Progress = no_progress) -> pd.Series:
        texts, places = _distinct(self.dataset.texts)
        predictions = np.empty(len(texts), np.intp)
        predictions[places] = np.where(self.verdicts == NO_OPINION, NO_VERDICT, self.predictions)
        return reasons(self.model, texts, predictions, progress).take(places).reset_index(drop=True)

    @cached_property
    def _index(self) -> pd.Index:
        return pd.Index(self.dataset.ids)


def score(dataset: Dataset, model: Model, progress: Progress = no_progress, subjects: bool = True) -> Scored:
    # Exports are mostly repeats, so each text is scored once.
    texts, places = _distinct(dataset.texts)
    split = 0.4 if subjects else 1
    probabilities = model.probabilities(texts, stage(progress, 0, split))
    is_foreign = languages(texts) == FOREIGN
    foreign = np.flatnonzero(is_foreign)
    # A few characters or words in common with Chinese or English would give a confident, random verdict.
    probabilities[foreign[~_can_read(model.scorer.vocabulary, [texts[at] for at in foreign])]] = np.nan
    clauses = None
    if subjects:
        readable = (
            ["" if is_foreign[at] else text for at, text in enumerate(texts)] if len(foreign) else texts
        )
        clauses = _for_every_row(judge_clauses(readable, stage(progress, split, 1)), places)
    return Scored(dataset, model, probabilities[places], no_opinion(texts)[places], clauses)


def draw(
    scored: Scored, answers: Sequence[Answer], waiting: Sequence[Draw], count: int, seed: int = 0
) -> list[Draw]:
    """The next reviews to ask about. `waiting` are the draws that were handed out and have no answer yet."""
    return scored.pool.draw(answers, waiting, count, seed)


def _can_read(vocabulary: Vocabulary, texts: Sequence[str]) -> NDArray[np.bool_]:
    """A model reads another language once it has been trained on it, and so knows most of its words."""
    shares = [np.zeros(0)]
    for batch in batches(texts):
        terms = vocabulary.recipe.terms(batch)
        rows, is_known = terms.units.rows, vocabulary.columns(terms)[0] >= 0
        words = np.bincount(rows, terms.units.is_content)[: len(batch)]
        shares.append(np.bincount(rows, terms.units.is_content & is_known)[: len(batch)] / words.clip(1))
    known = np.concatenate(shares)
    return (known >= _KNOWN_TO_READ) & (2 * np.count_nonzero(known >= _KNOWN_TO_READ) > len(known))


def _distinct(texts: Sequence[str]) -> tuple[list[str], Places]:
    seen: dict[str, int] = {}
    places = np.fromiter((seen.setdefault(text, len(seen)) for text in texts), np.intp, len(texts))
    return list(seen), places


def _for_every_row(clauses: pd.DataFrame, places: Places) -> pd.DataFrame:
    """The clauses of the distinct texts, repeated for each row that has the text."""
    of_text = np.bincount(clauses["row"], minlength=places.max(initial=0) + 1)
    of_row = of_text[places]
    offsets = (of_text.cumsum()[places] - of_row.cumsum()).repeat(of_row)
    repeated = clauses.take(np.arange(len(offsets)) + offsets).reset_index(drop=True)
    return repeated.assign(row=np.arange(len(places), dtype=np.int32).repeat(of_row))
