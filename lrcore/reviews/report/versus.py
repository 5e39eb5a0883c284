"""A comparison of two projects in words, as plain data and as a workbook of its own."""

from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

import pandas as pd

from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.reports.overwriting import is_table_with, require_output
from lrcore.reviews.findings.sentences import spoken
from lrcore.reviews.findings.versus import Difference, Level, Side, Versus
from lrcore.saving import replacing
from lrcore.tables.write.excel_writer import write_xlsx

_MOST_NAMED = 3  # of the subjects, and of the faults


def versus_sentences(versus: Versus, t: Translator) -> list[str]:
    return [heading(versus, t), *verdicts(versus, t), *map(t.message, versus.cautions), t("versus.method")]


def heading(versus: Versus, t: Translator) -> str:
    def described(side: Side) -> str:
        return t("versus.side_dated" if side.first_day else "versus.side", **vars(side))

    return t("versus.heading", ours=described(versus.sides[0]), theirs=described(versus.sides[1]))


def verdicts(versus: Versus, t: Translator) -> list[str]:
    if versus.obstacle:
        return [t("versus.not_comparable", reason=t.message(versus.obstacle))]

    def pair(each: Difference) -> str:
        return t("versus.pair", name=spoken(each.name, t), ours=each.per_100[0], theirs=each.per_100[1])

    said = []
    for verdict in ("more", "fewer"):
        for level in get_args(Level):
            if clear := [
                each for each in versus.differences if (each.verdict, each.level) == (verdict, level)
            ]:
                names = t.join([pair(each) for each in clear[:_MOST_NAMED]])
                if len(clear) > _MOST_NAMED:
                    names = t("versus.and_others", names=names, count=len(clear) - _MOST_NAMED)
                said.append(t(f"versus.{verdict}_{level}", name=versus.sides[0].name, names=names))
    return said or [t("versus.no_difference")]


def versus_json(versus: Versus, t: Translator) -> dict[str, Any]:
    def listed(level: Level) -> list[dict[str, Any]]:
        return [
            {
                "id": each.id,
                "name": spoken(each.name, t),
                "complaints": list(each.complaints),
                "per_100": list(each.per_100),
                "verdict": each.verdict,
            }
            for each in versus.differences
            if each.level == level
        ]

    return {
        "projects": [asdict(each) for each in versus.sides],
        "comparable": versus.obstacle is None,
        "subjects": listed("subject"),
        "faults": listed("fault"),
        "sentences": versus_sentences(versus, t),
    }


def versus_sheets(versus: Versus, t: Translator) -> dict[str, pd.DataFrame]:
    names = [each.name for each in versus.sides]
    sheets = {t("findings.sheet_summary"): pd.DataFrame({t("versus.title"): versus_sentences(versus, t)})}
    for level in get_args(Level):
        rows = [
            (
                spoken(each.name, t),
                *(round(rate, 2) for rate in each.per_100),
                "" if each.verdict == "unclear" else t(f"versus.{each.verdict}"),
                *each.complaints,
            )
            for each in versus.differences
            if each.level == level
        ]
        headings = [
            t(f"versus.by_{level}"),
            *(t("versus.head_rate", name=name) for name in names),
            t("versus.head_verdict", name=names[0]),
            *(t("versus.head_count", name=name) for name in names),
        ]
        sheets[t(f"versus.by_{level}")] = pd.DataFrame(rows, columns=headings)
    return sheets


def require_versus_output(path: Path, overwrite: bool) -> None:
    if path.suffix.lower() != ".xlsx":
        raise InputError("versus.bad_suffix", name=str(path))
    require_output(path, is_table_with("versus.title"), overwrite)


def write_versus(versus: Versus, path: Path, t: Translator) -> None:
    with replacing(path) as file:
        write_xlsx(versus_sheets(versus, t), file)
