"""Guessing the columns of the review, follow-up, rating, date and product, from names and contents."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.messages import InputError
from lrcore.reviews.corpus.rating_words import Rating, is_missing, parse_rating
from lrcore.reviews.corpus.ratings import MAX_CLASSES, STARS_NAME, Context, Judge, is_clearly_warmer
from lrcore.tables.infer.dates import read_days
from lrcore.tables.names import is_review_name, plain_name
from lrcore.tables.profile import Profile
from lrcore.tables.table import NO_HEADER
from lrcore.text.contents import are_addresses, are_opinions, are_other_texts, are_tag_lists

_FOLLOW_UPS_READ = 400
_FOLLOW_UP = re.compile(r"追评|追加|补充评|二次评|append|follow ?up|after|additional")
_REVIEW_WORD = re.compile(
    r"评论|评价|点评|评语|内容|反馈|意见|建议|review|comment|content|text|body|feedback"
)
_REPLY = "回复|回应|答复|解释|商家|卖家|掌柜|客服|repl|respon|answer|seller|merchant"
_FACT = (
    r"时间|日期|天数|编号|序号|单号|图片|晒图|视频|链接|数$|数量|次数|个数|字数|人$|者$|名$|名称|昵称|地址|地区"
    r"|\b(?:time|date|days?|id|no|index|url|link|images?|pics?|photos?|count|num|length|name|nickname|author)\b"
)
_NOT_A_REVIEW = re.compile(
    rf"{_REPLY}|{_FACT}|标题|规格|型号|属性|标签|简介|介绍|商品(?:描述|详情|信息)?$|产品$|店铺$|翻译"
    r"|title|headline|summary|sku|address|tags?\b|product(?: desc\w*)?$|item$|translat"
)
_LABEL_NAME = re.compile(
    r"情感|情绪|倾向|极性|态度$|好评|差评|好坏|正负|褒贬|满意|推荐|标注|(?:评价|评论)(?:类型|等级|级别|结果|类别|分类|性质)"
    r"|^(?:标签|评价|总评|总体评价)$|label|sentiment|polarity|emotion|recommend|satisf|verdict|attitude"
    r"|^(?:y|target|class|liked|grade|rank|rate type|is (?:positive|negative|good|bad)|positive|negative)$"
)
_NOT_A_RATING = re.compile(
    r"会员|(?:用户|买家)(?:等级|级别|星级)|信用|信誉|积分|酒店星级|平均|均分|点赞|有用|人数|次数|数量"
    r"|[论价评复]数|率|价格|金额|时间|日期|编号|序号|匿名|预测|概率|年龄|性别|楼层|页"
    r"|\b(?:member|vip|user level|sweet|credit|avg|average|mean|likes?|helpful\w*|useful\w*|votes?|count|num"
    r"|price|time|date|id|index|qty|quantity|page|age|verified"
    r"|anonymous|predict\w*|probability|hotel stars?)\b"
)
_ASPECT = re.compile(
    r"口味|环境|服务|物流|配送|包装|描述|位置|卫生|设施|性价比|店铺|商家|卖家"
    r"|taste|flavou?r|env|service|delivery|shipping|logistic|location|clean|value|shop|store|seller"
)
_OVERALL = re.compile(r"总|综合|整体|overall|total")
_PERSON = (
    r"用户|买家|顾客|客户|会员|作者|住客|游客|[论价][人者]|昵称|姓名"
    r"|user|buyer|customer|member|author|reviewer|nick|guest"
)
_NOT_THE_REVIEWS_DATE = re.compile(
    r"追|回复|采集|抓取|爬|入库|录入|导[出入]|获取|同步|下载|存储|保存|统计|快照|注册|生日|出生|上[架市映]|开业"
    r"|append|after|follow|repl|respon|crawl|scrap|spider|collect|fetch|gather|grab|captur|extract|retriev|harvest"
    r"|insert|ingest|import|export|sync|snapshot|load|saved?\b|stored|regist|birth|join|release|\b(?:etl|run|db)\b"
)
_REVIEWS_DATE = re.compile(
    r"评|发[布表帖]|留言|反馈|提交|review|comment|\brat(?:e|ing)|feedback|submit|\bpub|post"
)
_OTHER_EVENT = re.compile(
    r"更新|修改|下单|订单|购买|付款|支付|成交|[发收]货|入住|出[游行]|消费"
    r"|updat|modif|edit|order|purchas|pa(?:y|id)|ship|deliver|stay|check|visit|travel|reference"
)
_CATEGORY = r"品类|类别|类目|分类|\bcat(?:e|egory|egories)?\b"
# What reviews are compared by, the most telling first.
_GROUP_NAMES = tuple(
    map(
        re.compile,
        (
            r"(?:商品|产品|宝贝|货品|景[区点]|酒店|民宿|餐厅|电影|影片|课程|应用|游戏|图书|医院|项目|套餐"
            r"|房源|线路|楼盘)(?:名称?|标题)?$|[品书片剧菜]名|车[型系款]"
            r"|\b(?:product|item|goods|hotel|restaurant|movie|film|book|course|app|game|poi|attraction|sight"
            r"|scenic|spot|listing|property|venue|airline|place|reference|spu)s?(?: ?(?:name|title))?$",
            r"(?:店铺?|商[家户]|品牌|网点"
            r"|\b(?:shop|store|brand|seller|merchant|business|branch|outlet)) ?(?:名称?|name|title)?$",
            r"(?:sku|model|variant) ?(?:名称?|name|title)$",
            r"\b(?:app|game|hotel|listing|movie|book|course|business|offer|poi|place) ?(?:id|no|code)$"
            r"|\basin$|(?:应用|游戏|酒店|景点|电影|课程) ?(?:id|编号)$",
            r"名称$|[a-z] name$",
            _CATEGORY,
            r"商品|产品|宝贝|店|[型货款]号|系列|规格|款式|房型|机型|颜色|套餐"
            r"|\b(?:product|item|goods|shop|store|sku|asin|model|varia(?:nt|tion)"
            r"|produ[ck]t|artikel|style|edition|colou?r|room type)",
        ),
    )
)
_NOT_A_GROUP = re.compile(
    rf"{_PERSON}|评[论价分]|价格|[单售]价|金额|数量|销量|链接|图片|介绍|描述|详情|属地|地[址区]|省|城市|等级|回复|星级"
    r"|国家|终端|来源|\b(?:ip|location|province|city|region|country|state|(?:client|source|file) name"
    r"|level|price|count|num|url|link|ima?ge?|pic|desc\w*|score|rating|stars?|reply"
    r"|(?:first|last|full|screen|display|profile) name)\b"
)
_ORDER_NAMES = (
    r".{0,3}(?:订单|交易|预订) ?(?:号码?|编[号码]|id)"
    r"|(?:\w+ )?(?:order|booking|trade|transaction) ?(?:id|no|num|number|code|sn)",
    r"单号|订单|order|tid|oid",
)
_CUSTOMER_NAMES = (
    rf"(?:评[论价]? ?)?(?:{_PERSON})的? ?(?:昵称|姓名|名[称字]?|账号|旺旺|会员名|(?:nick ?)?name|nick)?"
    r"|(?:display|profile|screen) ?(?:user ?)?(?:name|nick)|旺旺号?",
    rf"(?:{_PERSON}) ?(?:id|编号|no)|uid",
)
_WORDS = re.compile(r"[^\W\d_a-zA-Z]|[a-zA-Z]{2,} ")
_OPINION = re.compile(r"[很太不没沒了好差挺真还還也就，。！]|\b(?:the|is|was|not|very|it|i|good|bad)\b", re.I)
_HEADING_OF_OTHER_TEXTS = re.compile(
    r"地址|姓名|昵称|名称|[户员人品]名$|收[货件]人|商品$|产品$|标题|链接|规格|型号|\b(?:address|name|title|url|link|sku)$"
)


def guess_text(profile: Profile, taken: Sequence[str | None] = ()) -> str:
    sample = profile.sample.drop_duplicates()
    merits = {name: _text_merit(name, sample[name].tolist()) for name in profile if name not in taken}
    # A list without a header is reviews whatever it holds.
    if not any(merits.values()) and list(merits) != ["A"]:
        raise InputError("corpus.no_text", columns=list(profile)[:20])
    best, *others = sorted(merits, key=merits.__getitem__, reverse=True)
    if not _is_other_text(best, sample[best].tolist()):
        return best
    # A long title or address may outweigh brief reviews.
    for name in others:
        if merits[name] and are_opinions(sample[name].tolist()):
            return name
    raise InputError("doubts.not_reviews", column=best)


def guess_follow_up(profile: Profile, taken: Sequence[str | None]) -> str | None:
    frame = profile.table.frame
    for name in profile:
        plain = plain_name(name)
        if name not in taken and _FOLLOW_UP.search(plain) and not _NOT_A_REVIEW.search(plain):
            cells = frame[name][frame[name] != ""].head(_FOLLOW_UPS_READ).tolist()
            if any(len(cell) > 1 and _WORDS.search(cell) for cell in cells) and "是否" not in plain:
                return name
    return None


def guess_label(
    profile: Profile, taken: Sequence[str | None], texts: NDArray[np.object_], judge: Judge | None
) -> str | None:
    """A rating shows itself by its name or its spelling, or else by agreeing with the texts."""
    table, sample = profile.table, profile.sample
    merits, unnamed = {}, []
    for name in profile:
        plain = plain_name(name)
        cells = [cell for cell in sample[name].tolist() if len(cell) > 20 or not is_missing(cell)]
        if name in taken or not cells or _NOT_A_RATING.search(plain):
            continue
        ratings = _ratings(cells)
        is_named = bool(STARS_NAME.search(plain) or _LABEL_NAME.search(plain))
        is_spelled = bool(ratings) and sum(not rating.is_bare for rating in ratings) > len(ratings) / 2
        is_few = len(set(cells)) <= min(MAX_CLASSES, max(3, len(cells) / 2))
        if is_spelled or (is_named and (ratings or (is_few and max(map(len, cells)) <= 20))):
            is_whole = bool(_OVERALL.search(plain)) - bool(_ASPECT.search(plain))
            merits[name] = (
                bool(ratings),
                is_named,
                is_whole,
                len(cells) > len(sample) / 2,
                len(set(cells)) > 1,
            )
        elif (
            1 < len(set(cells)) <= 11
            and len(set(cells)) < len(cells)
            and (ratings or (max(map(len, cells)) <= 5 and not _names_product(plain)))
        ):
            unnamed.append((name, bool(ratings)))
    if merits:
        return max(merits, key=merits.__getitem__)
    if table.layout.header_row == NO_HEADER and table.frame.shape[1] == 2 and unnamed and unnamed[0][1]:
        return unnamed[0][0]
    agreeing = (
        name for name, _ in unnamed[:20] if _agrees(Context(table.frame[name].str.strip(), texts, judge))
    )
    return next(agreeing, None)


def guess_date(profile: Profile, taken: Sequence[str | None]) -> str | None:
    """When the review was written. The scraper's own date shows itself by its name, or by hardly changing."""
    free = (
        name for name in profile if name not in taken and not _NOT_THE_REVIEWS_DATE.search(plain_name(name))
    )
    days = {name: _distinct_days(profile.sample[name]) for name in free if profile.holds_dates(name)}

    def merit(name: str) -> tuple[bool, bool, bool, int]:
        is_other = bool(_OTHER_EVENT.search(plain_name(name)))
        is_named = bool(_REVIEWS_DATE.search(plain_name(name))) and not is_other
        return is_named, days[name] > max(days.values()) / 4, not is_other, days[name]

    return max(days, key=merit, default=None)


