"""All the findings in words, for the command line, the workbook and the JSON."""

from lrcore.i18n import Translator
from lrcore.reviews.findings import advice, alerts
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.record import Findings


def conclusions(findings: Findings, t: Translator) -> list[str]:
    """Every sentence that applies, in the order in which to read them."""
    said = [alerts.act_today(findings.alerts, t)]
    said += [say.headline(findings, t), say.basis(findings, t), *say.doubts(findings, "share", t)]
    if not findings.is_empty:
        said += [say.hidden(findings, t), *say.doubts(findings, "subjects", t)]
        said += [say.change(findings, t), *say.doubts(findings, "change", t), *advice.turns(findings, t)]
    said += [*advice.fix_first(findings, t), alerts.rewards(findings.alerts, t)]
    if not findings.is_empty:
        said += [each(findings, t) for each in (say.agreement, say.trust, say.false_alarms)]
    return list(filter(None, said))
