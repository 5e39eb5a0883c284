"""Training, teaching and choosing a project's models. Long work is done before the project is locked."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

import numpy as np
import pandas as pd

from lrcore.messages import InputError, Message, Progress, no_progress
from lrcore.reviews.corpus.dataset import Dataset
from lrcore.reviews.project import results
from lrcore.reviews.project.project import Draft, Project
from lrcore.reviews.project.records import Policy, State, StoredModel
from lrcore.sentiment import teaching, training
from lrcore.sentiment.evaluation import Candidate, Evaluation
from lrcore.sentiment.evaluation_file import evaluation_bytes
from lrcore.sentiment.learning import Training, merged, require_trainable
from lrcore.sentiment.model import Model
from lrcore.sentiment.reviews import NEGATIVE, POSITIVE, Reviews
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.starter import starter_model
from lrcore.sentiment.storage import model_bytes, read_model
from lrcore.tables.table import Source
from lrcore.text.folding import fingerprints

_TAUGHT = (NEGATIVE, POSITIVE)
_FEWEST_LEFT = 0.9  # of a model's reviews, for its evidence to hold


@dataclass(frozen=True, eq=False)
class LearnedRows:
    """What has become of the reviews that a model was trained on."""

    rows: np.ndarray  # the row of each in the project, or -1
    relabelled: int  # those whose rating now gives another class

    @property
    def gone(self) -> int:
        return int((self.rows < 0).sum())

    @property
    def is_outdated(self) -> bool:
        """Whether the model's test no longer speaks for the project's reviews."""
        return 1 - (self.gone + self.relabelled) / len(self.rows) < _FEWEST_LEFT


def configure(project: Project, **changes: Any) -> None:
    """Change fields of the `Settings` that the next training uses."""
    with project.changing() as draft:
        if changes.get("recipe") == "default":
            changes["stop_words"] = ()
        draft.update(settings=replace(draft.state.settings, **changes))


def trainable(dataset: Dataset) -> Reviews:
    if dataset.reviews is None:
        raise InputError("project.no_ratings")
    require_trainable(dataset.reviews)
    return dataset.reviews


def train(
    project: Project, settings: Settings | None = None, progress: Progress = no_progress
) -> Training | None:
    """A new model from the ratings, taught the answers too. It takes over the last one's policy and C.

    Without enough ratings, the answers alone are taught, and there is no training to return.
    """
    state = project.state()
    settings, dataset = settings or state.settings, results.dataset(project, state.exports)
    try:
        reviews = trainable(dataset)
    except InputError:
        if not state.answers:
            raise
        teach(project, progress)
        return None
    trained = training.train(reviews, settings, progress)
    candidate = _carried_candidate(project, state.evaluated, trained.evaluation)
    if candidate is not trained.evaluation.best:
        trained = replace(trained, model=training.refit(reviews, trained.evaluation, candidate, progress))
    taught = teaching.teach(trained.model, lessons(state, dataset))
    progress(1, Message("project.saving"))
    with project.changing() as draft:
        earlier = draft.state.evaluated
        _use_new(
            draft,
            origin="trained",
            source=state.exports.name,
            reviews=trained.model.card.rows,
            evaluation=draft.put(evaluation_bytes(trained.evaluation)),
            policy=earlier.policy if earlier else Policy(),
            **_parts(draft, trained.model, taught),
        )
        draft.update(settings=settings)
    return trained


def picked_point(evaluation: Evaluation, stored: StoredModel) -> tuple[float, float] | None:
    """The C and L1 ratio that the analyst picked, if they are not the suggested ones."""
    return None if stored.point == (evaluation.best.c, evaluation.best.l1_ratio) else stored.point


def carries_over(point: tuple[float, float], evaluation: Evaluation, settings: Settings) -> bool:
    """A C means something else in another recipe, or under another penalty."""
    return settings.recipe == evaluation.settings.recipe and point in settings.grid


def teach(project: Project, progress: Progress = no_progress) -> None:
    """The model in use, taught every answer so far. Teaching it again renews it, so one undo is enough."""
    state = project.state()
    stored = state.model
    base = read_model(project.get(stored.untaught)) if stored and stored.untaught else starter_model(progress)
    taught = teaching.teach(base, lessons(state, results.dataset(project, state.exports)))
    if taught is base:
        raise InputError("project.nothing_to_teach")
    progress(1, Message("project.saving"))
    with project.changing() as draft:
        origin = vars(_numbered(draft, stored.number)) if stored else {"reviews": 0, "untaught": None}
        if stored and origin["untaught"] != stored.untaught:  # Another tab chose another C.
            raise InputError("project.changed", name=project.name)
        lesson = _taught_parts(draft, base, taught, is_stored=bool(origin["untaught"]))
        # The model in use may have been taught meanwhile, by a second press or in another tab.
        if (now := draft.state.model) and now.origin == "taught" and now.untaught == origin["untaught"]:
            _change(draft, now.number, made=datetime.now(UTC), **lesson)
        else:
            _use_new(draft, **{"source": state.exports.name} | origin | lesson | {"origin": "taught"})


def choose_c(
    project: Project, number: int, point: tuple[float, float], progress: Progress = no_progress
) -> None:
    """Fit the same reviews again at another point of the model's curve."""
    with project.reading() as draft:
        state, stored = draft.state, _numbered(draft, number)
    evidence, dataset = (
        results.evaluation(project, stored.evaluation),
        results.dataset(project, state.exports),
    )
    rows = learned_rows(dataset, evidence).rows
    if (here := rows >= 0).mean() < _FEWEST_LEFT:
        raise InputError("project.reviews_gone")
    reviews = Reviews([dataset.texts[row] for row in rows[here]], evidence.labels[here], evidence.classes)
    model = training.refit(reviews, evidence, evidence.candidate(*point), progress)
    taught = teaching.teach(model, lessons(state, dataset)) if stored.taught else model
    progress(1, Message("project.saving"))
    with project.changing() as draft:
        _change(draft, number, **_parts(draft, model, taught))


