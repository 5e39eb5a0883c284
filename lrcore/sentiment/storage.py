"""The model file: a zip of one JSON header and arrays. docs/model-file.md gives the format."""

import zipfile
import zlib
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from lrcore.evaluation.decisions import Decision
from lrcore.messages import InputError
from lrcore.saving import write_atomically
from lrcore.sentiment.card import Card
from lrcore.sentiment.memory import ANY_TEXT, Hashes
from lrcore.sentiment.model import Model, Origin
from lrcore.sentiment.rule import ManyClassRule, Rule, TwoClassRule
from lrcore.sentiment.scorer import Scorer
from lrcore.sentiment.scorer_file import (
    HASHES,
    array_bytes,
    member,
    opened,
    read_scorer,
    read_uncompressed_scorer,
    require_small,
    scorer_bytes,
)
from lrcore.sentiment.terms import Recipe

VERSION = 3
_MOST_HEADER_BYTES = 5_000_000
_HEADER = "model.json"
# What zipfile, msgspec, Arrow and NumPy raise between them on a damaged file.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


class _Stamp(msgspec.Struct):
    format: Literal["logitlab-model"]
    version: int


class _Header(_Stamp):
    classes: tuple[str, ...]
    recipe: Recipe
    rule: dict[str, object]  # its type follows from the number of classes
    card: Card
    origin: Origin
    prior: tuple[float, ...]
    remembers: bool


class _FirstRule(msgspec.Struct):
    one_vs_rest: bool
    decision: Decision
    leaning: tuple[float, ...]


class _FirstHeader(_Stamp):
    """Version 1."""

    classes: tuple[str, ...]
    recipe: Recipe
    rule: _FirstRule
    card: Card

    def upgraded(self) -> _Header:
        old = self.rule
        many = ManyClassRule(old.one_vs_rest, old.decision.doubt_high, factors=old.leaning)
        rule = msgspec.to_builtins(TwoClassRule(old.decision) if len(self.classes) == 2 else many)
        # Its test had each class in proportion, so the test's shares are those that it learned from.
        tested = [max(score.support, 1) for score in self.card.per_class]
        prior = tuple(count / sum(tested) for count in tested)
        return _Header(
            self.format, self.version, self.classes, self.recipe, rule, self.card, "alone", prior, False
        )


def model_bytes(model: Model) -> bytes:
    header = _Header(
        "logitlab-model",
        VERSION,
        model.classes,
        model.scorer.vocabulary.recipe,
        msgspec.to_builtins(model.rule),
        model.card,
        model.origin,
        model.prior,
        remembers=ANY_TEXT not in model.learned,
    )
    text = msgspec.json.format(msgspec.json.encode(header))
    return scorer_bytes(model.scorer, {_HEADER: text, "learned": array_bytes(model.learned, HASHES)})


def save_model(model: Model, path: str | Path) -> None:
    write_atomically(Path(path), model_bytes(model))


def load_model(path: str | Path) -> Model:
    require_small(Path(path).stat().st_size)
    return read_model(Path(path).read_bytes())


def read_model(content: bytes) -> Model:
    require_small(len(content))
    try:
        with opened(content) as archive:
            require_small(sum(each.file_size for each in archive.infolist()))
            header = _header(member(archive, _HEADER, _MOST_HEADER_BYTES))
            learned = (
                np.frombuffer(member(archive, "learned"), HASHES)
                if header.remembers
                else np.array([ANY_TEXT])
            )
            read = read_scorer if header.version >= 3 else read_uncompressed_scorer
            return _assemble(header, read(archive, header.recipe), learned)
    except _DAMAGE as error:
        raise InputError("model_file.damaged") from error


def _header(text: bytes) -> _Header:
    version = msgspec.json.decode(text, type=_Stamp).version
    if version > VERSION:
        raise InputError("model_file.newer", version=version, known=VERSION)
    if version == 1:
        return msgspec.json.decode(text, type=_FirstHeader).upgraded()
    return msgspec.json.decode(text, type=_Header)


def _rule(header: _Header) -> Rule:
    rule: Rule
    if len(header.classes) == 2:
        rule = msgspec.convert(header.rule, TwoClassRule)
        shares, lists = [*vars(rule.decision).values()], []
    else:
        rule = msgspec.convert(header.rule, ManyClassRule)
        shares, lists = [rule.sure, *rule.alerts], [rule.alerts, rule.factors]
    sound = (
        header.rule.keys() == vars(rule).keys()
        and all(0 <= value <= 1 for value in shares)
        and all(len(each) in (0, len(header.classes)) for each in lists)
    )
    if not sound:
        raise ValueError(rule)
    return rule


def _assemble(header: _Header, scorer: Scorer, learned: Hashes) -> Model:
    classes, card = header.classes, header.card
    sound = (
        header.version >= 1
        and len(set(classes)) == len(classes) == len(card.per_class) == len(header.prior) >= 2
        and len(card.found) in (0, len(classes))
        and all(0 <= each.recall <= 1 and each.support >= 0 for each in card.per_class)
        and all(0 <= share <= 1 for share in card.found)
        and all(0 < share < 1 for share in header.prior)
        and len(scorer.intercepts) == (1 if len(classes) == 2 else len(classes))
    )
    if not sound:
        raise ValueError(header)
    return Model(classes, scorer, _rule(header), card, header.origin, header.prior, learned)
