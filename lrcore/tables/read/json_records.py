"""JSON and JSON Lines, as scrapers save them: records under wrapper keys, with fields inside fields."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any

from lrcore.messages import InputError
from lrcore.tables.cells import cell_text
from lrcore.tables.limits import check_shape
from lrcore.tables.names import is_review_name
from lrcore.tables.read.grid import build_table
from lrcore.tables.read.sheets import Sheet, read_sheets
from lrcore.tables.table import Layout, ReadOptions, Table

Record = dict[str, Any]

# Around the documents there may be commas, comments, a code fence, or a call such as fetchJSON_comment98(…);
_AROUND = r"(?:[\s,;)\ufeff]|(?://|```).*|[\w$.]+\()*+"
_BETWEEN = re.compile(_AROUND)
JSON_START = re.compile(
    _AROUND + r'(?:[\[\s]*\{\s*(?:"[^"\n]*"\s*:|\})|\[[\[\s]*(?:"[^\n]*"\s*[,\]]|\]\s*\Z))'
)
_REPLIES = re.compile("repl|respon|answer|回复", re.IGNORECASE)
_PROSE = re.compile(r"[\u4e00-\u9fff]{4}|\w+ \w+ \w")
_HALF_AN_EMOJI = re.compile("[\ud800-\udfff]")
# Numbers stay as they are written, and a line break may stand bare in a text.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)


def read_json(name: str, text: str, options: ReadOptions, encoding: str) -> list[Table]:
    try:
        items = [item for each in _documents(text) for item in (each if isinstance(each, list) else [each])]
        if not any(isinstance(item, dict) for item in items):
            rows = [list(map(_cell, item if isinstance(item, list) else [item])) for item in items]
            return read_sheets(name, {"": Sheet(rows.__iter__, len(rows))}, options, encoding)
        records = [_flat(item) for item in items if isinstance(item, dict)]
        records = list(map(_joined, _unwrapped(records[0]) if len(records) == 1 else _innermost(records)))
    except json.JSONDecodeError as error:
        raise InputError("files.bad_json", name=name, line=error.lineno) from None
    except RecursionError:
        raise InputError("files.not_a_table", name=name) from None
    names = list(dict.fromkeys(chain.from_iterable(records)))
    check_shape(name, len(records), len(names))
    body = ([_cell(record.get(key)) for key in names] for record in records)
    return [build_table(name, chain([list(map(_cell, names))], body), Layout(None, encoding))]


def _documents(text: str) -> Iterator[Any]:
    place = 0
    while (between := _BETWEEN.match(text, place)) and between.end() < len(text):
        document, place = _DECODER.raw_decode(text, between.end())
        yield _as_records(document)


def _as_records(value: Any) -> Any:
    """A list of records, if `value` is a table in one of the other shapes that pandas or a scraper writes."""
    if not isinstance(value, dict) or len(value) < 2:
        return value
    if isinstance(value.get("columns"), list) and _is_list_of(value.get("data"), list):
        return [dict(zip(map(cell_text, value["columns"]), row, strict=False)) for row in value["data"]]
    parts = list(value.values())
    if _is_list_of(parts, dict):
        if all(key.isdigit() for key in parts[0]) and all(part.keys() == parts[0].keys() for part in parts):
            return [{name: column[row] for name, column in value.items()} for row in parts[0]]
        if all(re.search(r"\d", key) for key in value):  # records by their ids
            return parts
    elif _is_list_of(parts, list):
        lists = [part for part in parts if _is_list_of(part, dict)]
        if len(lists) > 1 and all(part[0].keys() == lists[0][0].keys() for part in lists):  # by product
            return [
                {"item": key} | item
                for key, part in value.items()
                if _is_list_of(part, dict)
                for item in part
            ]
        if not lists and len(set(map(len, parts))) == 1:
            return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    return value


def _flat(record: Record, prefix: str = "") -> Record:
    """{"user": {"name": …}} becomes {"user.name": …}."""
    flat: Record = {}
    for key, value in record.items():
        if isinstance(value, list) and any(isinstance(each, dict) for each in value):
            value = [each for each in value if each is not None]
        if isinstance(value, dict) and isinstance(value := _as_records(value), dict):
            flat |= _flat(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = list(map(_flat, value)) if _is_list_of(value, dict) else value
    return flat


def _unwrapped(document: Record) -> list[Record]:
    lists = {key: value for key, value in document.items() if isinstance(value, list)}
    if not lists or any(_is_list_of(value, dict) for value in lists.values()):
        return _innermost([document], is_wrapper=True)
    # A bare list of texts, or an empty page.
    named = [key for key in lists if is_review_name(key.rpartition(".")[2])]
    return [{named[0]: text} for text in lists[named[0]]] if named else [document]


def _innermost(records: list[Record], is_wrapper: bool = False) -> list[Record]:
    """The records themselves, or else those that they hold, if they are only wrappers, pages or products."""
    keys = dict.fromkeys(
        key for record in records for key, value in record.items() if _is_list_of(value, dict)
    )
    # Among records of many different texts, a list of replies holds the answers to them.
    if _has_prose(records):
        keys = {key: None for key in keys if not _REPLIES.search(key)}
    if not keys or _has_reviews(records):
        return records
    # What differs between the holders, such as the product's name, goes with each record inside.
    names = dict.fromkeys(chain.from_iterable(records))
    varied = [
        name
        for name in names
        if name not in keys and len({cell_text(each.get(name)) for each in records}) > 1
    ]
    inner = {
        key: [
            item | {name: record.get(name) for name in varied if name not in item}
            for record in records
            if _is_list_of(record.get(key), dict)
            for item in record[key]
        ]
        for key in keys
    }
    best = max(map(_innermost, inner.values()), key=lambda found: (_has_reviews(found), sum(map(len, found))))
    are_pages = is_wrapper or (len(varied) <= 2 and len(best) >= 3 * len(records))
    return best if are_pages or _has_reviews(best) else records


def _has_reviews(records: list[Record]) -> bool:
    """A wrapper may have a "message" too, but it is always the same."""
    texts = defaultdict(set)
    for record in records[:200]:
        for key, value in record.items():
            if isinstance(value, str) and re.search(r"[^\W\d]{2}", value):
                texts[key].add(value)
    return any(len(found) > 1 and is_review_name(key.rpartition(".")[2]) for key, found in texts.items())


def _has_prose(records: list[Record]) -> bool:
    texts = {
        value
        for record in records[:200]
        for value in record.values()
        if isinstance(value, str) and _PROSE.search(value)
    }
    return len(texts) > max(1, len(records[:200]) / 2)


def _joined(record: Record) -> Record:
    """Lists that are left inside a record, such as its replies, become a column for each of their fields."""
    for key in [key for key, value in record.items() if _is_list_of(value, dict)]:
        items = record.pop(key)
        for name in dict.fromkeys(chain.from_iterable(items)):
            record[f"{key}.{name}"] = [item.get(name) for item in items]
    return record


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, kind) for item in value)


def _cell(value: Any) -> str:
    return _HALF_AN_EMOJI.sub("", cell_text(value))
