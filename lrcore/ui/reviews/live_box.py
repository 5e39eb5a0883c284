"""A text box whose probability and coloured words follow each keystroke."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from lrcore.charts.modules import link
from lrcore.charts.theme import GREY, NEGATIVE, POSITIVE
from lrcore.evaluation.decisions import shown_probability
from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.sentiment.explanation import Explanation, explain
from lrcore.sentiment.model import Model
from lrcore.sentiment.opinion import no_opinion
from lrcore.sentiment.reviews import NO_OPINION
from lrcore.ui.preferences import preferences, set_preferences

if TYPE_CHECKING:  # The home page has no project, and should not wait for all that one imports.
    from lrcore.reviews.project.project import Project

LONGEST_TEXT = 5_000
NOTABLE_PUSH = 0.05  # Smaller ones are shown as one entry.
_SCRIPT = Path(__file__).with_suffix(".js")
_box = st.components.v2.component(
    "live_box", html=_SCRIPT.with_suffix(".html").read_text(encoding="utf-8"), **link(_SCRIPT)
)


@st.fragment
def live_box(
    model: Model,
    t: Translator,
    key: str,
    opening: str,
    examples: Sequence[str] = (),
    project: "Project | None" = None,
) -> None:
    """`opening` is shown until the user types. Their text is then stored under `key`.

    It is stored in `project`, and goes when that does; without one, in the browser's preferences.
    """
    name = f"live-{key}-{project.id}" if project else f"live-{key}"
    if (text := st.session_state.get(name, {}).get("text")) is None:
        text = (dict(project.state().wordings) if project else preferences().live_texts).get(key, opening)
    data = {
        "text": text,
        "label": t("live.label"),
        "examples": list(examples),
        "colours": {"positive": POSITIVE, "negative": NEGATIVE, "grey": GREY},
        **reading(model, text, t),
    }
    _box(key=name, data=data, on_text_change=lambda: st.session_state.update({f"{name}-changed": True}))
    # Only after the answer is on its way, and never from a tab in which nothing was typed.
    if st.session_state.pop(f"{name}-changed", False) and len(text) <= LONGEST_TEXT:
        _store(key, text, project)


def _store(key: str, text: str, project: "Project | None") -> None:
    if not project:
        set_preferences(live_texts=preferences().live_texts | {key: text})
        return
    # A full disk must not stop the box: it then only forgets its text.
    with suppress(InputError), project.changing() as draft:
        draft.update(wordings=tuple((dict(draft.state.wordings) | {key: text}).items()))


def reading(model: Model, text: str, t: Translator) -> dict[str, object]:
    """What the box shows for a text."""
    if len(text) > LONGEST_TEXT:
        return {"verdict": t("live.too_long", limit=LONGEST_TEXT)}
    explanation = explain(model, text)
    if explanation is None:
        return {"verdict": t("live.no_known_words" if text.strip() else "live.empty")}
    p = explanation.probabilities[explanation.towards]
    name = t.class_name(model.classes[explanation.verdict])
    verdict = t("live.unsure", name=name) if explanation.doubtful else name
    side = "positive" if explanation.verdict == explanation.towards else "negative"
    if model.is_starter and no_opinion([text])[0]:
        verdict, side = t.class_name(NO_OPINION), "grey"
    return {
        "share": p,
        "percent": shown_probability(p),
        "meaning": t("live.probability_of", name=t.class_name(model.classes[explanation.towards])),
        "verdict": verdict,
        "side": side,
        **_sum(explanation, t),
    }


def _sum(explanation: Explanation, t: Translator) -> dict[str, object]:
    """The words, the other entries and the score, in numbers that add up as they are shown."""
    pushes = np.array([piece.push for piece in explanation.pieces])
    notable = np.abs(pushes) >= NOTABLE_PUSH
    others = {"small_words": pushes[~notable].sum(), "intercept": explanation.intercept}
    if not pushes[~notable].any():
        del others["small_words"]
    shown = rounded_to_add_up(np.array([*pushes[notable], *others.values()]))
    numbers = iter(shown.tolist())
    return {
        "pieces": [
            (piece.text, piece.push, next(numbers) if is_notable else None)
            for piece, is_notable in zip(explanation.pieces, notable, strict=True)
        ],
        "others": [(t(f"live.{name}"), next(numbers)) for name in others],
        "total": (t("live.score"), float(shown.sum())),
    }


def rounded_to_add_up(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """To hundredths. Those with the largest remainders round up, until the rounded total is reached."""
    hundredths, remainders = np.divmod(100 * values, 1)
    hundredths[np.argsort(-remainders, kind="stable")[: round(remainders.sum())]] += 1
    return hundredths / 100
