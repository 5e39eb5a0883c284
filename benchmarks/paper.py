"""A published analysis, and how true the validated AUC is: `python -m benchmarks.paper CORPORA`."""

from importlib.resources import files
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from benchmarks.corpora import arguments
from lrcore.factors.answer import Results, answer_to
from lrcore.factors.paper.validation import validate
from lrcore.factors.question import Method, Question
from lrcore.tables.profile import Profile
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import ReadOptions, Source, Table

# β and SE of the model with weight and race in chapter 2 of Applied Logistic Regression (2nd edition).
# They are quoted from memory: the book was not at hand.
BOOK = {
    "constant": (0.806, 0.8452),
    "lwt": (-0.015, 0.0064),
    "race=Black": (1.081, 0.4881),
    "race=Other": (0.481, 0.3567),
}
# The order of the coefficients in statsmodels' record of Stata's fit.
STATA = ("age", "lwt", "race=black", "race=other", "smoke", "ptl", "ht", "ui", "constant")
TABLES, ROWS, FACTORS = 100, 200, 10


def coefficients(path: Path, question: Question) -> dict[str, tuple[float, float]]:
    analysis = answer_to(question, Profile(read_table([Source.from_path(path)], ReadOptions()))).analysis
    named = {"constant": analysis.intercepts[0]} | {
        each.term.name: each.coefficient for each in analysis.effects
    }
    return {name: (each.estimate.value, each.error) for name, each in named.items()}


def low_birth_weight(corpora: Path) -> None:
    from statsmodels.genmod.tests.results.results_glm import Lbw

    ours = coefficients(corpora / "low_birth_weight.csv", Question("low", ["< 2500 g"], ["lwt", "race"]))
    print("The book's model: our β and SE, then the book's")
    for name, (beta, error) in BOOK.items():
        print(f"  {name:12} {ours[name][0]:7.3f} {ours[name][1]:7.4f}   {beta:7.3f} {error:7.4f}")
    # Stata's copy counts premature labours in full, and differs in a few weights.
    path = Path(str(files("statsmodels.genmod.tests.results") / "stata_lbw_glm.csv"))
    ours = coefficients(path, Question("low", ["1"], ["age", "lwt", "race", "smoke", "ptl", "ht", "ui"]))
    gaps = np.abs(np.transpose([ours[name] for name in STATA]) - [Lbw().params, Lbw().bse]).max(axis=1)
    print(f"The full model, against statsmodels' record: β within {gaps[0]:.0e}, SE within {gaps[1]:.0e}")


def true_auc(answer: Results, slopes: np.ndarray, random: np.random.Generator) -> float:
    """The fitted model's AUC in 20,000 new cases."""
    x = random.normal(size=(20_000, FACTORS))
    scores = sum(
        each.coefficient.estimate.value * x[:, int(each.term.factor[1:])] for each in answer.analysis.effects
    )
    return float(roc_auc_score(random.random(len(x)) < expit(x @ slopes - 0.8), scores))


def validated_auc(selection: Method) -> None:
    random, slopes = np.random.default_rng(0), np.pad([0.8, 0.5, 0.3], (0, FACTORS - 3))
    errors, hits = [], []
    for _ in range(TABLES):
        x = random.normal(size=(ROWS, FACTORS)).round(3)
        frame = pd.DataFrame(x).add_prefix("x").assign(y=(random.random(ROWS) < expit(x @ slopes - 0.8)) * 1)
        question = Question("y", ["1"], list(frame)[:-1], selection=selection)
        answer = answer_to(question, Profile(Table("made up", frame.astype("str"))))
        found, truth = validate(answer), true_auc(answer, slopes, random)
        assert found
        estimates = found.apparent.auc, found.bootstrap.auc, found.cross_validated.auc
        errors.append([each.value - truth for each in estimates])
        hits.append([each.low <= truth <= each.high for each in estimates])
    for name, error, hit in zip(
        ("apparent", "bootstrap", "cross-validated"), np.mean(errors, 0), np.mean(hits, 0), strict=True
    ):
        print(f"  {selection:10} {name:16} {error:+.3f} {hit:4.0%}", flush=True)


def main() -> None:
    low_birth_weight(arguments(__doc__).parse_args().corpora)
    print(f"{TABLES} tables of {ROWS} rows: the AUC's mean error, and how often its interval holds the truth")
    for selection in ("none", "unadjusted"):
        validated_auc(selection)


if __name__ == "__main__":
    main()
