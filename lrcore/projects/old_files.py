"""What a browser's file of format 1 holds, and how it is stored today. `migration.py` calls this."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec

from lrcore.factors.choices import first_question
from lrcore.factors.project import SAMPLE, Choices, FactorProject, put_table, sample_project
from lrcore.factors.question import Question
from lrcore.messages import InputError
from lrcore.paths import home_folder
from lrcore.reviews.project.project import Project
from lrcore.store import documents
from lrcore.store.preferences import change_preferences, read_preferences
from lrcore.store.sqlite import Store
from lrcore.tables.outcomes import possible_outcomes
from lrcore.tables.profile import Profile
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import ReadOptions, Source

_SAMPLES = ("tumours", "orders")
_LIVE = "live-"
Files = tuple[list[Source], ReadOptions]


@dataclass(frozen=True)
class _Label:
    stamp: str  # random, and new with each upload
    options: ReadOptions


@dataclass(frozen=True)
class _MadeFor:
    """Stored among the choices: the columns of the table that they were made for."""

    columns: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _OldFile:
    parts: Mapping[str, bytes | None]

    def get(self, name: str, kind: Any, default: Any = None) -> Any:
        content = self.parts.get(name)
        return default if content is None else msgspec.msgpack.decode(content, type=kind)

    def table(self, name: str) -> Files | None:
        label, sources = self.get(f"{name}-label", _Label), self.get(f"{name}-files", list[Source])
        return (sources, label.options) if label and sources else None


def convert(path: Path) -> None:
    with Store(path, str(path)).transaction() as parts:
        old = _OldFile({name: parts.get(name) for name in parts.names()})
    try:
        _store(old, browser=path.stem)
    except msgspec.DecodeError as error:
        raise InputError("project.damaged", name=str(path)) from error


def _store(old: _OldFile, browser: str) -> None:
    table, second = old.table("factors-table"), old.table("factors-second")
    shown = old.get("factors-sample", str, _SAMPLES[0])
    for name in _SAMPLES:
        # One second table served whichever table was shown.
        ranked = second if name == shown and not table else None
        choices = old.get(f"factors-choices-{name}", Choices, Choices())
        if ranked or choices != Choices():
            _build(sample_project(name, browser), None, ranked, choices)
    last = SAMPLE + shown
    if table:
        # The same id on every attempt, and as hard to guess as any other.
        last = hashlib.sha256(old.get("factors-table-label", _Label).stamp.encode()).hexdigest()[:32]
        _build(FactorProject(home_folder() / documents.PROJECTS / last), table, second, _choices(old, table))
    newer = read_preferences(browser)
    texts = {name.removeprefix(_LIVE): old.get(name, str) for name in old.parts if name.startswith(_LIVE)}
    if review_project := old.get("project", str, ""):
        _move_wordings(review_project, {box: texts.pop(box) for box in ("first", "second") if box in texts})
    change_preferences(
        browser,
        review_project=newer.review_project or review_project,
        factor_project=newer.factor_project or last,
        live_texts=texts | newer.live_texts,
    )


def _move_wordings(id_: str, texts: dict[str, str]) -> None:
    """The Words page's texts now belong to a project. If that was deleted, they go too."""
    if texts and any(each.id == id_ for each in documents.listed()):
        try:
            with documents.with_id(Project, id_).changing() as draft:
                draft.update(wordings=tuple((texts | dict(draft.state.wordings)).items()))
        except InputError as error:
            # A damaged project must not hold up the rest.
            if error.code != "project.damaged":
                raise


def _choices(old: _OldFile, table: Files) -> Choices:
    """They may be left over from an earlier table."""
    choices: Choices = old.get("factors-choices-own", Choices, Choices())
    made_for = old.get("factors-choices-own", _MadeFor, _MadeFor())
    with suppress(InputError):
        columns = Profile(read_table(*table))
        fitting = choices.carried_over(made_for.columns, columns)
        return replace(
            fitting, question=fitting.question or _guess(columns), per_sd=choices.per_sd, view=choices.view
        )
    return choices


def _guess(columns: Profile) -> Question | None:
    """Format 1 did not store its guess, which was always yes against the rest. Today's may differ."""
    with suppress(InputError):
        then = first_question(columns, possible_outcomes(columns)[0])
        if then.kind != "binary" or then != first_question(columns):
            return Question(then.target, then.positive)
    return None


def _build(project: FactorProject, table: Files | None, second: Files | None, choices: Choices) -> None:
    with documents.locked(project.folder.parent.name):
        if not project.exists:
            name = documents.name_after(table[0][0]) if table else project.id
            with documents.building(project, name), project.changing() as draft:
                tables = [put_table(draft, *files) if files else None for files in (table, second)]
                draft.update(table=tables[0], second=tables[1], choices=choices)
