"""A text box whose probability and coloured words follow each keystroke."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from lrcore.figures.theme import GREY, NEGATIVE, POSITIVE
from lrcore.i18n import Translator
from lrcore.sentiment.explanation import explain
from lrcore.sentiment.model import Model

LONGEST_TEXT = 5_000
_FILES = {
    kind: Path(__file__).with_suffix(f".{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
}
_box = st.components.v2.component("live_box", html=_FILES["html"], css=_FILES["css"], js=_FILES["js"])


@st.fragment
def live_box(model: Model, t: Translator, key: str, opening: str, examples: Sequence[str] = ()) -> None:
    def remember() -> None:
        # The component's own state is dropped when the page changes.
        st.session_state[f"{key}-text"] = st.session_state[key].get("text", "")

    text = st.session_state.get(f"{key}-text", opening)
    data = {
        "text": text,
        "label": t("live.label"),
        "examples": list(examples),
        "colours": {"positive": POSITIVE, "negative": NEGATIVE, "grey": GREY},
        **_reading(model, text, t),
    }
    _box(key=key, data=data, on_text_change=remember)


def _reading(model: Model, text: str, t: Translator) -> dict[str, object]:
    if len(text) > LONGEST_TEXT:
        return {"verdict": t("live.too_long", limit=LONGEST_TEXT)}
    explanation = explain(model, text)
    if explanation is None:
        return {"verdict": t("live.no_known_words" if text.strip() else "live.empty")}
    p = explanation.probabilities[explanation.towards]
    verdict = t.class_name(model.classes[explanation.verdict])
    words, intercept = round(explanation.score - explanation.intercept, 2), round(explanation.intercept, 2)
    return {
        "share": p,
        # A model is never certain, whatever the rounding says.
        "percent": f"{min(max(p, 0.001), 0.999):.1%}",
        "meaning": t("live.probability_of", name=t.class_name(model.classes[explanation.towards])),
        "verdict": t("live.unsure", name=verdict) if explanation.doubtful else verdict,
        "side": "positive" if explanation.verdict == explanation.towards else "negative",
        "pieces": [(piece.text, piece.push) for piece in explanation.pieces],
        "sum": t("live.sum", words=words, intercept=intercept, score=words + intercept),
    }
