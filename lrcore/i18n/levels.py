"""The levels of a column that no cell spells."""

from lrcore.i18n import Translator
from lrcore.tables.column import BLANK, NOT_GIVEN, NOT_TICKED, TICKED

_KEYS = {BLANK: "blank", NOT_GIVEN: "not_given", TICKED: "ticked", NOT_TICKED: "not_ticked"}


def translated(text: str | None, t: Translator) -> str:
    """With those levels in the reader's language."""
    text = str(text)
    for level, key in _KEYS.items():
        if level in text:
            text = text.replace(level, t(f"values.{key}"))
    return text
