"""This browser's preferences. A disk that cannot be written stops no page: they are only forgotten."""

from contextlib import suppress
from typing import Any

from lrcore.messages import InputError
from lrcore.projects.migration import migrate
from lrcore.store.preferences import Preferences, change_preferences, read_preferences
from lrcore.ui.access import browser_id


def preferences() -> Preferences:
    migrate()
    return read_preferences(browser_id())


def set_preferences(**changes: Any) -> None:
    with suppress(InputError):
        change_preferences(browser_id(), **changes)