def guess_group(profile: Profile, taken: Sequence[str | None]) -> str | None:
    """A column that names what was reviewed, and has several values that each come more than once."""
    frame = profile.table.frame
    free = [name for name in profile if name not in taken and not _NOT_A_GROUP.search(plain_name(name))]
    hinted = (name for hint in _GROUP_NAMES for name in free if hint.search(plain_name(name)))
    varied = (name for name in hinted if 1 < frame[name][frame[name] != ""].nunique() <= len(frame) / 2)
    return next((name for name in varied if not are_tag_lists(profile.sample[name].tolist())), None)


def guess_contacts(columns: Iterable[str], text: str) -> tuple[str | None, str | None]:
    """The columns of the order's number and of the customer, by their headings alone."""
    names = {name: plain_name(name) for name in columns if name != text}
    order, customer = (
        next((name for hint in hints for name, plain in names.items() if re.fullmatch(hint, plain)), None)
        for hints in (_ORDER_NAMES, _CUSTOMER_NAMES)
    )
    return order, customer


def _names_product(plain: str) -> bool:
    """A good product and a bad one agree with the texts as a rating does. A category may be either."""
    return any(hint.search(plain) for hint in _GROUP_NAMES if hint.pattern != _CATEGORY)


def _is_other_text(name: str, cells: list[str]) -> bool:
    """The model would judge an address or a product's title as readily as a review."""
    if are_opinions(cells):
        return False
    if is_review_name(name):
        return are_addresses(cells)
    plain = plain_name(name)
    return bool(_HEADING_OF_OTHER_TEXTS.search(plain) and not _REVIEW_WORD.search(plain)) or are_other_texts(
        cells
    )


