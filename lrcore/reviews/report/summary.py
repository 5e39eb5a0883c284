"""The findings as plain data, for `--json`. docs/findings.md lists the keys."""

from dataclasses import asdict
from typing import Any

from lrcore.i18n import Translator
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.alerts import Alerts
from lrcore.reviews.findings.conclusions import conclusions
from lrcore.reviews.findings.record import Findings


def findings_json(findings: Findings, t: Translator) -> dict[str, Any]:
    change, ids = findings.change, [each.id for each in findings.subjects]
    # With nothing to go on, there is no figure, and the range is everything.
    share = {"value": None, "low": 0.0, "high": 1.0} if findings.is_empty else asdict(findings.share)
    return {
        "source": asdict(findings.source),
        "class": findings.class_name,
        "reviews": findings.reviews,
        "measured": findings.measured,
        "rated": findings.rated,
        "repeats": findings.repeats,
        "changed": findings.changed,
        "share": share | {"basis": findings.basis},
        "alerts": _alerts(findings.alerts),
        "hidden": findings.hidden and asdict(findings.hidden),
        "change": asdict(change) | {"unit": findings.selection.unit},
        "subjects": [
            {
                "id": each.id,
                "name": say.spoken(each.name, t),
                "complaints": each.complaints,
                "praise": each.praise,
                "quote": each.quote and each.quote.text,
            }
            for each in findings.subjects
        ],
        "faults": [
            asdict(each) | {"name": say.spoken(each.name, t), "quote": each.quote and each.quote.text}
            for each in findings.faults
        ],
        "ranking": findings.ranking,
        "turns": [asdict(each) for each in findings.turns],
        "groups": [
            asdict(group)
            | {"complaints": {id: count for id, count in zip(ids, counts, strict=True) if count}}
            for group, counts in zip(findings.groups, findings.cells.tolist(), strict=True)
        ],
        "periods": [asdict(each) for each in findings.periods],
        "answers": asdict(findings.agreement),
        "trust": asdict(findings.trust),
        "clause_test": findings.clause_test and asdict(findings.clause_test),
        "rule": t.message(findings.rule),
        "doubts": [each.code for each in findings.doubts],
        "sentences": conclusions(findings, t),
        "notes": [t.message(note) for note in (*findings.identity_notes, *findings.notes)],
    }


def _alerts(alerts: Alerts) -> dict[str, Any]:
    fields = ("id", "alert", "handled", "date", "product", "order", "customer", "rating", "text")
    reviews = [
        {name: getattr(each, name) for name in fields} | {"clause": each.text[each.start : each.stop]}
        for each in alerts.reviews
    ]
    return alerts.counts | {"handled": alerts.handled, "rewards": alerts.rewards, "reviews": reviews}
