"""A project on disk: its name, its state, and the one way to change that state."""

import hashlib
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec
import pandas as pd

from lrcore.messages import InputError
from lrcore.reviews.project.records import Part, State
from lrcore.reviews.subjects.edits import Edits
from lrcore.store.sqlite import Parts, Store

STATE = "state"
_RESULT = "result/"


@dataclass
class Draft:
    """A project inside a transaction."""

    project: "Project"
    parts: Parts
    state: State

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def put(self, content: bytes) -> Part:
        part = hashlib.sha256(content).hexdigest()[:32]
        self.parts.put(part, content)
        return part

    def get(self, part: Part) -> bytes:
        if (content := self.parts.get(part)) is None:
            code = "project.damaged" if part in self.state.parts else "project.changed"
            raise InputError(code, name=self.project.name)
        return content


@dataclass(frozen=True)
class Project:
    """The name stands in a file of its own, so that a project which cannot be opened is still known by it."""

    folder: Path

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def name(self) -> str:
        try:
            return (self.folder / "name").read_text(encoding="utf-8", errors="replace") or self.id
        except OSError:
            return self.id

    @property
    def store(self) -> Store:
        return Store(self.folder / "project.sqlite", self.name)

    def state(self) -> State:
        with self.reading() as draft:
            return draft.state

    def get(self, part: Part) -> bytes:
        with self.reading() as draft:
            return draft.get(part)

    def update(self, **changes: Any) -> None:
        with self.changing() as draft:
            draft.update(**changes)

    def edit_subjects(self, change: Callable[[Edits], Edits]) -> None:
        with self.changing() as draft:
            draft.update(edits=change(draft.state.edits))

    @contextmanager
    def reading(self, writing: bool = False) -> Iterator[Draft]:
        with self.store.transaction(writing) as parts:
            try:
                state = msgspec.json.decode(parts.get(STATE) or b"", type=State)
            except (msgspec.DecodeError, InputError) as error:
                raise InputError("project.damaged", name=self.name) from error
            yield Draft(self, parts, state)

    @contextmanager
    def changing(self) -> Iterator[Draft]:
        """The draft starts from the latest state, so that no other writer's change is lost."""
        with self.reading(writing=True) as draft:
            before = draft.state
            yield draft
            draft.update(revision=before.revision + 1)
            draft.parts.put(STATE, msgspec.json.encode(draft.state))
            gone, has_moved = before.parts - draft.state.parts, draft.state.holdings != before.holdings
            for name in draft.parts.names() - draft.state.parts - {STATE}:
                if has_moved or not name.startswith(_RESULT) or name.split("/")[1] in gone:
                    draft.parts.drop(name)

    def result(self, kind: str, key: str) -> pd.DataFrame | None:
        """A costly table, if it was kept. It goes when the reviews change, or when the part `kind` goes."""
        with self.store.transaction() as parts:
            content = parts.get(f"{_RESULT}{kind}/{key}")
        return None if content is None else read_frame(content)

    def keep_result(self, kind: str, key: str, frame: pd.DataFrame) -> None:
        content = frame_bytes(frame)
        with self.store.transaction(writing=True) as parts:
            for name in parts.names():
                if name.startswith(f"{_RESULT}{kind}/"):
                    parts.drop(name)
            parts.put(f"{_RESULT}{kind}/{key}", content)


def frame_bytes(frame: pd.DataFrame) -> bytes:
    return frame.to_parquet(index=False, compression="zstd")


def read_frame(content: bytes) -> pd.DataFrame:
    return pd.read_parquet(io.BytesIO(content))
