"""What a sample of a column's texts is: opinions, lists of tags, or addresses, links, titles or names."""

import re

from lrcore.text.languages import FOREIGN, languages

_USUALLY_JUDGING, _HARDLY_JUDGING, _ENOUGH_TEXTS = 0.3, 0.03, 30
_TAG_LIST = re.compile(r"""^[\[({]\s*(?:['"].*)?[\])}]$|^#.*#""")
_SEPARATOR = re.compile(r"\s*[,，、;；|┋/]\s*|\s+")
# What a column of words may hold, other than reviews.
_OTHER_TEXTS = {
    "addresses": re.compile(
        r"(?:[省市区县镇乡村].*(?:[路街道巷弄村]|小区|大厦|花园|公寓)"
        r"|[路街道巷弄])\D{0,12}\d+ ?[号栋幢室楼座弄]"
        r"|.[省市].{1,8}[区县]"
        r"|\d+\w? (?:\w+ ){1,3}"
        r"(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|blvd|boulevard|way|court)\b",
        re.I,
    ),
    "links": re.compile(r"^(?:(?:https?:)?//|www\.)\S+$|^\S+@\S+\.\w+$"),
    "titles": re.compile(
        r"包邮|旗舰|新款|正品|官方|家用|男女|套装|礼盒装|大容量|[春夏秋冬]季|批发"
        r"|\d ?(?:ml|kg|g|cm|mm|gb|oz|inch|pack|pcs)\b"
        r"|\d ?[英寸克斤件支片包袋盒]",
        re.I,
    ),
    "names": re.compile(
        r"^[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁任沈姚卢钱]"
        r"[\u4e00-\u9fff*]{1,2}$"
        r"|^[A-Z][a-z]+(?: [A-Z]\.?)? [A-Z][a-z'-]+$|^.\*{2,}.?$|有限公司$"
    ),
}
# Words that judge. None that a title or an address often has.
_JUDGING = re.compile(
    r"[很挺了吗呢吧啊！!]|太[^阳空原平湖]|不[^锈粘]|没|好[^莱]|差|满意|喜欢|失望|一般|垃圾"
    r"|\b(?:i|it|is|was|not|very|good|bad|great|love|nice|poor|terrible|awful|excellent|works|stars?)\b",
    re.I,
)


def are_opinions(cells: list[str]) -> bool:
    return (
        _share_with(_JUDGING, cells) >= _USUALLY_JUDGING and _share_with(_OTHER_TEXTS["links"], cells) < 0.5
    )


def are_addresses(cells: list[str]) -> bool:
    """Of places or of web pages, and nearly all of them."""
    return any(_share_with(_OTHER_TEXTS[kind], cells) > 0.8 for kind in ("addresses", "links"))


def are_other_texts(cells: list[str]) -> bool:
    """Addresses, links, titles or names, or many Chinese or English texts of which next to none judges."""
    if any(_share_with(pattern, cells) > 0.5 for pattern in _OTHER_TEXTS.values()):
        return True
    distinct = list(set(cells) - {""})
    is_silent = len(distinct) >= _ENOUGH_TEXTS and _share_with(_JUDGING, distinct) < _HARDLY_JUDGING
    return is_silent and bool((languages(distinct) == FOREIGN).mean() < 0.5)


def are_tag_lists(cells: list[str]) -> bool:
    """Written as lists, or the same few words in changing number and order. A variant's words stay put."""
    if _share_with(_TAG_LIST, cells) > 0.5:
        return True
    lists = [_SEPARATOR.split(cell.strip()) for cell in set(cells) if cell.strip()]
    alone = {tags[0] for tags in lists if len(tags) == 1}
    firsts, later = {tags[0] for tags in lists}, {tag for tags in lists for tag in tags[1:]}
    is_mixed = len(firsts & later) > len(firsts) / 2 and len(lists) > len(firsts | later)
    return is_mixed or (len(alone & later) > 1 and len(alone & later) >= len(later) / 2)


def _share_with(pattern: re.Pattern[str], cells: list[str]) -> float:
    filled = [cell.strip()[:200] for cell in cells if cell.strip()]
    return sum(bool(pattern.search(cell)) for cell in filled) / max(len(filled), 1)
