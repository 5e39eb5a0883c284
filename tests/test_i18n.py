import fnmatch
from string import Formatter

import pytest

from lrcore.i18n import AREAS, LANGUAGES, Translator, catalogue, language_of
from lrcore.messages import InputError, Message
from lrcore.paths import ROOT
from lrcore.reviews.subjects.catalogue import builtin_faults
from tests.text_keys import asked_keys, source_files, unused

KEYS = [f"{area}.{name}" for area in AREAS for name in catalogue(area)]


def placeholders(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name is not None}


@pytest.mark.parametrize("area", sorted(AREAS))
def test_both_languages_have_the_same_keys_and_placeholders(area):
    for name, entry in catalogue(area).items():
        assert set(entry) == set(LANGUAGES), name
        assert placeholders(entry["zh"]) == placeholders(entry["en"]), name


def test_no_two_packages_name_the_same_area():
    assert len(list(ROOT.glob("lrcore/**/texts/*.toml"))) == len(AREAS)


def test_every_key_in_the_source_has_a_sentence():
    asked = {key for path in source_files() for key in asked_keys(path)}
    assert {"files.damaged", "values.gaps_option"} <= asked
    assert sorted(key for key in asked if not fnmatch.filter(KEYS, key)) == []


def test_every_sentence_is_named_somewhere_in_the_source():
    # The word "benign" comes from scikit-learn's data, and the faults are named in data/faults.toml.
    in_data = {"factor_samples.benign", *(f"fault_names.{fault.id}" for fault in builtin_faults())}
    assert set(unused([*KEYS, "files.nowhere_at_all"])) - in_data == {"files.nowhere_at_all"}


@pytest.mark.parametrize(
    ("locale", "language"),
    [("zh-TW", "zh"), ("Chinese (Simplified)_China", "zh"), ("fr", "en"), (None, "en")],
)
def test_locale_gives_the_language(locale, language):
    assert language_of(locale) == language


def test_lists_and_nested_messages_are_translated():
    error = InputError("app.bad_link", key=["a", Message("app.class_positive")])
    assert "a、好评" in Translator("zh").message(error)


def test_one_of_a_thing_is_singular():
    said = [Translator("en")("teach.changed", answers=count, count=3 - count) for count in (1, 2)]
    assert said == [
        "Learning from 1 answer changed 2 verdicts.",
        "Learning from 2 answers changed 1 verdict.",
    ]


def test_a_plural_form_is_chosen_for_verbs_too():
    one, two = (Translator("en")("doubts.undated", count=count) for count in (1, 1200))
    assert one.startswith("1 review has")
    assert two.startswith("1,200 reviews have")
