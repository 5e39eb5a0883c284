"""`logitlab train`: a file of rated reviews to a model file."""

import argparse
from dataclasses import asdict
from pathlib import Path
from typing import Any

from lrcore.cli.output import add_overwrite_option, print_json, progress_lines
from lrcore.cli.reading import add_reading_arguments, read_dataset, values
from lrcore.evaluation.metrics import Metrics, measure
from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.reports.overwriting import is_model, require_output
from lrcore.sentiment.learning import Training
from lrcore.sentiment.reviews import NEGATIVE, POSITIVE
from lrcore.sentiment.settings import L1_RATIOS, Settings
from lrcore.sentiment.storage import save_model
from lrcore.sentiment.terms import RECIPES
from lrcore.sentiment.training import train


def add_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    add_reading_arguments(parser, t, labels=True)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="MODEL", help=t("cli_train.output")
    )
    add_overwrite_option(parser, t)
    add_settings_arguments(parser, t)
    parser.add_argument("--json", action="store_true", help=t("cli.json"))


def add_settings_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    add, usual = parser.add_argument, Settings()
    words: dict[str, Any] = {"type": values, "default": [], "metavar": "A,B"}
    add("--holdout", type=float, default=usual.holdout, metavar="SHARE", help=t("cli_train.holdout"))
    add("--recipe", choices=RECIPES, default=usual.recipe, help=t("cli_train.recipe"))
    add("--penalty", choices=L1_RATIOS, default=usual.penalty, help=t("cli_train.penalty"))
    add("--balance", action="store_true", help=t("cli_train.balance"))
    add("--one-vs-rest", action="store_true", help=t("cli_train.one_vs_rest"))
    add("--no-starter", action="store_true", help=t("cli_train.no_starter"))
    add("--words", **words, help=t("cli_train.user_words"))
    add("--stop-words", **words, help=t("cli_train.stop_words"))


def read_settings(options: argparse.Namespace) -> Settings:
    return Settings(
        recipe=options.recipe,
        penalty=options.penalty,
        balance_classes=options.balance,
        one_vs_rest=options.one_vs_rest,
        holdout=options.holdout,
        user_words=tuple(options.words),
        stop_words=tuple(options.stop_words),
        use_starter=not options.no_starter,
    )


def run(options: argparse.Namespace, t: Translator) -> None:
    settings = read_settings(options)
    require_output(options.output, is_model, options.overwrite, map(Path, options.files))
    dataset = read_dataset(options, t)
    if dataset.reviews is None:
        raise InputError("training.no_ratings")
    training = train(dataset.reviews, settings, progress_lines(t))
    save_model(training.model, options.output)
    if options.json:
        account = {"set_aside": dataset.set_aside, "repeats": dataset.repeats, "changed": dataset.changed}
        print_json(training_json(training) | account)
    else:
        print("\n".join([*training_lines(training, t), t("cli_train.saved", name=options.output)]))


def training_json(training: Training) -> dict[str, object]:
    model, evaluation = training.model, training.evaluation
    candidate = evaluation.candidate(model.card.c, model.card.l1_ratio)
    test = evaluation.test(candidate)
    metrics = measure(test.labels, model.rule.predictions(test.probabilities), len(model.classes))
    complaints = {}
    if model.classes == (NEGATIVE, POSITIVE):
        found = {"found_or_marked": model.card.found[0]}
        complaints = {"complaints": _scores(test.metrics(model.rule), "precision", "recall", "f1") | found}
    return {
        "classes": model.classes,
        "grade": model.card.grade,
        **complaints,
        **_scores(metrics, "accuracy", "precision", "recall", "f1"),
        "macro_f1": metrics.macro_f1,
        "baseline": metrics.baseline,
        "per_class": dict(zip(model.classes, map(asdict, metrics.per_class), strict=True)),
        "confusion": metrics.confusion.tolist(),
        "measured_by": "holdout" if model.card.held_out else "cross-validation",
        "learned_rows": model.card.rows,
        "training_rows": int((~evaluation.held_out).sum()),
        "held_out_rows": int(evaluation.held_out.sum()),
        "tested_rows": len(test),
        "c": candidate.c,
        "l1_ratio": candidate.l1_ratio,
        "starter_weight": candidate.calibration.starter_weight,
        "curve": [
            {"c": each.c, "l1_ratio": each.l1_ratio, "training_f1": each.training_f1, "f1": each.f1}
            for each in evaluation.candidates
        ],
    }


def _scores(metrics: Metrics, *names: str) -> dict[str, object]:
    scores = {name: getattr(metrics, name) for name in names}
    intervals = {name: [score.low, score.high] for name, score in scores.items()}
    return {name: score.value for name, score in scores.items()} | {"intervals": intervals}


def training_lines(training: Training, t: Translator) -> list[str]:
    model, card = training.model, training.model.card
    way = "held_out" if card.held_out else "cross_validated"
    baseline = max(score.support for score in card.per_class) / card.tested
    lines = [t(f"cli_train.learned_{model.origin}", rows=card.rows, c=card.c), t.message(card.advice)]
    if NEGATIVE in model.classes:
        place = model.classes.index(NEGATIVE)
        lines.append(t("cli_train.complaints", found=card.found[place], **vars(card.per_class[place])))
    lines.append(t(f"cli_train.{way}", rows=card.tested, baseline=baseline, **vars(card.accuracy)))
    for name, score in zip(model.classes, card.per_class, strict=True):
        lines.append(t("cli_train.of_class", name=t.class_name(name), **vars(score)))
    if left_out := int(training.evaluation.starter_learned.sum()):
        lines.append(t("cli_train.left_out", rows=left_out))
    return [*lines, t.message(model.rule_statement)]
