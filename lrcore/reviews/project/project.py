"""The review project, as a kind of stored document."""

import io
from collections.abc import Callable
from contextlib import suppress

import msgspec
import pandas as pd

from lrcore.messages import InputError
from lrcore.reviews.project.records import State
from lrcore.reviews.subjects.edits import Edits
from lrcore.store import document

Draft = document.Draft[State]
_RESULT = "result/"


class Project(document.Document[State]):
    kind = "reviews"
    state_type = State

    def decode_state(self, content: bytes) -> State:
        fields = msgspec.json.decode(content, type=dict[str, msgspec.Raw])
        if "holdings" in fields:  # format 1
            content = msgspec.json.encode(fields | {"exports": fields["holdings"]})
        return super().decode_state(content)

    def edit_subjects(self, change: Callable[[Edits], Edits]) -> None:
        with self.changing() as draft:
            draft.update(edits=change(draft.state.edits))

    def result(self, kind: str, key: str) -> pd.DataFrame | None:
        """A costly table, if it is cached and undamaged."""
        with suppress(InputError), self.store.transaction() as parts:
            if content := parts.get(f"{_RESULT}{kind}/{key}"):
                return read_frame(content)
        return None

    def keep_result(self, kind: str, key: str, frame: pd.DataFrame) -> None:
        content = frame_bytes(frame)
        with self.store.transaction(writing=True) as parts:
            for name in parts.names():
                if name.startswith(f"{_RESULT}{kind}/"):
                    parts.drop(name)
            parts.put(f"{_RESULT}{kind}/{key}", content)

    def is_still_valid(self, cached: str, before: State, after: State) -> bool:
        """A result goes when the reviews change, or with the model that made it."""
        return (
            cached.startswith(_RESULT)
            and after.exports.as_scored == before.exports.as_scored
            and cached.split("/")[1] not in before.parts - after.parts
        )


def frame_bytes(frame: pd.DataFrame) -> bytes:
    return frame.to_parquet(index=False, compression="zstd")


def read_frame(content: bytes) -> pd.DataFrame:
    return pd.read_parquet(io.BytesIO(content))
