"""The ready-made routes. Each is the links of its table in `texts/course.toml`, in order.

`charts/web/route.js` follows them, and says how a stop is written.
"""

import re
from collections.abc import Sequence
from typing import Any

from lrcore.course.lesson import LESSONS
from lrcore.i18n import Translator, catalogue

ROUTES = ("short", "long")
_LINK = re.compile(r"\]\(/(\w+)(?:\?(?:topic|story)=(\w+))?[?&]?([^)]*)\)")


def stops(name: str, t: Translator) -> list[str]:
    return [
        page + (topic and f".{topic}") + (settings and f"?{settings}")
        for page, topic, settings in _LINK.findall(t(f"course.route_{name}"))
    ]


def route_book(t: Translator, lessons: Sequence[str] = LESSONS) -> dict[str, Any]:
    """What a player needs in order to follow any route through these lessons."""
    return {
        "named": {name: stops(name, t) for name in ROUTES},
        "pages": ["explore", "playground", *lessons],
        # The player fills in the numbers.
        "words": {name: t(f"routes.{name}", stop="{stop}", stops="{stops}") for name in catalogue("routes")},
    }
