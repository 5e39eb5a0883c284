"""Every sentence a user reads. The key `area.name` is the entry `name` in a package's `texts/area.toml`.

A sentence is a format string. `{count:review|reviews}` gives the first form if `count` is 1, else the second.
"""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter

from lrcore.messages import Message
from lrcore.sentiment.reviews import class_name

LANGUAGES = ("zh", "en")
AREAS = {path.stem: path for path in Path(__file__).parents[1].glob("*/texts/*.toml")}


class _PluralFormatter(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        one, bar, other = format_spec.partition("|")
        return (one if value == 1 else other) if bar else format(value, format_spec)


@cache
def catalogue(area: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(AREAS[area].read_text(encoding="utf-8"))


def language_of(locale: str | None) -> str:
    """Our language for a locale such as `zh-TW`, `en_GB.UTF-8` or Windows' `Chinese (Simplified)_China`."""
    return "zh" if (locale or "").lower().startswith(("zh", "chinese")) else "en"


@dataclass(frozen=True)
class Translator:
    lang: str

    def __call__(self, key: str, /, **values: object) -> str:
        area, name = key.split(".", 1)
        sentence = catalogue(area)[name][self.lang]
        return _PluralFormatter().vformat(sentence, (), values)

    def message(self, message: Message) -> str:
        return self(message.code, **{name: self._value(value) for name, value in message.values.items()})

    def join(self, items: list[str] | tuple[str, ...]) -> str:
        return self("app.comma").join(items)

    def sentences(self, sentences: Iterable[str]) -> str:
        """Chinese leaves no space after a full stop."""
        return ("" if self.lang == "zh" else " ").join(sentences)

    def class_name(self, name: str) -> str:
        return str(self._value(class_name(name)))

    def _value(self, value: object) -> object:
        if isinstance(value, Message):
            return self.message(value)
        if isinstance(value, list | tuple):
            return self.join([str(self._value(item)) for item in value])
        return value
