"""The analyst's own verdicts: answers about reviews that were drawn, and corrections of any others."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from lrcore.messages import InputError
from lrcore.reviews.corpus.dataset import Dataset
from lrcore.reviews.findings.checking import Answer, Draw, Label
from lrcore.reviews.findings.scoring import Scored, draw
from lrcore.reviews.project.project import Draft, Project
from lrcore.reviews.project.records import State
from lrcore.tables.names import plain_name
from lrcore.tables.table import Table
from lrcore.text.folding import fingerprints

_SPELLINGS: dict[Label, str] = {
    "negative": "negative|差评|负面|不满意|消极",
    "mixed": "mixed|neutral|有好有坏|好坏参半|褒贬不一|中评|中性|混合",
    "positive": "positive|好评|正面|满意|积极",
    "none": "none|no opinion|无明确态度|无态度|没有态度|无",
}
_LABEL_OF = {word: label for label, words in _SPELLINGS.items() for word in words.split("|")}


def upcoming(scored: Scored, state: State, count: int) -> list[Draw]:
    """The reviews that are waiting for an answer, then new draws. One state always gives the same ones."""
    waiting = list(state.waiting[:count])
    return waiting + draw(scored, state.answers, state.waiting, count - len(waiting), state.last_review)


def answer(project: Project, labels: Mapping[int, Label], offered: Sequence[Draw] = ()) -> None:
    """Draws in `offered` that get no answer now go on waiting. An answer without a draw is a correction."""
    with project.changing() as draft:
        _answer(draft, labels, offered)


def answer_first(project: Project, offered: Sequence[Draw], label: Label) -> None:
    """Answers the first draw, unless it has its answer: a key pressed before the next review is on screen."""
    with project.changing() as draft:
        if not any(each.draw and each.id == offered[0].id for each in draft.state.answers):
            _answer(draft, {offered[0].id: label}, offered)


def undo_last(project: Project) -> None:
    """The draw that was answered last is asked again."""
    with project.changing() as draft:
        if drawn := [each.id for each in draft.state.answers if each.draw]:
            _correct(draft, drawn[-1], None)


def correct(project: Project, review: int, label: Label | None) -> None:
    """The analyst picked this review, so it does not count as drawn. None takes their verdict back."""
    with project.changing() as draft:
        _correct(draft, review, label)


def restore(project: Project, review: int, before: Answer | None) -> None:
    """Undoes `correct`, given the answer that the review had until then."""
    if before and before.draw:
        answer(project, {review: before.label})
    else:
        correct(project, review, before.label if before else None)


def handle(project: Project, alerts: Sequence[tuple[int, str]], handled: bool = True) -> None:
    """Ticks alerts as handled, or takes the ticks back. Each is a review's id and the alert's kind."""
    with project.changing() as draft:
        before = set(draft.state.handled)
        draft.update(handled=tuple(sorted(before.union(alerts) if handled else before.difference(alerts))))


def ask(project: Project, scored: Scored, count: int) -> pd.DataFrame:
    """A table to fill in elsewhere. Its draws wait in the project until `read_answers` brings it back."""
    with project.changing() as draft:
        draws = upcoming(scored, draft.state, count)
        if not draws:
            raise InputError("project.nothing_to_ask")
        draft.update(waiting=tuple(dict.fromkeys((*draft.state.waiting, *draws))))
    dataset, rows = scored.dataset, scored.rows_of([each.id for each in draws])
    cells = dataset.table.frame.take(rows).reset_index(drop=True)
    table = pd.DataFrame({"id": dataset.ids[rows], "text": cells[dataset.text_column]})
    if dataset.follow_up_column and (cells[dataset.follow_up_column] != "").any():
        table["follow_up"] = cells[dataset.follow_up_column]
    return table.assign(answer="")


def read_answers(table: Table, dataset: Dataset) -> dict[int, Label]:
    """The filled rows of a table that `ask` gave."""
    frame = table.frame.rename(columns=plain_name)
    if not frame.columns.is_unique or not {"id", "answer"} <= set(frame.columns):
        raise InputError("project.not_answers", name=table.name)
    frame = frame[frame["answer"].str.strip() != ""]
    ids = frame["id"].str.strip().str.removesuffix(".0")
    rows = pd.Index(dataset.ids.astype(str)).get_indexer(pd.Index(ids))
    labels: dict[int, Label] = {}
    for review, row, cell in zip(ids, rows, frame["answer"], strict=True):
        if row < 0:
            raise InputError("project.unknown_review", name=table.name, id=review)
        if not (label := _LABEL_OF.get(plain_name(cell))):
            raise InputError("project.unknown_answer", name=table.name, id=review, answer=cell)
        if labels.setdefault(int(review), label) != label:
            raise InputError("project.two_answers", name=table.name, id=review)
    if not labels:
        raise InputError("project.no_answers", name=table.name)
    if "text" in frame:
        ours, theirs = (
            fingerprints(each.tolist()) for each in (dataset.table.frame[dataset.text_column], frame["text"])
        )
        differs = theirs != ours[rows]
        if differs.mean() > 0.5:
            raise InputError("project.other_reviews", name=table.name)
        # A spreadsheet may garble a text, but does not turn it into another review's.
        if (moved := differs & np.isin(theirs, ours) & frame["text"].str.contains(r"[^\s?]")).any():
            raise InputError("project.moved_text", name=table.name, id=ids[moved].iloc[0])
    return labels


def _answer(draft: Draft, labels: Mapping[int, Label], offered: Sequence[Draw]) -> None:
    given = {each.id: each for each in draft.state.answers}
    answered = {each.id: each.draw for each in given.values() if each.draw}
    waiting = {each.id: each for each in draft.state.waiting}
    waiting |= {each.id: each for each in offered if each.id not in answered and each.id not in waiting}
    for review, label in labels.items():
        given.pop(review, None)
        given[review] = Answer(review, label, answered.get(review) or waiting.pop(review, None))
    draft.update(answers=tuple(given.values()), waiting=tuple(waiting.values()))


def _correct(draft: Draft, review: int, label: Label | None) -> None:
    state = draft.state
    drawn = next((each.draw for each in state.answers if each.id == review), None)
    others = tuple(each for each in state.answers if each.id != review)
    if label:
        draft.update(answers=(*others, Answer(review, label, drawn)))
    else:
        draft.update(answers=others, waiting=(drawn, *state.waiting) if drawn else state.waiting)
