"""A stored document: a name, a frozen state that changes in one transaction, and large parts by hash."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import msgspec

from lrcore.messages import InputError
from lrcore.store.sqlite import Parts, Store, store_bytes

Part = str  # the hash of its content
UNFINISHED = "unfinished"  # a file of this name marks a folder that is being built or deleted
_STATE, _KIND = "state", "kind"
_FORMAT_1_KIND = b"reviews"


class State(Protocol):
    """A frozen dataclass with a default for every field, so that a new field needs no migration."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def revision(self) -> int: ...

    @property
    def parts(self) -> set[Part]:
        """Every part that the state names. Any other is dropped."""


S = TypeVar("S", bound=State)


@dataclass
class Draft(Generic[S]):
    """A document inside a transaction."""

    project: "Document[S]"
    parts: Parts
    state: S

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def put(self, content: bytes) -> Part:
        part = part_name(content)
        self.parts.put(part, content)
        return part

    def get(self, part: Part) -> bytes:
        if (content := self.parts.get(part)) is None:
            code = "project.damaged" if part in self.state.parts else "project.changed"
            raise InputError(code, name=self.project.name)
        return content


@dataclass(frozen=True)
class Document(Generic[S]):
    """Each kind is a subclass. This class alone serves to list, rename and delete one of any kind.

    The name stands in a file of its own, so that a document which cannot be opened is still known by it.
    """

    folder: Path
    kind: ClassVar[str]
    state_type: ClassVar[type[Any]]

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
    def exists(self) -> bool:
        try:
            names = [each.name for each in self.folder.iterdir()]
        except OSError as error:
            return isinstance(error, PermissionError)
        return bool(names) and UNFINISHED not in names

    @property
    def store(self) -> Store:
        return Store(self.folder / "project.sqlite", self.name)

    def stored_kind(self) -> str:
        with self.store.transaction() as parts:
            return _kind(parts)

    def state(self) -> S:
        with self.reading() as draft:
            return draft.state

    def get(self, part: Part) -> bytes:
        with self.reading() as draft:
            return draft.get(part)

    def update(self, **changes: Any) -> None:
        with self.changing() as draft:
            draft.update(**changes)

    def create(self) -> None:
        """With an empty state. Only `documents.building` calls this."""
        self.store.create()
        self.store.path.chmod(0o600)
        with self.store.transaction(writing=True) as parts:
            parts.put(_KIND, self.kind.encode())
            parts.put(_STATE, msgspec.json.encode(self.state_type()))

    @contextmanager
    def reading(self, writing: bool = False) -> Iterator[Draft[S]]:
        with self.store.transaction(writing) as parts:
            if _kind(parts) != self.kind:
                raise InputError(f"projects.not_{self.kind}", name=self.name)
            try:
                state = self.decode_state(parts.get(_STATE) or b"")
            except (msgspec.DecodeError, InputError) as error:
                raise InputError("project.damaged", name=self.name) from error
            yield Draft(self, parts, state)

    @contextmanager
    def changing(self) -> Iterator[Draft[S]]:
        """The draft starts from the latest state, so that no other writer's change is lost."""
        with self.reading(writing=True) as draft:
            before = draft.state
            yield draft
            draft.update(revision=before.revision + 1)
            draft.parts.mark_current()
            draft.parts.put(_STATE, msgspec.json.encode(draft.state))
            for name in draft.parts.names() - draft.state.parts - {_STATE, _KIND}:
                if not self.is_still_valid(name, before, draft.state):
                    draft.parts.drop(name)

    def file_bytes(self) -> bytes:
        """The whole document as one file. It is copied part by part, so a damaged one is refused."""
        with self.reading() as draft:
            own = [(_KIND, self.kind.encode()), (_STATE, msgspec.json.encode(draft.state))]
            return store_bytes([*own, *((part, draft.get(part)) for part in sorted(draft.state.parts))])

    def decode_state(self, content: bytes) -> S:
        """A kind overrides this to read the states of earlier formats."""
        state: S = msgspec.json.decode(content, type=self.state_type)
        return state

    def is_still_valid(self, cached: str, before: S, after: S) -> bool:
        """Whether a part that the state does not name, a cached result, outlasts this change."""
        return False


def part_name(content: bytes) -> Part:
    return hashlib.sha256(content).hexdigest()[:32]


def _kind(parts: Parts) -> str:
    return (parts.get(_KIND) or _FORMAT_1_KIND).decode(errors="replace")
