"""Taking out of a review what its author did not write. Ordinary text is left exactly as it is."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from html.entities import html5

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lrcore.tables.infer.gaps import EXCEL_ERRORS
from lrcore.text.folding import fold

# Only real tags, so that "<3", "a<b" and "<三体>" survive.
_TAGS = "a|b|i|u|p|br|hr|em|strong|span|div|font|img|ul|ol|li|h[1-6]|table|tr|td|sup|sub|small|video|section"
_PROMPTS = (
    "外形外观|外观外形|外观设计|外观材质|屏幕音效|屏幕效果|拍照效果|运行速度|待机时间|其他特色|其它特色|散热性能"
    "|轻薄程度|包装保护|音质音效|做工质感|舒适程度|续航能力|操作难易|保温效果|制冷效果|制热效果|静音效果|清洁效果"
    "|动力大小|声音大小|容量大小|尺码大小|尺寸大小|面料品质|面料材质|材质特性|材质做工|厚薄程度|上身效果|透气效果"
    "|产品包装|产品质感|产品香味|适合肤质|适合发质|使用效果|使用感受|使用体验|保湿效果|控油效果|吸收效果|持久效果"
    "|整体评价|商品质量|商品品质|物流速度|物流服务|配送速度|服务态度|安装服务|口感味道|新鲜程度|包装品质"
)
_MARKUP = re.compile(
    rf"<(script|style)\b[^<>]*>[^<]*</\1>|</?(?:{_TAGS})(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?>"
    r"|!\[[^\[\]]*\]\([^()]*\)|(?<=[^\x00-\x7f])(?:\\[rn])+",
    re.IGNORECASE,
)
_LINK = re.compile(r"\[([^\[\]]*)\]\(https?://[^()]*\)")
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,8});")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|_x000[AD]_|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_KNOWN_PROMPT = re.compile(rf"(?<![\u4e00-\u9fff])(?:{_PROMPTS})[:：]")
_PROMPT_LINE = re.compile(r"^[\u4e00-\u9fff]{4}[:：]", re.MULTILINE)
_ENGLISH_PROMPTS = (
    "performance|quality|product quality|value for money|best features?(?:\\(s\\))?|suitability|effectiveness"
    "|material|texture|appearance|colou?r|packaging|true to (?:size|description)|pros|cons"
)
_ENGLISH_PROMPT = re.compile(rf"^(?:{_ENGLISH_PROMPTS}) ?[:：]", re.IGNORECASE | re.MULTILINE)
# What may be a prompt: a few words before a colon, a question that opens a line, or a heading in brackets.
_LABEL = re.compile(
    r"(?<![^\n])(?:[^\W\d_][\w()' /&-]{1,30}[:：](?!//)|[A-Z][\w' ,/-]{8,80}\?:?)"
    r"|(?<![^\s，。；！,;])[\u4e00-\u9fff]{2,12}[?？]?[:：]|[【「][\u4e00-\u9fff]{2,12}[】」][:：]?"
)
_SPACES = re.compile(r"(\s) +")
_ASKING = re.compile("[?？]|最|是否|有无|有没有|地方")
_VERDICT_LABEL = re.compile(
    r"[很太不没沒好差赞烂]|失望|垃圾|满意[:：]|后悔"
    r"|\b(?:not?|very|good|great|bad|terrible|awful|love|warning)\b",
    re.I,
)
_FEWEST_PROMPTS, _OF_THE_REVIEWS, _MOST_PROMPTS, _PROMPT_SAMPLE = 5, 0.02, 50, 2000
# What a platform adds: a dish such as #肥牛#, a run of hashtags, or a last line of recommended dishes.
_PLATFORM_TAGS = re.compile(
    r"(?<![A-Za-z0-9])[#＃](?=[^#＃\n]{0,40}[\u4e00-\u9fff])[^#＃\s，。！？][^#＃\n，。！？]{0,39}(?<!\s)[#＃]"
    r"|(?<!\S)(?:[#＃][^\W\d_]\w{0,30}\s*){2,}$"
    r"|(?<![\u4e00-\u9fff])(?:推荐菜品?|推荐的菜|喜欢的菜)[:：][^\n，。！？]*$"
)
_PAGE_FURNITURE = re.compile(
    r"^[\[【][^\[\]【】]{0,12}追(?:评|加|加评论|加评价)[\]】][:：]?|(?:收起评[论价]|展开全文|展开评论|收起全文)$"
)
# What any of the above needs, in the dialect that Arrow runs over a whole column.
_MAY_NEED_CLEANING = (
    rf"<[A-Za-z/]|&[#A-Za-z]|\]\(|\\[rn]|_x000|[\x00-\x08\x0a\x0e-\x1f\x7f{chr(0x200B)}{chr(0xFEFF)}]"
    rf"|(?:{_PROMPTS})[:：]|追[评加]|收起|展开|[#＃]|菜品?[:：]|^(?i:{_ENGLISH_PROMPTS}) ?[:：]"
)

_WHO = "(?:此|该|这位|这个)?(?:用户|买家|顾客|客户|评价方|会员|客人|住客|游客)"
_WHAT = "(?:任何)?(?:文字|评价|评论|点评|评语|内容|心得|留言|详情)+"
_VERDICT = "(?:[1-5一二三四五][星分](?:好评|中评|差评|评价)?|好评|中评|差评|评价|评论)"
_BY_DEFAULT = f"(?:系统)?(?:默认|自动)(?:给出|给予|给|为)?了?{_VERDICT}"
_WROTE_NOTHING = (
    "(?:很懒|比较懒|太忙)?(?:暂时|暂|还|并|但|超时|超期|逾期|[0-9]+天内?)?(?:未|没有|没)(?:及时|按时)?(?:主动)?"
    f"(?:填写|做出|作出|留下|发表|进行|写)?(?:{_WHAT}|评)|很懒什么[都也]没有?(?:留下|写|说)"
)
_ONLY_RATED = f"[仅只]?(?:给出?|打|评)了?(?:{_VERDICT}|分)"
_FEELS = (
    "(?:觉得|认为)(?:这个|该|此)?(?:商品|产品|宝贝|服务)?"
    "(?:很|非常|较|比较|还|不)?(?:好|不错|赞|差|一般|满意|可以|行)"
)
_PLACEHOLDER = re.compile(
    rf"(?:[0-9]+天内?)?(?:{_WHO}|您)(?:{_WROTE_NOTHING}|{_ONLY_RATED}|{_FEELS}|{_BY_DEFAULT}){{1,3}}"
    rf"|(?:{_WHO})?(?:{_WROTE_NOTHING}|超时|超期|逾期)?{_BY_DEFAULT}"
    rf"|(?:暂无|无|未填写|没有填写){_WHAT}|未填写|(?:该|此)?(?:评论|评价)已被?(?:删除|折叠|隐藏|屏蔽)"
    r"|no(?:comments?|reviews?|content|text)(?:text)?(?:provided|given|available)?"
    r"|(?:the|this)?(?:user|buyer|customer|guest)(?:didnt|didnot|hasnot)(?:write|leave|left)a?(?:review|comment)"
    r"(?:andhasleftjustarating)?|therearenocommentsavailableforthisreview"
)
_MAY_BE_PLACEHOLDER = (
    "(?i)用[户戶]|[买買]家|[顾顧住游遊]客|客[户戶人]|[会會][员員]|默[认認]|[预預][设設]|自[动動]|填[写寫]"
    "|[评評][价價论論语語]|[点點][评評]|[内內]容|文字|comment|review|content|text"
)
_LONGEST_PLACEHOLDER = 80
_NOT_A_WORD = re.compile(r"[\W_]+")
_CONTENT = r"[\p{L}\p{N}\p{So}]"
_NO_FOLLOW_UP = r"(?i)[无無空]|[暂暫]?(?:[无無]|没有|未)追[评評加]|[暂暫][无無]|nan|null|none|n/?a|0"


def clean(text: str) -> str:
    text = _ENTITY.sub(_character, _INVISIBLE.sub("", text))
    text = _LINK.sub(r"\1", _MARKUP.sub(" ", text)).strip()
    # A form with prompts that we do not know still gives itself away by having several.
    if len(_PROMPT_LINE.findall(text)) > 1:
        text = _PROMPT_LINE.sub("", text)
    text = _ENGLISH_PROMPT.sub("", _KNOWN_PROMPT.sub("", text))
    return _PAGE_FURNITURE.sub("", _PLATFORM_TAGS.sub(" ", text)).strip()


def is_placeholder(text: str) -> bool:
    """Whether the whole text is a shop's stand-in for a review that was never written."""
    return bool(_PLACEHOLDER.fullmatch(_NOT_A_WORD.sub("", fold(text)).replace("预设", "默认")))