def decide(project: Project, number: int, **changes: Any) -> None:
    """Change fields of a model's `Policy`, and no others."""
    with project.changing() as draft:
        _change(draft, number, policy=replace(_numbered(draft, number).policy, **changes))


def open_file(project: Project, source: Source) -> None:
    try:
        model = read_model(source.content)
    except InputError as error:
        raise InputError("project.in_file", name=source.name, problem=error.as_message()) from error
    with project.changing() as draft:
        part = draft.put(source.content)
        _use_new(draft, origin="opened", source=source.name, reviews=model.card.rows, untaught=part)


def use(project: Project, number: int | None) -> None:
    with project.changing() as draft:
        draft.update(in_use=number and _numbered(draft, number).number)


def delete(project: Project, number: int) -> None:
    """If it was in use, the model that it replaced is used again. This undoes a training or a teaching."""
    with project.changing() as draft:
        stored = _numbered(draft, number)
        draft.update(models=tuple(each for each in draft.state.models if each is not stored))
        if draft.state.in_use == number:
            draft.update(in_use=stored.replaced if draft.state.model_numbered(stored.replaced) else None)


def learned_rows(dataset: Dataset, evaluation: Evaluation) -> LearnedRows:
    # Of the rows with one text, the one that a training would use comes first.
    order = np.concatenate([dataset.review_rows, np.arange(len(dataset.texts))])
    known, firsts = np.unique(fingerprints(dataset.texts)[order], return_index=True)
    rows = np.append(order[firsts], -1)[pd.Index(known).get_indexer(pd.Index(evaluation.fingerprints))]
    usable = np.isin(rows, dataset.review_rows) & (dataset.reviews is not None)
    differs = dataset.ratings[rows] != np.array(evaluation.classes, object)[evaluation.labels]
    return LearnedRows(rows, int((usable & differs).sum()))


def lessons(state: State, dataset: Dataset) -> Reviews:
    """The answers that can teach: negative or positive, and one for each text."""
    labels = {each.id: _TAUGHT.index(each.label) for each in state.answers if each.label in _TAUGHT}
    rows = np.flatnonzero(np.isin(dataset.ids, np.array(list(labels), np.uint64))).tolist()
    classes = np.array([labels[int(dataset.ids[row])] for row in rows], np.intp)
    return merged(Reviews([dataset.texts[row] for row in rows], classes))[0]


def _carried_candidate(project: Project, earlier: StoredModel | None, evaluation: Evaluation) -> Candidate:
    if earlier:
        before = results.evaluation(project, earlier.evaluation)
        if (point := picked_point(before, earlier)) and carries_over(point, before, evaluation.settings):
            return evaluation.candidate(*point)
    return evaluation.best


def _parts(draft: Draft, untaught: Model, taught: Model) -> dict[str, Any]:
    return {
        "untaught": draft.put(model_bytes(untaught)),
        "point": (untaught.card.c, untaught.card.l1_ratio),
        **_taught_parts(draft, untaught, taught),
    }


def _taught_parts(draft: Draft, untaught: Model, taught: Model, is_stored: bool = True) -> dict[str, Any]:
    """The starter is not stored, and may change with an upgrade, so what builds on it is kept whole."""
    is_lesson = taught is not untaught and is_stored
    kept = teaching.lesson_of(taught, untaught) if is_lesson else taught
    return {
        "taught": None if taught is untaught else draft.put(model_bytes(kept)),
        "taught_is_lesson": is_lesson,
        "answers": taught.card.answers - untaught.card.answers,
    }


def _use_new(draft: Draft, **fields: Any) -> None:
    state, number = draft.state, draft.state.last_model + 1
    fields.update(number=number, made=datetime.now(UTC), replaced=state.in_use)
    draft.update(models=(*state.models, StoredModel(**fields)), in_use=number, last_model=number)


def _change(draft: Draft, number: int, **changes: Any) -> None:
    stored = _numbered(draft, number)
    draft.update(
        models=tuple(replace(each, **changes) if each is stored else each for each in draft.state.models)
    )


def _numbered(draft: Draft, number: int) -> StoredModel:
    if stored := draft.state.model_numbered(number):
        return stored
    raise InputError("project.changed", name=draft.project.name)
