"""The analyst's changes to the subjects and faults. Each keeps its id whatever it is called."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from lrcore.i18n import LANGUAGES, Translator
from lrcore.messages import InputError, Message
from lrcore.reviews.subjects.builtin import OTHER, SUBJECTS
from lrcore.reviews.subjects.catalogue import Fault, builtin_faults
from lrcore.text.folding import code_points, fold, is_content

LONGEST_NAME = 40
LONGEST_WORD = 40
MOST_WORDS = 100
MOST_ADDED = 50
_ADDED, _ADDED_FAULT = "added-", "added-fault-"


@dataclass(frozen=True)
class Added:
    """A subject of the analyst's own: any clause that holds one of its words is about it."""

    id: str
    name: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class AddedFault:
    """A fault of the analyst's own: any clause that holds one of its words, without denial or praise."""

    id: str
    name: str
    words: tuple[str, ...]
    subject: str
    complaints_only: bool = False  # for words that only name a thing, such as 盖子


@dataclass(frozen=True)
class Exclusion:
    """The analyst's "not this": a clause of one review does not belong under a fault or a subject."""

    review: int  # its id
    target: str  # the id of the fault or subject
    clause: str


@dataclass(frozen=True)
class Edits:
    """Faults can be renamed and hidden like subjects. Only subjects are merged."""

    renamed: tuple[tuple[str, str], ...] = ()  # id, name
    merged: tuple[tuple[str, str], ...] = ()  # id, the id that it counts under
    hidden: tuple[str, ...] = ()
    added: tuple[Added, ...] = ()
    added_faults: tuple[AddedFault, ...] = ()
    exclusions: tuple[Exclusion, ...] = ()

    @property
    def subjects(self) -> tuple[str, ...]:
        """Every id, merged and hidden ones included."""
        return (*SUBJECTS, *(added.id for added in self.added), OTHER)

    @property
    def shown(self) -> tuple[str, ...]:
        return tuple(s for s in self.subjects if self.counted_under(s) == s and s not in self.hidden)

    @property
    def own(self) -> tuple[Added | AddedFault, ...]:
        """The subjects and faults that the analyst added."""
        return (*self.added, *self.added_faults)

    @property
    def all_faults(self) -> tuple[Fault, ...]:
        """Hidden ones included, each under its own subject."""
        return (*builtin_faults(), *(Fault(added.id, added.subject) for added in self.added_faults))

    @property
    def faults(self) -> tuple[Fault, ...]:
        """Those that are not hidden, each with the subject that it is counted under."""
        parents = {each: self.counted_under(each) for each in self.subjects if not self.is_hidden(each)}
        listed = [each for each in self.all_faults if each.id not in self.hidden and each.subject in parents]
        return tuple(Fault(fault.id, parents[fault.subject]) for fault in listed)

    def counted_under(self, subject: str) -> str:
        merged = _parents(self.merged, self.renamed, self.added)
        while subject in merged:
            subject = merged[subject]
        return subject

    def is_hidden(self, subject: str) -> bool:
        """Whether it is hidden itself, or merged into a subject that is."""
        into = _parents(self.merged, self.renamed, self.added).get(subject)
        return subject in self.hidden or (into is not None and self.is_hidden(into))

    def rename(self, subject: str, name: str) -> "Edits":
        self._require(subject, faults_too=True)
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
        self._require(subject, faults_too=True)
        return replace(self, hidden=(*self.unhide(subject).hidden, subject))

    def unhide(self, subject: str) -> "Edits":
        return replace(self, hidden=tuple(hidden for hidden in self.hidden if hidden != subject))

    def add(self, name: str, words: str | Iterable[str]) -> "Edits":
        """The new subject is `added[-1]` of the result. `words` may be one line, as it was typed."""
        added = Added(_new_id(_ADDED, self.added), _checked_name(name), _checked_words(words))
        return replace(self, added=(*self.added, added))._with_own_name(added.id)

    def add_fault(
        self, name: str, words: str | Iterable[str], subject: str = OTHER, complaints_only: bool = False
    ) -> "Edits":
        """The new fault is `added_faults[-1]` of the result."""
        self._require(subject)
        fault = _new_id(_ADDED_FAULT, self.added_faults)
        added = AddedFault(fault, _checked_name(name), _checked_words(words), subject, complaints_only)
        return replace(self, added_faults=(*self.added_faults, added))._with_own_name(fault)

    def limit_to_complaints(self, fault: str, only: bool) -> "Edits":
        changed = (replace(a, complaints_only=only) if a.id == fault else a for a in self.added_faults)
        return replace(self, added_faults=tuple(changed))

    def exclude(self, *exclusions: Exclusion) -> "Edits":
        self._require(*{each.target for each in exclusions}, faults_too=True)
        return replace(self, exclusions=tuple(dict.fromkeys((*self.exclusions, *exclusions))))

    def include(self, *exclusions: Exclusion) -> "Edits":
        """Undoes `exclude`."""
        undone = set(exclusions)
        return replace(self, exclusions=tuple(each for each in self.exclusions if each not in undone))

    def reword(self, subject: str, words: str | Iterable[str]) -> "Edits":
        """Gives an added subject or fault other words."""
        if subject not in (added.id for added in self.own):
            raise InputError("subjects.unknown", subject=subject)
        new = _checked_words(words)
        return replace(
            self,
            added=tuple(replace(a, words=new) if a.id == subject else a for a in self.added),
            added_faults=tuple(replace(a, words=new) if a.id == subject else a for a in self.added_faults),
        )

    def remove(self, subject: str) -> "Edits":
        """Undoes `add` or `add_fault`. A subject's merged ones stand alone, and its faults go to OTHER."""
        faults = (replace(a, subject=OTHER) if a.subject == subject else a for a in self.added_faults)
        return replace(
            self.unhide(subject),
            renamed=_without(self.renamed, subject),
            merged=tuple(pair for pair in self.merged if subject not in pair),
            added=tuple(added for added in self.added if added.id != subject),
            added_faults=tuple(added for added in faults if added.id != subject),
            exclusions=tuple(each for each in self.exclusions if each.target != subject),
        )

    def _require(self, *subjects: str, faults_too: bool = False) -> None:
        known = {*self.subjects, *(fault.id for fault in self.all_faults if faults_too)}
        for subject in subjects:
            if subject not in known:
                raise InputError("subjects.unknown", subject=subject)

    def _with_own_name(self, subject: str) -> "Edits":
        """Refuses these edits if another subject, or another fault, has the same name in either language."""
        peers = self.subjects if subject in self.subjects else [fault.id for fault in self.all_faults]
        taken = {fold(name) for other in peers if other != subject for name in spellings(other, self)}
        for name in spellings(subject, self):
            if fold(name) in taken:
                raise InputError("subjects.name_taken", name=name)
        return self


