"""The user's own table, whole, with the model's columns added on the right."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from lrcore.corpus.reviews import POSITIVE
from lrcore.files.names import unused_name
from lrcore.i18n import Translator
from lrcore.insights.scoring import Scored
from lrcore.sentiment.rule import NO_VERDICT

_DECIMALS = 6


def scored_table(scored: Scored, reasons: pd.Series | None, t: Translator) -> pd.DataFrame:
    model, p = scored.model, scored.probabilities
    names = [t.class_name(name) for name in model.classes]
    if POSITIVE in model.classes:
        main = p[:, model.classes.index(POSITIVE)]
    else:
        # Of two categories the second stands in for it; of more, the prediction.
        main = p[:, 1] if len(names) == 2 else p[np.arange(len(p)), scored.verdicts]
    added: dict[str, NDArray | ExtensionArray] = {
        t("scoring.probability"): main.round(_DECIMALS),
        t("scoring.prediction"): np.array([*names, ""], dtype=object)[scored.verdicts],
        t("scoring.check"): np.array(["", t("scoring.yes")], dtype=object)[
            model.rule.doubtful(p).astype(int)
        ],
    }
    if reasons is not None:
        added[t("scoring.reasons")] = reasons.array
    added[t("scoring.note")] = _notes(scored, t)
    if len(names) > 2:
        added |= {
            t("scoring.probability_of", name=name): p[:, i].round(_DECIMALS) for i, name in enumerate(names)
        }
    frame = scored.dataset.table.frame.copy(deep=False)
    for name, column in added.items():
        frame[unused_name(name, frame.columns)] = column
    return frame


def _notes(scored: Scored, t: Translator) -> NDArray[np.object_]:
    notes = np.array([t("corpus.repeat")], dtype=object).repeat(len(scored.verdicts))
    notes[scored.counted] = ""
    notes[scored.verdicts == NO_VERDICT] = t("scoring.no_known_words")
    for reason in ("blank", "placeholder"):
        notes[scored.dataset.status == reason] = t(f"corpus.{reason}")
    return notes