def clean_column(cells: pd.Series) -> tuple[NDArray[np.object_], NDArray[np.bool_]]:
    """The cleaned texts, "" where nothing is left, and which of them were placeholders."""
    cells = cells.str.strip()
    dirty = _matching(cells, _MAY_NEED_CLEANING)
    if dirty.any():
        cells[dirty] = pd.array([clean(text) for text in cells[dirty].tolist()], dtype="str")
    if prompts := _prompts_in(cells):
        asked = _matching(cells, "|".join(map(re.escape, prompts)))
        answers = [
            _LABEL.sub(lambda hit: " " if hit[0] in prompts else hit[0], text) for text in cells[asked]
        ]
        cells[asked] = pd.array([_SPACES.sub(r"\1", text).strip() for text in answers], dtype="str")
    suspects = cells[_matching(cells, _MAY_BE_PLACEHOLDER) & (cells.str.len() <= _LONGEST_PLACEHOLDER)]
    placeholder = cells.isin([text for text in suspects.unique().tolist() if is_placeholder(text)]).to_numpy()
    texts = cells.to_numpy(dtype=object, copy=True)
    texts[placeholder | cells.isin(EXCEL_ERRORS).to_numpy() | ~_matching(cells, _CONTENT)] = ""
    return texts, placeholder


