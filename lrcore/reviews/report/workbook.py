"""The findings as tables, and the scored file as CSV or as a workbook that holds those tables too."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from lrcore.i18n import Translator
from lrcore.messages import InputError, Progress, no_progress
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.conclusions import conclusions
from lrcore.reviews.findings.lists import Kind, reviews_behind
from lrcore.reviews.findings.record import Findings, Group, find
from lrcore.reviews.findings.trend import Period
from lrcore.reviews.report.fault_tables import fault_tables
from lrcore.reviews.report.scored_table import list_table, scored_table
from lrcore.saving import replacing
from lrcore.tables.names import unused_name
from lrcore.tables.write.csv_writer import write_csv
from lrcore.tables.write.excel_writer import write_xlsx

_DECIMALS = 4


def require_table_suffix(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError("cli_score.bad_suffix", name=str(path))


def write_scored(
    analysis: Analysis,
    reasons: pd.Series | None,
    path: Path,
    t: Translator,
    progress: Progress = no_progress,
    selection: Selection = Selection(),
) -> None:
    """OUT.csv or OUT.xlsx. The selection shapes the workbook's findings; the table always has every row."""
    require_table_suffix(path)
    with replacing(path) as file:
        if path.suffix.lower() == ".xlsx":
            write_xlsx(workbook(analysis, reasons, t, selection), file, progress)
        else:
            write_csv(scored_table(analysis, reasons, t), file)


def workbook(
    analysis: Analysis, reasons: pd.Series | None, t: Translator, selection: Selection = Selection()
) -> dict[str, pd.DataFrame]:
    """The sheets, by name. The scored table comes first, where programs look for it."""
    findings = find(analysis, selection)
    lines = [
        *conclusions(findings, t),
        *map(t.message, (findings.rule, *findings.identity_notes, *findings.notes)),
        t("findings.counting", rows=findings.source.rows, reviews=int(analysis.scored.dataset.counted.sum())),
        t("findings.pivot", column=t("scoring.pivot_value")),
        say.source(findings, t),
    ]

    def listed(name: str, kind: Kind) -> dict[str, pd.DataFrame]:
        reviews = reviews_behind(analysis, selection, kind)
        return {name: list_table(reviews, t)} if len(reviews) else {}

    return {
        t("scoring.sheet"): scored_table(analysis, reasons, t),
        t("findings.sheet_summary"): pd.DataFrame({t("findings.report_title"): lines}),
        **listed(t("alerts.sheet_alerts"), "alerts"),
        **findings_tables(findings, t),
        **listed(t("findings.sheet_hidden"), "hidden"),
        **listed(t("alerts.sheet_rewards"), "rewards"),
    }


def findings_tables(findings: Findings, t: Translator) -> dict[str, pd.DataFrame]:
    """Those that have any rows, by name."""
    subjects = [say.subject_name(findings, each.id, t) for each in findings.subjects]
    by_subject = {
        "subject": subjects,
        "complaints": [each.complaints for each in findings.subjects],
        "praise": [each.praise for each in findings.subjects],
        "quote": [each.quote.text if each.quote else "" for each in findings.subjects],
    }
    products = [say.group_name(each.name, t) for each in findings.groups]
    by_group = {
        "product": products,
        **_shares(findings.groups),
        "stands_out": _yes([each.stands_out for each in findings.groups], t),
    }
    by_period = {
        "period": [each.name for each in findings.periods],
        **_shares(findings.periods),
        "thin": _yes([each.thin for each in findings.periods], t),
    }
    cells = _table({"product": products, "reviews": [each.searched for each in findings.groups]}, t)
    for name, counts in zip(subjects, findings.cells.T, strict=True):
        if counts.any():
            cells[unused_name(name, cells.columns)] = counts
    tables = {
        "subjects": _table(by_subject, t),
        "groups": _table(by_group, t),
        "cells": cells if findings.cells.any() else cells.head(0),
        "periods": _table(by_period, t),
    }
    named = {t(f"findings.sheet_{name}"): table for name, table in tables.items()} | fault_tables(findings, t)
    return {name: table for name, table in named.items() if len(table)}


def _shares(parts: Sequence[Group | Period]) -> dict[str, list]:
    ends = {
        end: [round(getattr(each.share, end), _DECIMALS) for each in parts]
        for end in ("value", "low", "high")
    }
    return {"reviews": [each.reviews for each in parts], **ends}


def _yes(holds: list[bool], t: Translator) -> list[str]:
    return [t("scoring.yes") if each else "" for each in holds]


def _table(columns: Mapping[str, object], t: Translator) -> pd.DataFrame:
    return pd.DataFrame({t(f"findings.head_{name}"): cells for name, cells in columns.items()})
