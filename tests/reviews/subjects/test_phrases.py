import re
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from lrcore.i18n import LANGUAGES, Translator
from lrcore.reviews.subjects.builtin import OTHER, SUBJECTS, subject_words
from lrcore.reviews.subjects.edits import subject_name
from lrcore.reviews.subjects.phrases import PhraseFinder, expand
from lrcore.text.units import split


def found(phrases, *texts):
    return [phrases[place] for place in PhraseFinder(phrases).find(split(texts)).phrases]


def test_of_overlapping_phrases_the_first_and_longest_is_taken():
    assert found(["快递", "快递盒", "盒子"], "快递盒子") == ["快递盒"]
    assert found(["质量", "量太", "太差"], "质量太差") == ["质量", "太差"]


def test_script_and_case_do_not_matter_but_the_ends_of_words_and_texts_do():
    assert found(["质量", "too small", "lag"], "質量 TOO  Small flag") == ["质量", "too small"]
    assert found(["质量"], "质", "量") == []


@given(st.lists(st.text("甲乙丙", min_size=2, max_size=2), min_size=1, unique=True), st.text("甲乙丙丁"))
def test_pairs_are_found_as_a_regular_expression_finds_them(phrases, text):
    assert found(phrases, text) == re.findall("|".join(phrases), text)


def test_word_lists_are_written_in_short():
    assert expand("{发,送}错{,了}\ntoo_big") == ["发错", "发错了", "送错", "送错了", "too big"]


def test_every_subject_has_words_and_a_name_of_its_own():
    assert all(subject_words()[subject]["words"] for subject in SUBJECTS)
    for lang in LANGUAGES:
        names = [Translator(lang).message(subject_name(subject)) for subject in (*SUBJECTS, OTHER)]
        assert max(Counter(names).values()) == 1
    assert [Translator("en").message(subject_name(subject)) for subject in SUBJECTS] == list(SUBJECTS)
