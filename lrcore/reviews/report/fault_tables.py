"""The faults and the turns as tables, for the workbook and the report."""

from typing import Any

import pandas as pd

from lrcore.i18n import Translator
from lrcore.reviews.findings import advice
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.fix_first import Fault
from lrcore.reviews.findings.record import Findings

_DECIMALS = 4


def fault_tables(findings: Findings, t: Translator) -> dict[str, pd.DataFrame]:
    """By name. Any of them may be empty."""
    faults, yes = findings.faults, ("", t("scoring.yes"))
    sizes = {each.name: each.reviews for each in findings.periods}
    ranked = [
        {
            t("advice.head_fault"): advice.fault_name(fault, t),
            t("findings.head_subject"): say.subject_name(findings, fault.subject, t),
            t("findings.head_reviews"): fault.reviews,
            t("advice.head_unhappy"): fault.unhappy,
            **(_gain(fault, t) if findings.ranking == "cost" else {}),
            t("findings.head_quote"): fault.quote.text if fault.quote else "",
        }
        for fault in faults
    ]
    by_group = [
        {
            t("advice.head_fault"): advice.fault_name(fault, t),
            t("findings.head_product"): say.group_name(group.name, t),
            t("findings.head_complaints"): group.reviews,
            t("findings.head_reviews"): group.searched,
            t("findings.head_stands_out"): yes[group.stands_out],
        }
        for fault in faults
        for group in fault.groups
    ]
    by_period = [
        {t("advice.head_fault"): advice.fault_name(fault, t)}
        | {
            period: fault.periods.get(period, 0)
            for period in sizes
            if findings.selection.period in (None, period)
        }
        for fault in faults
        if fault.periods
    ]
    turns = [
        {
            t("advice.head_finding"): advice.turn(findings, turn, t),
            t("advice.head_first"): turn.first,
            t("advice.head_last"): turn.last or "",
            t("findings.head_value"): round(turn.share, _DECIMALS),
            t("advice.head_usual"): round(turn.usual, _DECIMALS),
        }
        for turn in findings.turns
    ]
    tables: dict[str, list[Any]] = {
        "faults": ranked,
        "groups": by_group,
        "periods": by_period,
        "turns": turns,
    }
    return {t(f"advice.sheet_{name}"): pd.DataFrame(rows) for name, rows in tables.items()}


def _gain(fault: Fault, t: Translator) -> dict[str, object]:
    """A fault that no rated review states has none."""
    gain, headings = (
        fault.gain,
        ("advice.head_now", "advice.head_without", "findings.head_low", "findings.head_high"),
    )
    figures = (
        [round(each, _DECIMALS) for each in (gain.now, *vars(gain.without).values())] if gain else [None] * 4
    )
    is_clear = t("scoring.yes") if gain and gain.is_clear else ""
    return dict(zip(map(t, headings), figures, strict=True)) | {t("advice.head_is_clear"): is_clear}
