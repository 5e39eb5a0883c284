"""What shops, scrapers and data sets call their columns."""

import re
import unicodedata
from collections.abc import Iterable

from lrcore.text.folding import fold

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+|(?<=[A-Za-z])(?=\d)")
_REVIEW = (
    "评论|评价|点评|评语|短评|影评|书评|初评|首评|留言|反馈|心得|感受|意见|口碑|内容|文本|正文|原文|文字|句子|语料"
    "|reviews?|comments?|contents?|text|body|feedback|sentences?|message|opinion|verbatim|tweet|pinglun"
)
_QUALIFIER = (
    "用户|买家|顾客|客户|住客|游客|网友|商品|产品|首次|初次|主|原始|详情|详细|具体|使用|信息|列表|的|建议|与|和"
    "|user|buyer|customer|cus|product|rate|raw|full|main|original|detail|first|cn|zh|a|[0-9]"
)
_OTHER = (
    "评分|打分|星级|分数|得分|标签|类型|类别|分类|情感|情绪|倾向|时间|日期|昵称|会员|等级|级别|订单|编号|序号|名称|名"
    "|号|标题|规格|店铺|追评|追加|回复|数量|价格|满意度|总体|综合|是否|年龄|性别"
    "|labels?|ratings?|scores?|stars?|sentiment|polarity|class|category|target|date|time|id|name|title|order|sku"
)
_REVIEW_NAME = re.compile(rf"(?:(?:{_QUALIFIER}) ?)*(?:{_REVIEW})(?: ?(?:{_REVIEW}|{_QUALIFIER}))*")
_KNOWN_NAME = re.compile(rf"(?=.*(?:{_REVIEW}|{_OTHER}))(?:(?:{_REVIEW}|{_QUALIFIER}|{_OTHER}) ?)+")
LONGEST_NAME = 60


def plain_name(name: str) -> str:
    """`rateContent`, `RATE_CONTENT` and `Rate content (required)` all become `rate content`."""
    name = unicodedata.normalize("NFKC", name[:LONGEST_NAME])
    return " ".join(fold(_WORD_BREAK.sub(" ", re.sub(r"(?<=.)\(.*\)", "", name))).split())


def is_review_name(name: str) -> bool:
    return bool(_REVIEW_NAME.fullmatch(plain_name(name)))


def is_known_name(name: str) -> bool:
    """Made of nothing but words that are usual in column names."""
    return bool(_KNOWN_NAME.fullmatch(plain_name(name)))


def unused_name(name: str, taken: Iterable[str]) -> str:
    """`name`, or else `name (2)`, `name (3)`… Excel takes names that differ only in case for the same."""
    used = {other.casefold() for other in taken}
    candidate, number = name, 1
    while candidate.casefold() in used:
        number += 1
        candidate = f"{name} ({number})"
    return candidate
