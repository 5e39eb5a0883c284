"""`logitlab inspect`: how a file is read, and what becomes of its rows."""

import argparse

from lrcore.cli.output import print_json
from lrcore.cli.reading import add_reading_arguments, read_dataset
from lrcore.i18n import Translator
from lrcore.reviews.corpus.dataset import Dataset


def add_arguments(parser: argparse.ArgumentParser, t: Translator) -> None:
    add_reading_arguments(parser, t, labels=True)
    parser.add_argument("--json", action="store_true", help=t("cli.json"))


def run(options: argparse.Namespace, t: Translator) -> None:
    dataset = read_dataset(options, t)
    if options.json:
        print_json(
            {
                "rows": len(dataset.texts),
                "text_column": dataset.text_column,
                "follow_up_column": dataset.follow_up_column,
                "label_column": dataset.label_column,
                "date_column": dataset.date_column,
                "group_column": dataset.group_column,
                "groups": _groups(dataset),
                "usable": dataset.usable,
                "set_aside": dataset.set_aside,
            }
        )
    else:
        print("\n".join(_lines(dataset, t)))


def _groups(dataset: Dataset) -> dict[str, int] | None:
    if dataset.group_column is None:
        return None
    counts = dataset.table.frame[dataset.group_column].str.strip().value_counts()
    return {str(value): int(count) for value, count in counts.items()}


def _lines(dataset: Dataset, t: Translator) -> list[str]:
    columns = {
        "text": dataset.text_column,
        "follow_up": dataset.follow_up_column,
        "label": dataset.label_column,
        "date": dataset.date_column,
        "group": dataset.group_column,
    }
    lines = [t("corpus.rows_read", name=dataset.table.name, rows=len(dataset.texts))]
    lines += [f"  {t(f'corpus.{role}')}: {name or t('corpus.none')}" for role, name in columns.items()]
    if dataset.scheme:
        lines.append(t(f"corpus.scheme_{dataset.scheme.kind}"))
        for name in dict.fromkeys(filter(None, dataset.scheme.classes.values())):
            values = [value for value, meaning in dataset.scheme.classes.items() if meaning == name]
            lines.append(f"  {t.join(values[:12])}{'…' * (len(values) > 12)} → {t.class_name(name)}")
    usable = dataset.usable or {t("corpus.usable"): len(dataset.review_rows)}
    lines.append(t("corpus.account"))
    lines += [f"{count:>10,}  {t.class_name(name)}" for name, count in usable.items()]
    lines += [f"{count:>10,}  {t(f'corpus.{reason}')}" for reason, count in dataset.set_aside.items()]
    return lines