def follow_up_fillers(cells: pd.Series) -> list[str]:
    """Few customers add a follow-up, so a value that takes the place of the empty cells is the scraper's."""
    cells = cells.str.strip()
    is_empty, fillers = (cells == "").to_numpy(), []
    for value, count in cells[~is_empty].value_counts().head(5).items():
        # Among stacked files, perhaps only one has the filler.
        first, last = np.flatnonzero(cells == value)[[0, -1]]
        is_dense = count > is_empty[first:last].sum() and count > 0.3 * (last + 1 - first)
        if is_dense and count >= np.clip(len(cells) / 3, 3, 10):
            fillers.append(str(value))
    return fillers


def clean_follow_ups(cells: pd.Series, fillers: Sequence[str]) -> NDArray[np.object_]:
    is_nothing = _matching(cells, rf"^\s*(?:{_NO_FOLLOW_UP})\s*$") | cells.str.strip().isin(fillers)
    return clean_column(cells.mask(is_nothing, ""))[0]


def _prompts_in(cells: pd.Series) -> set[str]:
    """A form that we do not know gives itself away: many different reviews have the same few labels."""
    labelled = cells[_matching(cells, "[:：?【「]")].drop_duplicates()
    step = max(1, len(labelled) // _PROMPT_SAMPLE)
    counts = Counter(label for text in labelled.iloc[::step] for label in set(_LABEL.findall(text)))
    fewest = max(_FEWEST_PROMPTS, _OF_THE_REVIEWS * len(cells) / step)
    common = (label for label, count in counts.most_common(_MOST_PROMPTS) if count >= fewest)
    return set(filter(_may_be_prompt, common))


def _may_be_prompt(label: str) -> bool:
    """In 卫生：很差 the label is the subject, and in 太失望了：… the verdict. Customers write those."""
    is_long = len(label.strip("【】「」:：")) > 2
    return is_long and bool(_ASKING.search(label) or not _VERDICT_LABEL.search(label))


def _matching(cells: pd.Series, pattern: str) -> NDArray[np.bool_]:
    return np.asarray(pc.match_substring_regex(pa.array(cells), pattern))


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.unescape(f"&{name};") if name[0] == "#" else html5.get(f"{name};", entity[0])
