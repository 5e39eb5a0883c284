"""What shops, scrapers and data sets call their columns."""

import re
import unicodedata

_SIMPLIFIED = str.maketrans(
    "評論價內級標籤簽題時間戶買賣訂單號類別數讚點覆複會員稱規顏體驗饋見總滿態傾極紀錄詳務質環鋪舖圖連結鏈綜薦遊顧說編產測預條與記歡區發佈",
    "评论价内级标签签题时间户买卖订单号类别数赞点复复会员称规颜体验馈见总满态倾极纪录详务质环铺铺图连结链综荐游顾说编产测预条与记欢区发布",
)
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
    name = unicodedata.normalize("NFKC", name[:LONGEST_NAME]).translate(_SIMPLIFIED)
    return " ".join(_WORD_BREAK.sub(" ", re.sub(r"(?<=.)\(.*\)", "", name)).lower().split())


def is_review_name(name: str) -> bool:
    return bool(_REVIEW_NAME.fullmatch(plain_name(name)))


def is_known_name(name: str) -> bool:
    """Made of nothing but words that are usual in column names."""
    return bool(_KNOWN_NAME.fullmatch(plain_name(name)))
