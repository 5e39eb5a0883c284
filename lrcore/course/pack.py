"""The student pack: the four views, lessons and stories in one HTML file that needs no server.

No Python travels with it, so it holds a film for every combination of the controls' `packed` values. Each
topic is compressed by itself, and a phone unpacks only the one that is opened. Computing the films takes
long, so each lesson's are kept in the cache folder.
"""

import base64
import gzip
import hashlib
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import Any

import msgspec

from lrcore.course.encoding import encode
from lrcore.course.explore.corpus import class_corpus
from lrcore.course.explore.screen import screen
from lrcore.course.lesson import LESSONS, Topic, load
from lrcore.course.offline import offline_page
from lrcore.course.routes import route_book
from lrcore.i18n import LANGUAGES, Translator
from lrcore.messages import Message, Progress, no_progress, stage
from lrcore.paths import DATA
from lrcore.sentiment.cache import cached

Bundles = dict[str, str]  # by the id under which the page finds each
_PACKAGE = Path(__file__).parents[1]


def combinations(topic: Topic) -> Iterator[dict[str, Any]]:
    """The last control changes fastest; `web/offline.js` counts in the same way."""
    keys = [control.key for control in topic.controls]
    for values in product(*(control.packed for control in topic.controls)):
        yield dict(zip(keys, values, strict=True))


def pack(chosen: Sequence[str] = LESSONS, progress: Progress = no_progress) -> str:
    order = [name for name in LESSONS if name in chosen]
    bundles: Bundles = {}
    for done, name in enumerate(order):
        share = stage(progress, 0.95 * done / len(order), 0.95 * (done + 1) / len(order))
        bundles |= _cached(f"lesson-{name}", partial(_films, name, share))
    progress(0.95, Message("course.packing", name=Message("nav.playground")))
    bundles |= _cached("stories", _stories) | _cached("explore", _explore)
    choice = "".join(str(int(name in order)) for name in LESSONS)
    bundles |= _cached(f"outline-{choice}", partial(_outlines, order))
    translators = list(map(Translator, LANGUAGES))
    return offline_page(" ".join(t("app.name") for t in translators), translators, bundles)


def _cached(name: str, make: Callable[[], Bundles]) -> Bundles:
    # The bundles are compressed already. zlib only adds a checksum, by which a damaged file is made again.
    return cached(
        f"pack-{name}",
        [_edition()],
        make,
        lambda bundles: zlib.compress(msgspec.json.encode(bundles), 0),
        lambda content: msgspec.json.decode(zlib.decompress(content), type=Bundles),
    )


@cache
def _edition() -> bytes:
    """Changes with any of our code, texts or data, with Python, and with any installed package's version."""
    ours = [path for folder in (_PACKAGE, DATA) for path in folder.rglob("*.*") if path.suffix != ".pyc"]
    installed = {path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")}
    digest = hashlib.sha256(repr((sys.version, sorted(installed))).encode())
    for path in filter(Path.is_file, sorted(ours)):
        digest.update(path.read_bytes())
    return digest.digest()


def _films(lesson: str, progress: Progress) -> Bundles:
    topics, bundles = load(lesson).topics, {}
    for place, (name, topic) in enumerate(topics.items()):
        progress(place / len(topics), Message("course.packing", name=Message(f"nav.{lesson}")))
        bundles[f"{lesson}/{name}"] = _compressed(encode(map(topic.film, combinations(topic))))
    return bundles


def _stories() -> Bundles:
    from lrcore.course.playground.offline import packed_stories  # A cached pack needs no scikit-learn.

    return {"playground": _compressed(packed_stories())}


def _explore() -> Bundles:
    screens = {lang: screen(class_corpus(), Translator(lang)) for lang in LANGUAGES}
    return {
        f"explore/{name}": _compressed(each) for name, each in ({"corpus": class_corpus()} | screens).items()
    }


def _outlines(order: Sequence[str]) -> Bundles:
    from lrcore.course.outline import outline

    return {
        f"outline/{t.lang}": _compressed(
            outline(t, order, order, packed=True) | {"routes": route_book(t, order)}
        )
        for t in map(Translator, LANGUAGES)
    }


def _compressed(content: object) -> str:
    return base64.b64encode(gzip.compress(msgspec.json.encode(content), 6, mtime=0)).decode()
