import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.i18n import LANGUAGES, Translator
from lrcore.messages import InputError
from lrcore.reviews.subjects.edits import MOST_ADDED, Edits, subject_name
from lrcore.reviews.subjects.judging import judge_clauses
from lrcore.reviews.subjects.mentions import mentions
from lrcore.reviews.subjects.suggestions import suggestions

TEXTS = [
    "物流太慢，包装破损",
    "",
    "质量很好，就是蓋子太差了",
    "A solid cup, but the LIDS are awful",
    "盖子有问题，差评",
    "价格实惠",
    "太差了",
    "太差了",
]


def complaints(edits, texts=TEXTS):
    found = mentions(judge_clauses(texts), texts, edits).query("tone == 'complaint'")
    return [(m.row, m.subject, texts[m.row][m.start : m.stop]) for m in found.itertuples()]


def test_a_clause_that_names_two_merged_subjects_is_one_mention():
    assert [subject for _, subject, _ in complaints(Edits())[:3]] == ["delivery", "packaging", "damage"]
    edits = Edits().merge("damage", "packaging").merge("packaging", "delivery")
    assert complaints(edits, TEXTS[:1]) == [(0, "delivery", "物流太慢"), (0, "delivery", "包装破损")]


def test_a_hidden_subject_does_not_come_back_as_other():
    edits = Edits().merge("damage", "packaging").hide("packaging").hide("delivery")
    assert complaints(edits, TEXTS[:1]) == []


def test_hiding_a_merged_subject_takes_it_out_of_the_one_that_it_counts_under():
    edits = Edits().merge("damage", "packaging").merge("packaging", "delivery")
    assert complaints(edits.hide("packaging"), TEXTS[:1]) == [(0, "delivery", "物流太慢")]


def test_an_added_subject_takes_its_complaints_from_other():
    assert {row for row, subject, _ in complaints(Edits()) if subject == "other"} == {2, 3, 4, 6, 7}
    edits = Edits().add("杯盖", "“盖子”、#lid")
    assert [each for each in complaints(edits) if 2 <= each[0] <= 4] == [
        (2, "added-1", "就是蓋子太差了"),
        (3, "added-1", "but the LIDS are awful"),
        (4, "added-1", "盖子有问题"),
    ]
    assert len(mentions(judge_clauses(TEXTS), TEXTS, edits).query("subject == 'added-1'")) == 3
    assert subject_name("added-1", edits) == "杯盖"


def test_added_words_are_found_beyond_the_first_batch():
    texts = ["好" * 600_000, "好" * 600_000, "很好，盖子太差了"]
    assert complaints(Edits().add("杯盖", "盖子"), texts) == [(2, "added-1", "盖子太差了")]


@given(st.lists(st.text("盖子a.*(，\n"), max_size=4), st.text("盖子a.*(", min_size=1, max_size=3))
def test_a_mention_of_an_added_subject_begins_in_a_review_that_holds_its_word(texts, typed):
    edits = Edits().add("x", f"杯 {typed}")
    for m in mentions(judge_clauses(texts), texts, edits).query("subject == 'added-1'").itertuples():
        assert 0 <= texts[m.row].find(edits.added[0].words[-1], m.start) < m.stop


def test_words_are_read_as_they_are_typed():
    words = Edits().add("x", " 发票 收据，开票、発票；customer care, VAT ,, 发票").added[0].words
    assert words == ("发票", "收据", "开票", "発票", "customer care", "VAT")


def test_each_edit_can_be_undone_and_stored():
    edits = Edits().add("杯盖", ["盖子"]).rename("price", " 价  钱 ").merge("smell", "added-1").hide("lag")
    edits = edits.reword("added-1", "杯盖").rename("added-1", "盖").hide("added-1")
    assert subject_name("price", edits) == "价 钱"
    assert {msgspec.json.decode(msgspec.json.encode(edits), type=Edits)} == {edits}
    assert edits.remove("added-1").unrename("price").unhide("lag") == Edits()
    assert Edits().merge("smell", "taste").unmerge("smell") == Edits()


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (lambda e: e.hide("nothing"), "unknown"),
        (lambda e: e.reword("price", "钱"), "unknown"),
        (lambda e: e.rename("price", " "), "bad_name"),
        (lambda e: e.rename("price", "甲；乙"), "bad_name"),
        (lambda e: e.rename("price", "长" * 41), "bad_name"),
        (lambda e: e.rename("price", "Delivery"), "name_taken"),
        (lambda e: e.add("包裝", "盒"), "name_taken"),
        (lambda e: e.rename("price", "物流配送"), "name_taken"),
        (lambda e: e.rename("price", "cost").add("价格", "钱").unrename("price"), "name_taken"),
        (lambda e: e.add("x", "盒").add("X", "箱"), "name_taken"),
        (lambda e: e.add("x", "，！ "), "bad_words"),
        (lambda e: e.add("x", [str(number) for number in range(101)]), "bad_words"),
        (lambda e: [e := e.add(str(number), "盒") for number in range(MOST_ADDED + 1)], "too_many_added"),
        (lambda e: e.merge("price", "price"), "merge_itself"),
        (lambda e: e.merge("price", "size").merge("size", "lag").merge("lag", "price"), "merge_itself"),
        (lambda e: e.merge("price", "other"), "merge_other"),
    ],
)
def test_a_bad_edit_is_refused_in_both_languages(edit, code):
    with pytest.raises(InputError) as refusal:
        edit(Edits())
    assert refusal.value.code == f"subjects.{code}"
    assert len({Translator(lang).message(refusal.value) for lang in LANGUAGES}) == 2


def offered(texts):
    clauses = judge_clauses(texts)
    return suggestions(clauses, mentions(clauses, texts), texts)


def test_suggestions_name_things_but_not_verdicts_the_product_or_known_faults():
    unnamed = ["杯子的盖子太差了", "杯子的盖子不好", "盖子很垃圾", "杯子太差了"]
    texts = [*unnamed, *["强烈差评，不会再用", "杯子的底座漏水", "杯子很好", "杯子不错"] * 4]
    assert [(each.phrase, each.reviews, each.subject) for each in offered(texts)] == [("盖子", 3, "other")]
    assert "盖子" in offered(texts)[0].example
    assert offered([]) == []