def subject_name(subject: str, edits: Edits = Edits()) -> Message | str:
    """The analyst's own name for a subject, or the built-in one, to be translated."""
    own = {added.id: added.name for added in edits.added} | dict(edits.renamed)
    return own.get(subject) or Message(f"subject_names.{subject.replace(' ', '_')}")


def fault_name(fault: str, edits: Edits = Edits()) -> Message | str:
    own = {added.id: added.name for added in edits.added_faults} | dict(edits.renamed)
    return own.get(fault) or Message(f"fault_names.{fault}")


def target_name(target: str, edits: Edits) -> Message | str:
    """Of a subject or a fault."""
    return subject_name(target, edits) if target in edits.subjects else fault_name(target, edits)


def spellings(target: str, edits: Edits) -> list[str]:
    name = target_name(target, edits)
    return [name] if isinstance(name, str) else [Translator(lang).message(name) for lang in LANGUAGES]


@lru_cache(maxsize=8)
def _parents(
    merged: tuple[tuple[str, str], ...], renamed: tuple[tuple[str, str], ...], added: tuple[Added, ...]
) -> dict[str, str]:
    """The subject that each merged one counts under.

    A stored project may have given a subject a name, such as 发票, that is now a built-in one's.
    The built-in subject then counts under the analyst's, so that no name is listed twice.
    """
    own, parents = {each.id: each.name for each in added} | dict(renamed), dict(merged)
    for subject, name in own.items():
        twin = _builtin_names().get(fold(name))
        if (
            twin
            and twin not in own
            and twin not in parents
            and (subject in SUBJECTS or subject in {a.id for a in added})
        ):
            root = subject
            while root in parents:
                root = parents[root]
            if root != twin:
                parents[twin] = subject
    return parents


@cache
def _builtin_names() -> dict[str, str]:
    return {fold(name): subject for subject in SUBJECTS for name in spellings(subject, Edits())}


def _new_id(prefix: str, added: tuple[Added, ...] | tuple[AddedFault, ...]) -> str:
    if len(added) >= MOST_ADDED:
        raise InputError("subjects.too_many_added", most=MOST_ADDED)
    return f"{prefix}{max((int(each.id.removeprefix(prefix)) for each in added), default=0) + 1}"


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
