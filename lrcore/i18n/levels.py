"""The levels of a column that no cell spells."""

from lrcore.i18n import Translator
from lrcore.tables.column import BLANK, NOT_GIVEN


def translated(text: str | None, t: Translator) -> str:
    """With the levels that stand for a gap in the reader's language."""
    return str(text).replace(BLANK, t("values.blank")).replace(NOT_GIVEN, t("values.not_given"))
