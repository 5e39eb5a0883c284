import re

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.i18n import LANGUAGES, Translator, catalogue
from lrcore.messages import InputError
from lrcore.reviews.subjects.builtin import SUBJECTS
from lrcore.reviews.subjects.catalogue import builtin_faults
from lrcore.reviews.subjects.edits import Added, Edits, Exclusion, fault_name
from lrcore.reviews.subjects.judging import judge_clauses
from lrcore.reviews.subjects.mentions import mentions
from lrcore.reviews.subjects.rules import Guards, RuleFinder
from lrcore.text.units import split

GUARDS = Guards(decoys="花洒 小心", deniers="不 没有", not_deniers="不久", late_deniers="不大")


def complaints(texts, edits=Edits()):
    """Here a review's id is its row."""
    rows = [each.review for each in edits.exclusions]
    return mentions(judge_clauses(texts), texts, edits, rows).query("tone == 'complaint'")


def listed(texts, edits=Edits(), by="fault"):
    found = complaints(texts, edits)
    return [set(found.loc[found["row"] == row, by].dropna()) for row in range(len(texts))]


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("东西不错，第二天就降价了", {"price_fell"}),
        ("外卖送到的时候饭是凉的", {"cold_food"}),
        ("耳機充不進電", {"will_not_charge"}),
        ("热水器还行，师傅安装收了两百", {"installation_fee"}),
        ("手机屏幕老是闪，触屏也不灵", {"screen_flickers", "dead_touch"}),
        ("裤子有色差，洗了还掉色", {"colour_differs", "colour_runs"}),
        ("酒店隔音太差，床单上有污渍", {"thin_walls", "dirty_linen"}),
        ("这游戏全是外挂，还老是闪退", {"cheaters", "crashes"}),
        ("The headphones won't charge and the seller was rude", {"will_not_charge", "rude_staff"}),
        ("平板等了五天快递才来，实在太慢了", {"late_delivery"}),
        ("快递很快，就是平板太慢了", {"slow_device"}),
        ("平板用了几天才发现没有发票", {"no_invoice"}),
        ("这家餐厅的川菜不正宗，水准也下滑了", {"not_authentic", "worse_than_before"}),
        ("这本书像流水账", {"dull_read"}),
        ("这袋猫粮我家猫不肯吃", {"pet_refuses"}),
        ("雨刮和我的车不匹配", {"does_not_fit"}),
        ("衣柜的螺丝少了两颗", {"item_missing"}),
        ("这支口红根本不能用", set()),
        ("一箱苹果一个坏的都没有", set()),
        ("衣服没有色差，也不起球", set()),
        ("衣服色差不大，线头一点都没有", set()),
        ("本来担心会掉色，洗了完全没事", set()),
        ("隔音很好，续航也不错", set()),
        ("垃圾，再也不买了", set()),
    ],
)
def test_a_fault_is_found_if_it_is_stated_and_not_denied(text, faults):
    assert listed([text]) == [faults]


@pytest.mark.parametrize(
    ("others", "fault", "subject"),
    [
        ("骑手把外卖送来了", "late_delivery", "delivery"),
        ("这家餐厅要等位", "slow_serving", "waiting"),
        ("平板的屏幕很大", "slow_device", "lag"),
    ],
)
def test_the_other_reviews_tell_the_trade_and_so_what_a_word_means(others, fault, subject):
    found = complaints(["实在太慢了", *[others] * 5]).query("row == 0")
    assert found[["fault", "subject"]].to_numpy().tolist() == [[fault, subject]]


def test_a_shop_with_two_trades_reads_each_review_in_its_own():
    texts = ["坚果太油了", "这洗发水太油了", *["核桃好吃", "洗完很柔顺"] * 5]
    assert listed(texts)[:2] == [{"too_oily"}, {"greasy"}]


def test_words_of_other_trades_are_not_taken_for_a_shops():
    games = ["新赛季，服务器真差劲", "游戏环境很糟糕", "平衡做得跟屎一样"]
    assert listed(games, by="subject") == [{"servers"}, {"other players"}, {"gameplay"}]
    assert "delivery" not in listed(["The waiter was slow to bring the menu"], by="subject")[0]


def test_a_hotels_stale_air_is_not_about_freshness():
    assert "freshness" not in listed(["空气不新鲜", *["这家酒店不错"] * 9], by="subject")[0]


def test_a_pleased_readers_sadness_is_no_complaint():
    texts = ["这本书真好，非常喜欢，就是太让人难过了", "这本书太让人失望了"]
    assert listed(texts, by="subject") == [set(), {"other"}]


