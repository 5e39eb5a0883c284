"""The analyst's changes to the subjects. A subject keeps its id whatever it is called."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from lrcore.i18n import LANGUAGES, Translator
from lrcore.messages import InputError, Message
from lrcore.reviews.subjects.builtin import OTHER, SUBJECTS
from lrcore.text.folding import code_points, fold, is_content

LONGEST_NAME = 40
LONGEST_WORD = 40
MOST_WORDS = 100
MOST_ADDED = 50
_ADDED = "added-"


@dataclass(frozen=True)
class Added:
    """A subject of the analyst's own: any clause that holds one of its words is about it."""

    id: str
    name: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class Edits:
    renamed: tuple[tuple[str, str], ...] = ()  # id, name
    merged: tuple[tuple[str, str], ...] = ()  # id, the id that it counts under
    hidden: tuple[str, ...] = ()
    added: tuple[Added, ...] = ()

    @property
    def subjects(self) -> tuple[str, ...]:
        """Every id, merged and hidden ones included."""
        return (*SUBJECTS, *(added.id for added in self.added), OTHER)

    @property
    def shown(self) -> tuple[str, ...]:
        return tuple(s for s in self.subjects if self.counted_under(s) == s and s not in self.hidden)

    def counted_under(self, subject: str) -> str:
        merged = dict(self.merged)
        while subject in merged:
            subject = merged[subject]
        return subject

    def is_hidden(self, subject: str) -> bool:
        """Whether it is hidden itself, or merged into a subject that is."""
        into = dict(self.merged).get(subject)
        return subject in self.hidden or (into is not None and self.is_hidden(into))

    def rename(self, subject: str, name: str) -> "Edits":
        self._require(subject)
        renamed = (*_without(self.renamed, subject), (subject, _checked_name(name)))
        return replace(self, renamed=renamed)._with_own_name(subject)

    def unrename(self, subject: str) -> "Edits":
        return replace(self, renamed=_without(self.renamed, subject))._with_own_name(subject)

    def merge(self, subject: str, into: str) -> "Edits":
        self._require(subject, into)
        if OTHER in (subject, into):
            raise InputError("subjects.merge_other")
        apart = self.unmerge(subject)
        if apart.counted_under(into) == subject:
            raise InputError("subjects.merge_itself")
        return replace(self, merged=(*apart.merged, (subject, into)))

    def unmerge(self, subject: str) -> "Edits":
        return replace(self, merged=_without(self.merged, subject))

    def hide(self, subject: str) -> "Edits":
        self._require(subject)
        return replace(self, hidden=(*self.unhide(subject).hidden, subject))

    def unhide(self, subject: str) -> "Edits":
        return replace(self, hidden=tuple(hidden for hidden in self.hidden if hidden != subject))

    def add(self, name: str, words: str | Iterable[str]) -> "Edits":
        """The new subject is `added[-1]` of the result. `words` may be one line, as it was typed."""
        if len(self.added) >= MOST_ADDED:
            raise InputError("subjects.too_many_added", most=MOST_ADDED)
        number = max((int(added.id.removeprefix(_ADDED)) for added in self.added), default=0) + 1
        subject = f"{_ADDED}{number}"
        added = Added(subject, _checked_name(name), _checked_words(words))
        return replace(self, added=(*self.added, added))._with_own_name(subject)

    def reword(self, subject: str, words: str | Iterable[str]) -> "Edits":
        """Gives an added subject other words."""
        if subject not in (added.id for added in self.added):
            raise InputError("subjects.unknown", subject=subject)
        new = _checked_words(words)
        return replace(self, added=tuple(replace(a, words=new) if a.id == subject else a for a in self.added))

    def remove(self, subject: str) -> "Edits":
        """Undoes `add`. Subjects that were merged into this one stand alone again."""
        return replace(
            self.unhide(subject),
            renamed=_without(self.renamed, subject),
            merged=tuple(pair for pair in self.merged if subject not in pair),
            added=tuple(added for added in self.added if added.id != subject),
        )

    def _require(self, *subjects: str) -> None:
        for subject in subjects:
            if subject not in self.subjects:
                raise InputError("subjects.unknown", subject=subject)

    def _with_own_name(self, subject: str) -> "Edits":
        """Refuses these edits if another subject has the same name in either language."""
        others = [other for other in self.subjects if other != subject]
        taken = {fold(name) for other in others for name in _spellings(other, self)}
        for name in _spellings(subject, self):
            if fold(name) in taken:
                raise InputError("subjects.name_taken", name=name)
        return self


def subject_name(subject: str, edits: Edits = Edits()) -> Message | str:
    """The analyst's own name for a subject, or the built-in one, to be translated."""
    own = {added.id: added.name for added in edits.added} | dict(edits.renamed)
    return own.get(subject) or Message(f"subject_names.{subject.replace(' ', '_')}")


def _spellings(subject: str, edits: Edits) -> list[str]:
    name = subject_name(subject, edits)
    return [name] if isinstance(name, str) else [Translator(lang).message(name) for lang in LANGUAGES]


def _without(pairs: tuple[tuple[str, str], ...], subject: str) -> tuple[tuple[str, str], ...]:
    return tuple(pair for pair in pairs if pair[0] != subject)


def _checked_name(name: str) -> str:
    name = " ".join(name.split())
    # Scored files put a semicolon between names.
    if not 0 < len(name) <= LONGEST_NAME or ";" in fold(name):
        raise InputError("subjects.bad_name", most=LONGEST_NAME)
    return name


def _checked_words(words: str | Iterable[str]) -> tuple[str, ...]:
    """Commas and the like part words. So do spaces, except within an English phrase."""
    line = words if isinstance(words, str) else ",".join(words)
    parts = re.split(r"[,，、;；/|\n]|(?<![a-zA-Z0-9])\s|\s(?![a-zA-Z0-9])", line)
    found = tuple(dict.fromkeys(filter(None, map(_trimmed, parts))))
    if not 0 < len(found) <= MOST_WORDS or max(map(len, found)) > LONGEST_WORD:
        raise InputError("subjects.bad_words", most=MOST_WORDS, longest=LONGEST_WORD)
    return found


def _trimmed(word: str) -> str:
    """Without the spaces, quotation marks and other punctuation around it."""
    letters = is_content()[code_points(word)].nonzero()[0]
    return word[letters[0] : letters[-1] + 1] if len(letters) else ""