def _distinct_days(cells: pd.Series) -> int:
    try:
        return len(np.unique(read_days(cells)))
    except InputError:
        return cells.nunique()


def _ratings(cells: list[str]) -> list[Rating]:
    """The ratings in a column, or none if it is mostly something else."""
    parsed = {cell: parse_rating(cell) for cell in set(cells)}
    ratings = [rating for cell in cells if (rating := parsed[cell]) and -5 <= (rating.number or 0) <= 100]
    return ratings if len(ratings) >= 0.8 * len(cells) else []


def _text_merit(name: str, cells: list[str]) -> float:
    """How much varied, opinionated prose a column holds, weighted by what it is called."""
    distinct = {cell.strip()[:100] for cell in cells} - {""}
    prose = sum(
        min(len(_WORDS.findall(cell)), 30) * (1 if _OPINION.search(cell) else 0.2) for cell in distinct
    )
    merit = prose / len(cells)
    plain = plain_name(name)
    if merit < 5 and _ratings(list(distinct)):
        return (merit + 0.1) / 100 if is_review_name(name) else 0
    if is_review_name(name):
        return 20 * max(merit, 0.5)
    if len(distinct) == 1 and len(cells) > 3:
        return 0
    if _NOT_A_REVIEW.search(plain) or _FOLLOW_UP.search(plain):
        return merit / 50
    return 4 * merit if _REVIEW_WORD.search(plain) else merit


def _agrees(context: Context) -> bool:
    """Whether the reviews under a column's low values and its high values plainly differ in tone."""
    values = sorted(
        (value for value in context.cells.unique().tolist() if not is_missing(value)), key=_by_size
    )
    half = len(values) // 2
    low, high = context.opinions([values[:half], values[len(values) - half :]])
    return any(
        is_clearly_warmer(warm, cold, 3) and warm.mean() - cold.mean() >= 0.35
        for warm, cold in ((low, high), (high, low))
    )


def _by_size(value: str) -> tuple[int, str]:
    return len(value.removeprefix("-")), value
