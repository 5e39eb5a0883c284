"""What reviews of one class are about, and in which words, read from the clauses that push towards it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lrcore.sentiment.lexicon import SAMPLE_CHARACTERS, sample_wording
from lrcore.sentiment.model import Model
from lrcore.text.folding import fold
from lrcore.text.words import parts_of_speech

# Words that any review may hold, and that name nothing to put right.
_VAGUE = (
    "东西 感觉 时候 问题 结果 有点 大家 评价 评论 差评 好评 垃圾 商品 产品 宝贝 购物 地方 情况 事情"
    " 样子 玩意 真是 实际 无法 基本 原因 理由 总体 整体 收到 用户 顾客 客户 消费者 朋友 小时 星期"
    " 个人 意思 办法 一星 买家 建议"
    " 体验 经历 根本 关键 重点 想象 差劲 无语 坑人 骗人 上当 不知道 什么 怎么 这么 根本就"
    " 太 没有 只能 只有 居然 竟然 简直 实在 完全 以后 再也 还 就 都 连 才 也 又 只 不是 不能 不会 不要"
)
_TELLING = 0.25  # The push, in log-odds, from which a word carries the verdict rather than the subject.
_NOUNS = ("n", "nz", "vn")
_FUNCTION_WORDS = ("c", "e", "m", "p", "q", "r", "t", "u", "uj", "ul", "y")
_EXAMPLES = 2
MOST_THEMES = 10


@dataclass(frozen=True)
class Theme:
    name: str
    share: float  # of the reviews that were read
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Themes:
    subjects: tuple[Theme, ...]
    words: tuple[Theme, ...]
    reviews_read: int


def themes(
    model: Model, texts: Sequence[str], towards: int, count: int = MOST_THEMES, product: str = ""
) -> Themes:
    """`texts` are the reviews judged to be of class `towards`. Of very many, a sample is read.

    That reviews of one `product` mention it is no news, so its name is left out.
    """
    if not texts:
        return Themes((), (), 0)
    characters = SAMPLE_CHARACTERS * count // MOST_THEMES  # A shorter list needs a smaller sample.
    wording = sample_wording(texts, np.zeros(len(texts), np.intp), model.scorer.vocabulary.recipe, characters)
    words = wording.words
    sign = -1 if len(model.classes) == 2 and towards == 0 else 1
    frame = pd.DataFrame(
        {
            "row": words.rows,
            "clause": np.cumsum(~words.is_content),
            "start": words.starts,
            "stop": words.stops,
            "push": sign * wording.pushes(model.scorer, towards),
        }
    )[words.is_content]
    frame["word"] = [fold(word) for word in wording.written(frame.index.to_numpy())]
    clauses = frame.groupby("clause").agg(start=("start", "min"), stop=("stop", "max"), force=("push", "sum"))
    # A clause of about a dozen characters reads best as an example.
    clauses["appeal"] = (
        clauses["force"].clip(upper=1.5) - 0.1 * (clauses["stop"] - clauses["start"] - 12).abs()
    )
    frame = frame.drop(columns=["start", "stop"]).join(clauses, on="clause").query("force > 0")
    frame["tag"] = frame["word"].map(parts_of_speech())
    frame = frame[~frame["word"].isin([*_VAGUE.split(), fold(product)]) & ~frame["tag"].isin(_FUNCTION_WORDS)]
    frame = frame.sort_values("appeal", ascending=False, kind="stable").drop_duplicates(["word", "row"])

    def commonest(mentions: pd.DataFrame) -> tuple[Theme, ...]:
        found = []
        for name, reviews in mentions["word"].value_counts().head(count).items():
            best = mentions[mentions["word"] == name].head(5 * _EXAMPLES)
            spans, (written,) = best[["start", "stop"]].to_numpy(), wording.written(best.index[:1].to_numpy())
            examples = tuple(dict.fromkeys(wording.whole[start:stop][:80] for start, stop in spans))
            found.append(Theme(written, reviews / len(wording.texts), examples[:_EXAMPLES]))
        return tuple(found)

    telling = frame.groupby("word")["push"].transform("mean") >= _TELLING
    # jieba's dictionary takes some verdicts, such as 不值 and 太差, for nouns.
    is_subject = frame["tag"].isin(_NOUNS) & frame["word"].str.match("[^不没太很极最].")
    return Themes(commonest(frame[is_subject]), commonest(frame[telling & ~is_subject]), len(wording.texts))
