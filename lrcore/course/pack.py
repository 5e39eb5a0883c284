"""The student pack: the four views, lessons and stories in one HTML file that needs no server.

No Python travels with it, so it holds a film for every combination of the controls' `packed` values. Each
topic is compressed by itself, and a phone unpacks only the one that is opened.
"""

import base64
import gzip
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any

import msgspec

from lrcore.course.encoding import encode
from lrcore.course.explore.corpus import class_corpus
from lrcore.course.explore.screen import screen
from lrcore.course.lesson import LESSONS, Topic, load
from lrcore.course.offline import offline_page
from lrcore.course.outline import outline
from lrcore.course.playground.offline import packed_stories
from lrcore.course.routes import route_book
from lrcore.i18n import LANGUAGES, Translator
from lrcore.messages import Message, Progress, no_progress


def combinations(topic: Topic) -> Iterator[dict[str, Any]]:
    """The last control changes fastest; `web/offline.js` counts in the same way."""
    keys = [control.key for control in topic.controls]
    for values in product(*(control.packed for control in topic.controls)):
        yield dict(zip(keys, values, strict=True))


def pack(chosen: Sequence[str] = LESSONS, progress: Progress = no_progress) -> str:
    order = [name for name in LESSONS if name in chosen]
    translators, bundles = list(map(Translator, LANGUAGES)), {}
    for done, name in enumerate(order):
        topics = load(name).topics
        for place, topic in enumerate(topics):
            share = 0.95 * (done + place / len(topics)) / len(order)
            progress(share, Message("course.packing", name=Message(f"nav.{name}")))
            bundles[f"{name}/{topic}"] = _films(name, topic)
    progress(0.95, Message("course.packing", name=Message("nav.playground")))
    bundles["playground"] = _stories()
    bundles["explore/corpus"] = _compressed(class_corpus())
    for t in translators:
        bundles[f"explore/{t.lang}"] = _compressed(screen(class_corpus(), t))
        routes = {"routes": route_book(t, order)}
        bundles[f"outline/{t.lang}"] = _compressed(outline(t, order, order, packed=True) | routes)
    return offline_page(" ".join(t("app.name") for t in translators), translators, bundles)


@cache
def _films(lesson: str, name: str) -> str:
    topic = load(lesson).topics[name]
    return _compressed(encode(map(topic.film, combinations(topic))))


@cache
def _stories() -> str:
    return _compressed(packed_stories())


def _compressed(content: object) -> str:
    return base64.b64encode(gzip.compress(msgspec.json.encode(content), 6, mtime=0)).decode()
