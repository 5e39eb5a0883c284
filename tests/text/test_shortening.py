import random

import pytest

from lrcore.text.shortening import shortened, told_apart, width

CUP = "【官方旗舰店】新款不锈钢保温杯家用便携{}男女通用送礼佳品全国包邮"
QUESTION = "How satisfied were you with the {} of your most recent order from our shop?"


def test_a_name_keeps_both_ends_and_a_chinese_character_counts_twice():
    assert shortened("abcdefghij", 10) == "abcdefghij"
    assert shortened("abcdefghijk", 9) == "abcd…hijk"
    assert shortened("一二三四五六七八九十", 9) == "一二…九十"


@pytest.mark.parametrize(
    ("pattern", "parts"),
    [
        (CUP, ["红色大号", "红色小号", "蓝色大号"]),
        (QUESTION, ["price", "packing", "speed"]),
        (CUP, ["1", "12"]),
    ],
)
def test_names_that_differ_in_the_middle_show_the_difference(pattern, parts):
    labels = told_apart([pattern.format(part) for part in parts], 28)
    assert all(part in label and width(label) <= 28 for part, label in zip(parts, labels, strict=True))


def test_different_names_get_different_labels_whatever_their_order():
    chance = random.Random(0)
    for _ in range(200):
        names = ["".join(chance.choices("aaaaaaaaaaaa杯", k=chance.randint(0, 60))) for _ in range(12)]
        room = chance.randint(8, 40)
        labels = told_apart(names, room)
        assert len(set(labels)) == len(set(names))
        assert told_apart(names[::-1], room) == labels[::-1]
        assert all(width(label.split(" (")[0]) <= room for label in labels)
