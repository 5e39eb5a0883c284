"""The commonest phrases among complaints that fit no subject, to offer as new subjects."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lrcore.subjects.builtin import OTHER
from lrcore.subjects.patterns import tone_words
from lrcore.text.folding import fold
from lrcore.text.words import QuickSegmenter

_FEWEST_REVIEWS = 2
_MOST_CLAUSES = 50_000
_MOST_COMPARED = 5_000
_TIMES_AS_COMMON = 2
_EXAMPLE_LENGTH = 14
_WORD = re.compile(r"[a-z][a-z']{2,}|[一-鿿]{2,}")
# Words that any complaint may hold, and that name nothing to put right.
_VAGUE = """
东西 感觉 觉得 时候 问题 毛病 大家 评价 评论 商品 产品 宝贝 购物 网购 购买 地方 情况 事情 样子 玩意 玩意儿 体验 经历 用户 顾客 客户
消费者 买家 卖家 商家 店家 老板 朋友 个人 意思 办法 以后 下次 再也 再来 再买 不买 不要 不想 不敢 不再 一次 一个 一点 一下 一样 一直 这么 那么
这样 那样 这种 这些 你们 我们 他们 别人 还是 还有 而且 所以 因为 已经 可能 知道 出来 起来 里面 上面 发现 真心 实话 说实话 总之 总体 整体
第一次 从来 绝对 确实 其实 反正 直接 全部 所有 其他 各种 很多 不少 任何 使用 回来 过来 打开 看到 看着 看看 告诉 要求 遇到 出现 不了 回事 方面
the and this that these those with for from was were are has had have its it's you your they them will would
just all out one get got buy bought again ever product item thing order money time much more
"""


@dataclass(frozen=True)
class Suggestion:
    phrase: str
    reviews: int  # whose unexplained complaints hold it
    example: str


def suggestions(mentions: pd.DataFrame, texts: Sequence[str], most: int = 8) -> list[Suggestion]:
    """Commonest first. Of very many complaints, an even sample is read and its counts are scaled up.

    Verdicts such as 垃圾 are left out, and so are words that the other reviews use as often, such as the
    product's own name.
    """
    other = mentions[mentions["subject"] == OTHER]
    step = len(other) // _MOST_CLAUSES + 1
    places = other.loc[other["row"] % step == 0, ["row", "start", "stop"]].to_numpy().tolist()
    dull = {word for kind, words in tone_words().items() if kind != "fault" for word in words}
    dull.update(_VAGUE.split())
    segmenter = QuickSegmenter()
    clauses_with: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for row, start, stop in places:
        for word in filter(_WORD.fullmatch, segmenter.cut(texts[row][start:stop])):
            clauses_with[word].setdefault(row, texts[row][start:stop])

    rest = np.setdiff1d(np.arange(len(texts)), other["row"])
    compared = [fold(texts[row]) for row in rest[:: len(rest) // _MOST_COMPARED + 1]]
    read = len({row for row, _, _ in places})
    offered: list[Suggestion] = []
    for word, clauses in sorted(clauses_with.items(), key=lambda item: -len(item[1])):
        if len(clauses) < _FEWEST_REVIEWS or len(offered) == most:
            break
        if _is_dull(word, dull):
            continue
        elsewhere = sum(word in text for text in compared) / max(len(compared), 1)
        if len(clauses) / read >= _TIMES_AS_COMMON * elsewhere:
            example = min(clauses.values(), key=lambda clause: abs(len(clause) - _EXAMPLE_LENGTH))
            offered.append(Suggestion(word, step * len(clauses), example))
    return offered


def _is_dull(word: str, dull: set[str]) -> bool:
    """Also when it is made of dull parts, as 太差 and 很失望 are."""
    return word in dull or any(word[:cut] in dull and word[cut:] in dull for cut in range(1, len(word)))
