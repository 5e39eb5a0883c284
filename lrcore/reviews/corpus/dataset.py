"""A table to reviews, with an account of every row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.messages import InputError, Message
from lrcore.reviews.corpus.captures import (
    Codes,
    Mask,
    Rows,
    rating_codes,
    text_codes,
)
from lrcore.reviews.corpus.cleaning import clean_column, clean_follow_ups, follow_up_fillers
from lrcore.reviews.corpus.columns import guess_date, guess_follow_up, guess_group, guess_label, guess_text
from lrcore.reviews.corpus.latest import PARTS, Matching, Tally, match
from lrcore.reviews.corpus.ratings import (
    MAX_CLASSES,
    UNRATED,
    Context,
    Judge,
    Scheme,
    read_scheme,
    with_positive,
)
from lrcore.reviews.corpus.scales import require_one_scale
from lrcore.sentiment.reviews import NEGATIVE, NEUTRAL, POSITIVE, Reviews
from lrcore.sentiment.splitting import distinct_rows
from lrcore.tables.infer.dates import Days
from lrcore.tables.names import plain_name
from lrcore.tables.profile import Profile
from lrcore.tables.table import Table
from lrcore.text.copies import ORIGINAL, copied_from

NO_COLUMN = ""
USABLE = "usable"
REASONS = ("blank", "placeholder", "repeat", "conflict", "unrated", "neutral")
_BATCH_ROWS = 50_000
_NO_CLASS = -1


@dataclass(frozen=True)
class Choices:
    """Whatever is None is guessed. NO_COLUMN says that there is no such column.

    `positive` names the rating values that mean praise; `classes` gives any value a class outright.
    """

    text: str | None = None
    follow_up: str | None = None
    label: str | None = None
    positive: str | Sequence[str] | None = None
    classes: Mapping[str, str] | None = None
    keep_neutral: bool = False
    date: str | None = None
    group: str | None = None
    count_copies: bool = False


@dataclass(frozen=True, eq=False)
class Dataset:
    """`texts`, `status`, `ratings`, `ids` and `origins` have an entry for every row of the table.

    A status is USABLE or one of REASONS, and says whether training uses the row. A rating is the name of the
    class that the row's rating means, or UNRATED. Ids are row numbers, unless a project has given its own.
    """

    table: Table
    choices: Choices
    text_column: str
    follow_up_column: str | None
    label_column: str | None
    date_column: str | None
    group_column: str | None
    scheme: Scheme | None
    texts: Sequence[str]
    status: NDArray[np.object_]
    reviews: Reviews | None
    review_rows: NDArray[np.intp]
    ratings: NDArray[np.object_]
    ids: NDArray[np.uint64]
    origins: Rows  # the export that each row comes from, counted from 0
    matching: Matching

    @property
    def tally(self) -> Tally:
        return sum(self.matching.tallies, Tally())

    @property
    def repeats(self) -> int:
        """The rows that were dropped as further captures of a review."""
        return self.tally.rows - self.tally.new

    @property
    def changed(self) -> int:
        return self.tally.changed

    @cached_property
    def counted(self) -> NDArray[np.bool_]:
        """The one rule behind every share: each review once, and a copied text once unless chosen."""
        return self._countable if self.choices.count_copies else self._countable & ~self.copies

    @cached_property
    def copied_from(self) -> NDArray[np.intp]:
        """For a long text that another review has too, the row of the first. Otherwise ORIGINAL."""
        return copied_from(self.texts, self.ratings, self._countable)

    @cached_property
    def copies(self) -> NDArray[np.bool_]:
        return self.copied_from != ORIGINAL

    @cached_property
    def _countable(self) -> NDArray[np.bool_]:
        has_words = (self.status != "blank") & (self.status != "placeholder")
        return (has_words | (self.ratings != UNRATED)) & self.matching.is_latest

    def days(self) -> Days:
        if not self.date_column:
            return np.full(len(self.texts), np.datetime64("NaT", "D"))
        return Profile(self.table).days(self.date_column)

    @cached_property
    def set_aside(self) -> dict[str, int]:
        counts = pd.Series(self.status, dtype=object).value_counts()
        return {reason: int(counts[reason]) for reason in REASONS if reason in counts}

    @property
    def usable(self) -> dict[str, int] | None:
        """The number of reviews in each class, positive first."""
        if self.reviews is None:
            return None
        counts = dict(zip(self.reviews.classes, self.reviews.counts().tolist(), strict=True))
        return dict(reversed(counts.items())) if POSITIVE in counts else counts

    @property
    def notes(self) -> tuple[Message, ...]:
        is_unsure = self.scheme and self.scheme.kind == "unsure"
        unsure = [Message("corpus.unsure", column=self.label_column)] if is_unsure else []
        return (*self.table.notes, *unsure, *self.identity_notes)

    @property
    def identity_notes(self) -> tuple[Message, ...]:
        code = "corpus.repeats_changed" if self.changed else "corpus.repeats"
        repeats = [Message(code, count=self.repeats, changed=self.changed)] if self.repeats else []
        return (*repeats, *self.tally.warnings)


def prepare(
    table: Table,
    choices: Choices = Choices(),
    judge: Judge | None = None,
    *,
    arriving: Mapping[int, str] | None = None,
    matching: Matching | None = None,
) -> Dataset:
    """A project names the exports that are `arriving`, by their origin, or gives its settled `matching`."""
    frame, profile = table.frame, Profile(table)
    named = (choices.text, choices.follow_up, choices.label, choices.date, choices.group)
    text, follow_up, label, date, group = (_column(frame, name) for name in named)
    text = text or guess_text(profile, (label, follow_up))
    if choices.follow_up is None:
        follow_up = guess_follow_up(profile, (text, label))
    if text in (label, follow_up):
        raise InputError("corpus.same_column", column=text)
    first_texts, follow_ups, placeholder = _texts(frame, text, follow_up)
    texts = _joined(first_texts, follow_ups)
    if choices.label is None:
        label = guess_label(profile, (text, follow_up), texts, judge)
    if choices.date is None:
        date = guess_date(profile, (text, follow_up, label, group))
    if choices.group is None:
        group = guess_group(profile, (text, follow_up, label, date))

    origins = np.zeros(len(frame), np.intp) if table.origins is None else table.origins
    if label and table.origins is not None and matching is None:
        if arriving is None:
            arriving = dict(enumerate(frame.iloc[:, -1].groupby(origins).first()))
        require_one_scale(Context(frame[label], texts, judge), origins, arriving)

    scheme, ratings = None, _filled(len(frame), UNRATED)
    classes: tuple[str, ...] = ()
    labels, status = np.zeros(len(frame), np.intp), _filled(len(frame), USABLE)
    if label:
        cells = frame[label].str.strip()
        scheme = _scheme(label, Context(cells, texts, judge), choices)
        classes = _classes(label, scheme, choices.keep_neutral)
        places, values = pd.factorize(cells)
        names = [scheme.classes[value] for value in values]
        labels = np.array([classes.index(name) if name in classes else _NO_CLASS for name in names])[places]
        kinds = [USABLE if name in classes else "unrated" if name == UNRATED else "neutral" for name in names]
        status, ratings = np.array(kinds, object)[places], np.array(names, object)[places]
    elif choices.positive:
        raise InputError("corpus.positive_without_label")

    codes = text_codes(texts)
    if matching is None:
        parts = {
            "text": text_codes(first_texts) if follow_up else codes,
            "follow_up": text_codes(follow_ups),
            "label": rating_codes(frame[label], ratings) if label else 0 * codes,
        }
        matching = match(table, first_texts, parts, date, group)
    # The latest capture stands for the review, with what it lacks taken from the others.
    text_rows, follow_up_rows, label_rows = (matching.sources[part] for part in PARTS)
    filled = np.flatnonzero(
        matching.is_latest & ((text_rows != matching.latest) | (follow_up_rows != matching.latest))
    )
    texts[filled] = _joined(first_texts[text_rows[filled]], follow_ups[follow_up_rows[filled]])
    codes[filled] = text_codes(texts[filled])
    for each in (labels, status, ratings):
        each[matching.is_latest] = each[label_rows[matching.is_latest]]

    status = _training_status(status, codes, labels, placeholder, matching.latest, origins)
    rows = np.flatnonzero(status == USABLE)
    reviews = Reviews(texts[rows].tolist(), labels[rows], classes) if label else None
    columns, ids = (text, follow_up, label, date, group), np.arange(1, len(frame) + 1, dtype=np.uint64)
    training = (status, reviews, rows)
    return Dataset(
        table, choices, *columns, scheme, texts.tolist(), *training, ratings, ids, origins, matching
    )


def _training_status(
    status: NDArray[np.object_], codes: Codes, labels: Rows, placeholder: Mask, latest: Rows, origins: Rows
) -> NDArray[np.object_]:
    """Training learns each text once. A capture that a later one has replaced has no vote on its class."""
    has_text = codes != 0
    status[~has_text] = "blank"
    status[~has_text & placeholder] = "placeholder"
    is_outdated = has_text & (
        (codes != codes[latest]) | (labels != labels[latest]) | (origins != origins[latest])
    )
    written = np.flatnonzero(has_text & ~is_outdated)
    kept, conflict = distinct_rows(codes[written].view(np.uint64), labels[written])
    status[is_outdated] = status[written[~kept]] = "repeat"
    status[written[conflict]] = "conflict"
    return status


def _filled(count: int, status: str) -> NDArray[np.object_]:
    """Unlike np.full, shares one string among all rows."""
    return np.array([status], object).repeat(count)


def _column(frame: pd.DataFrame, name: str | None) -> str | None:
    """The column that the user means, whatever the letter case or spacing."""
    if not name or name in frame.columns:
        return name or None
    alike = [column for column in frame.columns if plain_name(column) == plain_name(name)]
    if len(alike) != 1:
        raise InputError("corpus.no_such_column", column=name, columns=list(frame.columns[:50]))
    return alike[0]


def _texts(
    frame: pd.DataFrame, text: str, follow_up: str | None
) -> tuple[NDArray[np.object_], NDArray[np.object_], NDArray[np.bool_]]:
    """The cleaned texts and follow-ups, and which texts were placeholders."""
    texts, follow_ups = _filled(len(frame), ""), _filled(len(frame), "")
    placeholder = np.empty(len(frame), bool)
    fillers = follow_up_fillers(frame[follow_up]) if follow_up else []
    for start in range(0, len(frame), _BATCH_ROWS):
        rows = slice(start, start + _BATCH_ROWS)
        texts[rows], placeholder[rows] = clean_column(frame[text].iloc[rows])
        if follow_up:
            follow_ups[rows] = clean_follow_ups(frame[follow_up].iloc[rows], fillers)
    return texts, follow_ups, placeholder


def _joined(texts: NDArray[np.object_], follow_ups: NDArray[np.object_]) -> NDArray[np.object_]:
    joined = texts.copy()
    for row in np.flatnonzero(follow_ups.astype(bool) & (follow_ups != texts)):
        joined[row] = f"{texts[row]} {follow_ups[row]}".lstrip()
    return joined


def _scheme(label: str, context: Context, choices: Choices) -> Scheme:
    scheme = read_scheme(label, context)
    if choices.positive:
        positive = [choices.positive] if isinstance(choices.positive, str) else choices.positive
        scheme = with_positive(scheme, label, positive)
    if choices.classes:
        classes = {value: choices.classes.get(value, was) for value, was in scheme.classes.items()}
        return Scheme("chosen", classes, scheme.top)
    return scheme


def _classes(label: str, scheme: Scheme, keep_neutral: bool) -> tuple[str, ...]:
    names = dict.fromkeys(name for name in scheme.classes.values() if name != UNRATED)
    if names.keys() <= {NEGATIVE, NEUTRAL, POSITIVE}:
        return (NEGATIVE, NEUTRAL, POSITIVE) if keep_neutral and NEUTRAL in names else (NEGATIVE, POSITIVE)
    if len(names) > MAX_CLASSES:
        raise InputError("corpus.too_many_classes", column=label, count=len(names), limit=MAX_CLASSES)
    return tuple(names)
