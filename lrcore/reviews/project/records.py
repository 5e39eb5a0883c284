"""What a project stores. Large parts, such as tables and models, are stored apart and named by their hash."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

from lrcore.messages import Message
from lrcore.reviews.corpus.dataset import Choices
from lrcore.reviews.corpus.latest import Tally
from lrcore.reviews.findings.checking import Answer, Draw
from lrcore.reviews.subjects.edits import Edits
from lrcore.sentiment.settings import Settings
from lrcore.tables.table import Layout, ReadOptions

Part = str


@dataclass(frozen=True)
class Note:
    """A `Message` as it is stored."""

    code: str
    values: dict[str, Any]

    @property
    def message(self) -> Message:
        return Message(self.code, **self.values)


@dataclass(frozen=True)
class Batch:
    """One file, and how it was read. Its bytes are kept so that it can be read another way."""

    number: int
    name: str
    added: datetime
    options: ReadOptions
    layout: Layout
    notes: tuple[Note, ...]
    rows: int
    new: int
    updated: int  # reviews that this capture changed
    source: Part
    table: Part
    index: Part  # described in `review_ids`
    repeats: int | None = None  # None until a project of format 1 has been matched again
    by_words: int = 0

    @property
    def tally(self) -> Tally:
        return Tally(self.rows, self.new, self.repeats or 0, self.updated, self.by_words)

    @property
    def account(self) -> Message:
        return self.tally.account


@dataclass(frozen=True)
class Exports:
    """All that the project's reviews follow from."""

    batches: tuple[Batch, ...] = ()
    choices: Choices = Choices()

    @property
    def as_scored(self) -> "Exports":
        """Without the choice that changes no score."""
        return replace(self, choices=replace(self.choices, count_copies=False))

    @property
    def name(self) -> str:
        first, *others = (batch.name for batch in self.batches)
        return f"{first} +{len(others)}" if others else first


@dataclass(frozen=True)
class Policy:
    """How the analyst wants probabilities turned into verdicts. Whatever is None is left to the training."""

    threshold: float | None = None
    by_costs: bool = False  # then the threshold is the cheapest one
    false_positive_cost: float = 1.0
    false_negative_cost: float = 1.0
    band: tuple[float, float] | None = None
    sure: float | None = None  # takes the band's place among more than two classes


@dataclass(frozen=True)
class StoredModel:
    """`untaught` is the model before any answers were taught to it, or None if that is the starter."""

    number: int
    origin: Literal["trained", "taught", "opened"]
    source: str  # the files that it learned from, or the model file
    made: datetime
    reviews: int
    untaught: Part | None
    taught: Part | None = None
    taught_is_lesson: bool = False  # `taught` holds only what is added to `untaught`, not the whole model
    answers: int = 0
    evaluation: Part | None = None
    point: tuple[float, float] | None = None  # its C and l1_ratio, among the evaluation's candidates
    policy: Policy = Policy()
    replaced: int | None = None  # the model that was in use before

    @property
    def name(self) -> Message:
        code = f"project.model_{self.origin}"
        made = self.made.astimezone().strftime("%Y-%m-%d %H:%M")
        return Message(code, made=made, **{name: getattr(self, name) for name in _IN_A_NAME})


_IN_A_NAME = ("number", "source", "reviews", "answers")


@dataclass(frozen=True)
class State:
    """A project at one revision. Numbers and review ids are never used twice."""

    revision: int = 0
    exports: Exports = Exports()
    last_batch: int = 0
    last_review: int = 0
    models: tuple[StoredModel, ...] = ()
    in_use: int | None = None  # a model's number, or None for the starter
    last_model: int = 0
    settings: Settings = Settings()
    counting: str | None = None
    answers: tuple[Answer, ...] = ()
    waiting: tuple[Draw, ...] = ()
    edits: Edits = Edits()
    handled: tuple[tuple[int, str], ...] = ()  # a review's id, and the kind of alert that was dealt with
    wordings: tuple[tuple[str, str], ...] = ()  # box, and the text typed into it on the model's page
    # What brings the analyst's work back, when reviews that were removed are added again.
    removed: Part | None = None
    absent_answers: tuple[Answer, ...] = ()
    absent_draws: tuple[Draw, ...] = ()

    @property
    def model(self) -> StoredModel | None:
        return self.model_numbered(self.in_use)

    def model_numbered(self, number: int | None) -> StoredModel | None:
        return next((each for each in self.models if each.number == number), None)

    @property
    def evaluated(self) -> StoredModel | None:
        """The model in use if a training here measured it, or else the latest that one did."""
        return next((each for each in (self.model, *reversed(self.models)) if each and each.evaluation), None)

    @property
    def parts(self) -> set[Part]:
        of_batches = [part for each in self.exports.batches for part in (each.source, each.table, each.index)]
        of_models = [part for each in self.models for part in (each.untaught, each.taught, each.evaluation)]
        return set(filter(None, [*of_batches, *of_models, self.removed]))


def model_name(model: StoredModel | None) -> Message:
    return model.name if model else Message("project.model_starter")
