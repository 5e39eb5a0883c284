import re
from string import Formatter

import pytest

from lrcore.i18n import LANGUAGES, TEXTS, Translator, catalogue, language_of
from lrcore.messages import InputError, Message
from lrcore.paths import ROOT

AREAS = sorted(path.stem for path in TEXTS.glob("*.toml"))
SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for folder in ("lrcore", "pages")
    for path in (ROOT / folder).rglob("*.py")
)


def placeholders(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name is not None}


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_keys_and_placeholders(area):
    for name, entry in catalogue(area).items():
        assert set(entry) == set(LANGUAGES), name
        assert placeholders(entry["zh"]) == placeholders(entry["en"]), name


def test_every_key_in_the_source_has_a_sentence():
    keys = re.findall(r"""\b(?:t|Message|InputError)\(\s*["'](\w+)\.(\w+)["']""", SOURCE)
    assert keys
    assert [(area, name) for area, name in keys if name not in catalogue(area)] == []


@pytest.mark.parametrize(
    ("locale", "language"),
    [("zh-TW", "zh"), ("Chinese (Simplified)_China", "zh"), ("fr", "en"), (None, "en")],
)
def test_locale_gives_the_language(locale, language):
    assert language_of(locale) == language


def test_lists_and_nested_messages_are_translated():
    error = InputError("app.bad_link", key=["a", Message("app.class_positive")])
    assert "a、好评" in Translator("zh").message(error)
