"""Notices and errors as a catalogue key plus values. `lrcore.i18n` finds their sentences."""

from collections.abc import Callable


class Message:
    def __init__(self, code: str, /, **values: object) -> None:
        self.code = code
        self.values = values

    def __repr__(self) -> str:
        return f"{self.code} {self.values}"


class InputError(Message, Exception):
    """Something the user gave cannot be used; the message says what to change."""

    def __str__(self) -> str:
        return repr(self)

    def as_message(self) -> Message:
        """For keeping: the error itself holds on to everything in its traceback, such as a whole file."""
        return Message(self.code, **self.values)


# Long work reports the share done, from 0 to 1, and what it is doing.
Progress = Callable[[float, Message], None]


def no_progress(share: float, doing: Message) -> None:
    """The default for callers that show none."""


def stage(progress: Progress, start: float, stop: float) -> Progress:
    """Progress for the part of a longer job that runs from `start` to `stop`."""
    return lambda share, doing: progress(start + share * (stop - start), doing)
