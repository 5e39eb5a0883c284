"""What one browser keeps outside any project: the factors page's table and choices, the live box's text."""

from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from lrcore.paths import home_folder
from lrcore.store.sqlite import Store, private_folder

T = TypeVar("T")
_FOLDER = "desks"


@dataclass(frozen=True)
class Desk:
    owner: str

    @property
    def _store(self) -> Store:
        path = home_folder() / _FOLDER / f"{self.owner}.sqlite"
        return Store(path, str(path))

    @property
    def _exists(self) -> bool:
        return self._store.path.is_file() and self._store.path.stat().st_size > 0

    def get(self, name: str, kind: type[T] | Any, default: T) -> T:
        if not self._exists:
            return default
        with self._store.transaction() as parts:
            content = parts.get(name)
        return default if content is None else msgspec.msgpack.decode(content, type=kind)

    def put(self, name: str, value: object) -> None:
        if not self._exists:
            private_folder(_FOLDER)
            self._store.create()
        with self._store.transaction(writing=True) as parts:
            parts.put(name, msgspec.msgpack.encode(value))

    def drop(self, name: str) -> None:
        if self._exists:
            with self._store.transaction(writing=True) as parts:
                parts.drop(name)