def test_every_fault_has_a_subject_and_a_name_of_its_own():
    ids = [fault.id for fault in builtin_faults()]
    assert set(ids) == set(catalogue("fault_names"))
    assert set(ids).isdisjoint(SUBJECTS)
    assert {fault.subject for fault in builtin_faults()} <= set(SUBJECTS)
    for lang in LANGUAGES:
        names = {Translator(lang).message(fault_name(fault)) for fault in ids}
        assert len(names) == len(ids)
        assert ";" not in "".join(names)


@given(st.lists(st.text("甲乙丙", max_size=12), max_size=4))
def test_rules_are_found_as_a_regular_expression_finds_them(texts):
    hits = RuleFinder(["甲~乙", "{丙丙,乙甲}"], GUARDS).find(split(texts))
    patterns = ["甲.{0,6}乙", "丙丙|乙甲"]
    expected = {
        (n, row) for n, p in enumerate(patterns) for row, text in enumerate(texts) if re.search(p, text)
    }
    assert set(zip(hits.rules.tolist(), hits.rows.tolist(), strict=True)) == expected


def test_guards_hide_and_deny_words():
    texts = ["花洒", "很小心", "汤没有洒", "不久洒了", "色差不大", "色差不大行", "不", "洒了"]
    hits = RuleFinder(["洒", "很小", "色差"], GUARDS).find(split(texts))
    assert dict(zip(hits.rows, hits.is_denied, strict=True)) == {
        2: True,
        3: False,
        4: True,
        5: False,
        7: False,
    }


def test_an_added_fault_counts_plain_statements_but_no_denial_or_praise():
    texts = ["杯盖有白点", "杯盖上的白点太难看了", "杯盖没有白点", "白点图案很漂亮"]
    edits = Edits().add_fault("白点", "白点", "quality")
    assert listed(texts, edits) == [{"added-fault-1"}, {"added-fault-1", "looks_poor"}, set(), set()]
    assert listed(texts, edits, "subject")[0] == {"quality"}
    assert listed(["杯盖是蓝色的", "杯盖太差了"], Edits().add_fault("盖", "杯盖", complaints_only=True)) == [
        set(),
        {"added-fault-1"},
    ]
    assert msgspec.json.decode(msgspec.json.encode(edits), type=Edits) == edits
    assert edits.remove("added-fault-1") == Edits()
    with pytest.raises(InputError, match="name_taken"):
        edits.add_fault("漏水", "滴")


def test_not_this_takes_one_clause_out_and_can_be_undone():
    texts = ["物流太慢，包装简陋"] * 2
    fault, subject, other = (
        Exclusion(0, each, "物流太慢") for each in ("late_delivery", "delivery", "other")
    )
    assert listed(texts, Edits().exclude(fault)) == [
        {"flimsy_packaging"},
        {"late_delivery", "flimsy_packaging"},
    ]
    assert listed(texts, Edits().exclude(fault), "subject")[0] == {"delivery", "packaging"}
    assert listed(texts, Edits().exclude(subject))[0] == {"flimsy_packaging"}
    assert listed(["物流太慢"], Edits().exclude(subject), "subject") == [{"other"}]
    assert listed(["物流太慢"], Edits().exclude(subject, other), "subject") == [set()]
    assert Edits().exclude(fault, subject).include(subject, fault) == Edits()


def test_faults_follow_their_subject_when_it_is_merged_or_hidden():
    texts = ["物流太慢，包装简陋"]
    assert set(complaints(texts, Edits().merge("packaging", "delivery"))["subject"]) == {"delivery"}
    assert listed(texts, Edits().hide("packaging")) == [{"late_delivery"}]
    assert listed(texts, Edits().hide("flimsy_packaging")) == [{"late_delivery"}]
    assert listed(texts, Edits().hide("flimsy_packaging"), "subject") == [{"delivery", "packaging"}]


def test_a_stored_subject_keeps_its_name_when_a_built_in_one_has_it_too():
    stored = Edits(added=(Added("added-1", "发票", ("收据",)),))
    assert listed(["没有给发票，差评"], stored, "subject") == [{"added-1"}]
    assert "invoices" not in stored.shown
    assert "invoices" in stored.rename("added-1", "票据").shown


@given(st.lists(st.text("盖子没有漏a{~，\n"), max_size=4), st.text("盖子没a{}~_ ", max_size=3))
def test_any_words_may_be_added_as_a_fault_to_any_reviews(texts, typed):
    edits = Edits().add_fault("x", f"漏,{typed}").exclude(Exclusion(-1, "other", "盖子"))
    words = edits.added_faults[0].words
    for each in complaints(texts, edits).query("fault == 'added-fault-1'").itertuples():
        assert any(word in texts[each.row] for word in words)
