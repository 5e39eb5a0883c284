"""The screen's settings, its tour and its words: all that `web/explorer.js` needs besides the reviews."""

from pathlib import Path
from typing import Any

from lrcore.address import to_text
from lrcore.charts import theme
from lrcore.charts.player import button_words
from lrcore.course.controls import Control, choice, scale, slider, text_box
from lrcore.course.explore.corpus import EXAMPLES, LONGEST, Corpus
from lrcore.i18n import Translator, catalogue
from lrcore.sentiment.reviews import NEGATIVE, POSITIVE

WEB = Path(__file__).with_name("web")
# Nearly even on a logarithmic axis, and short in an address.
CS = (*(float(f"{digits}e{power}") for power in range(-2, 3) for digits in (1, 1.5, 2, 3, 5, 7)), 1000.0)
SIZES = (50, 100, 200, 400)
CELLS = ("tn", "fp", "fn", "tp")  # at 2 × label + verdict
# What a clicker shows after the run. The captions speak of the class set, and a test checks each.
TOUR: dict[str, dict[str, object]] = {
    "small_c": {"c": 0.02},
    "large_c": {"c": 1000},
    "few": {"reviews": 50},
    "l1": {"c": 1, "penalty": "l1"},
    "mistakes": {"cell": "fp"},
    "strict": {"cell": "fp", "threshold": 0.75},
    "negation": {"review": EXAMPLES[1]},
}
_COLOURS = {
    "classes": theme.CLASSES[:2],
    "right": theme.RIGHT,
    "wrong": theme.WRONG,
    "heldOut": theme.ACCENT,
    "grey": theme.GREY,
    "typed": theme.BEST,
}


def controls(corpus: Corpus) -> list[Control]:
    sizes = (*(size for size in SIZES if size < corpus.learnable), corpus.learnable)
    return [
        scale("c", 3.0, CS),
        scale("reviews", sizes[-1], sizes),
        choice("penalty", ("l2", "l1")),
        slider("threshold", 0.5, 0.05, 0.95, 0.01),
        choice("cell", ("", *CELLS)),
        text_box("review", EXAMPLES, LONGEST),
        Control("switch", "tour", True, (False, True), ()),
    ]


def screen(corpus: Corpus, t: Translator, project: str | None = None) -> dict[str, Any]:
    """`project` names the user's project, if the reviews are a sample of it."""
    is_sentiment = corpus.classes == (NEGATIVE, POSITIVE)
    no, yes = (t("explore.complaint"), t("explore.praise")) if is_sentiment else corpus.classes
    counts = {"count": len(corpus.labels), "held": len(corpus.texts)}
    words = {key: t(f"explore_screen.{key}", yes=yes, no=no) for key in catalogue("explore_screen")}
    source = t("explore.own", name=project, **counts) if project else t("explore.class_set", **counts)
    borrowed = {"title": "nav.explore", "present": "presenter.enter", "leave": "presenter.leave"}
    stops: dict[str, dict[str, object]] = {"start": {}, "run": {}, **({} if project else TOUR)}
    return {
        "lang": t.lang,
        "words": words | {name: t(key) for name, key in borrowed.items()} | {"source": source},
        "classes": [no, yes],
        "buttons": button_words(t),
        "colours": _COLOURS,
        "controls": {control.key: _described(control, words) for control in controls(corpus)},
        "stops": [
            {"caption": t(f"explore.tour_{name}"), "values": {key: to_text(values[key]) for key in values}}
            for name, values in stops.items()
        ],
    }


def _described(control: Control, words: dict[str, str]) -> dict[str, Any]:
    options = list(map(to_text, control.options))
    return {
        "kind": control.kind,
        "label": words.get(control.key, ""),
        "default": to_text(control.default),
        "options": options,
        "names": [option.upper() for option in options],
        "longest": control.longest,
    }
