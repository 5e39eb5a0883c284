"""`logitlab train`: a file of rated reviews to a model file."""

import argparse
from dataclasses import asdict
from pathlib import Path
from typing import Any

from lrcore.cli.output import print_json, progress_lines
from lrcore.cli.reading import add_reading_arguments, read_dataset, values
from lrcore.corpus.dataset import Dataset
from lrcore.files.saving import require_writable
from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.sentiment.settings import L1_RATIOS, Settings
from lrcore.sentiment.storage import save_model
from lrcore.sentiment.terms import RECIPES
from lrcore.sentiment.training import Training, train


def add_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    add_reading_arguments(parser, t, labels=True)
    add, usual = parser.add_argument, Settings()
    words: dict[str, Any] = {"type": values, "default": [], "metavar": "A,B"}
    add("-o", "--output", type=Path, required=True, metavar="MODEL", help=t("cli_train.output"))
    add("--holdout", type=float, default=usual.holdout, metavar="SHARE", help=t("cli_train.holdout"))
    add("--recipe", choices=RECIPES, default=usual.recipe, help=t("train.recipe_help"))
    add("--penalty", choices=L1_RATIOS, default=usual.penalty, help=t("train.penalty_help"))
    add("--balance", action="store_true", help=t("train.balance"))
    add("--one-vs-rest", action="store_true", help=t("train.one_vs_rest"))
    add("--words", **words, help=t("train.user_words"))
    add("--stop-words", **words, help=t("train.stop_words"))
    add("--json", action="store_true", help=t("cli.json"))


def run(options: argparse.Namespace, t: Translator) -> None:
    settings = Settings(
        recipe=options.recipe,
        penalty=options.penalty,
        balance_classes=options.balance,
        one_vs_rest=options.one_vs_rest,
        holdout=options.holdout,
        user_words=tuple(options.words),
        stop_words=tuple(options.stop_words),
    )
    require_writable(options.output, map(Path, options.files))
    dataset = read_dataset(options, t)
    if dataset.reviews is None:
        raise InputError("training.no_ratings")
    training = train(dataset.reviews, settings, progress_lines(t))
    save_model(training.model, options.output)
    if options.json:
        print_json(_result(dataset, training))
    else:
        print("\n".join(_lines(training, t)))
        print(t("cli_train.saved", name=options.output))


def _result(dataset: Dataset, training: Training) -> dict[str, object]:
    model, metrics = training.model, training.best.metrics
    scores = {name: getattr(metrics, name) for name in ("accuracy", "precision", "recall", "f1")}
    return {
        "classes": model.classes,
        "training_rows": len(training.learned),
        "held_out_rows": len(training.held_out),
        "set_aside": dataset.set_aside,
        "measured_by": "holdout" if model.card.held_out else "cross-validation",
        "c": model.card.c,
        "l1_ratio": model.card.l1_ratio,
        **{name: score.value for name, score in scores.items()},
        "intervals": {name: [score.low, score.high] for name, score in scores.items()},
        "macro_f1": metrics.macro_f1,
        "baseline": metrics.baseline,
        "per_class": dict(zip(model.classes, map(asdict, metrics.per_class), strict=True)),
        "confusion": metrics.confusion.tolist(),
        "curve": [
            {"c": each.c, "l1_ratio": each.l1_ratio, "training_f1": each.training_f1, "f1": each.f1}
            for each in training.candidates
        ],
    }


def _lines(training: Training, t: Translator) -> list[str]:
    card, metrics = training.model.card, training.best.metrics
    way = "held_out" if card.held_out else "cross_validated"
    return [
        t("cli_train.learned", rows=card.rows, c=card.c),
        t(f"cli_train.{way}", rows=metrics.rows, baseline=metrics.baseline, **vars(metrics.accuracy)),
        *(
            t("cli_train.of_class", name=t.class_name(name), **vars(score))
            for name, score in zip(training.model.classes, metrics.per_class, strict=True)
        ),
    ]
