"""What a manager is told first, in the report and on the slides. No sentence names a column or a model."""

from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from string import ascii_letters

from lrcore.i18n import Translator
from lrcore.reviews.alerts.cues import URGENT
from lrcore.reviews.findings import advice, alerts
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.fix_first import Fault
from lrcore.reviews.findings.quotes import Quote
from lrcore.reviews.findings.record import Findings
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.text.shortening import shortened, width

Excerpt = tuple[str, str, str]  # before, in and after the clause
_PROBLEMS, _ALERTS = 3, 4
_ROOM_FOR_A_QUOTE, _ROOM_FOR_AN_ALERT = 70, 44  # characters
_ROOM_FOR_A_NAME = 30
_MOSTLY_LATIN = 1.2  # the mean width of a character


@dataclass(frozen=True)
class Problem:
    name: str
    cost: str
    details: str  # how many, where and since when
    quote: Excerpt


@dataclass(frozen=True)
class UrgentReview:
    kind: str
    about: str  # when, what and who
    quote: Excerpt


def urgent_reviews(findings: Findings, t: Translator) -> list[UrgentReview]:
    """The newest of each kind in turn, so that a flood of one kind hides no other."""
    of_kind = [[each for each in findings.alerts.waiting if each.alert == kind] for kind in URGENT]
    leading = list(filter(None, chain(*zip_longest(*of_kind))))[:_ALERTS]
    labels, found = say.group_labels(findings, t, _ROOM_FOR_A_NAME), []
    for each in sorted(leading, key=lambda each: URGENT.index(each.alert)):
        contact = [shortened(cell, _ROOM_FOR_A_NAME + 6) for cell in alerts.contact(each, t)]
        about = " · ".join(filter(None, [each.date, each.product and labels[each.product], *contact]))
        quote = _excerpt(Quote(each.text, each.start, each.stop), _ROOM_FOR_AN_ALERT)
        found.append(UrgentReview(t(f"alerts.kind_{each.alert}"), about, quote))
    return found


def other_alerts(findings: Findings, t: Translator) -> str:
    """What `urgent_reviews` leaves unsaid."""
    found, more = findings.alerts, len(findings.alerts.waiting) - _ALERTS
    said = [
        alerts.none_waiting(found, t) if findings.searched and not found.waiting else "",
        t("brief.read_alerts") if found.waiting else "",
        t("brief.more_alerts", count=more) if more > 0 else "",
        alerts.rewards(found, t),
    ]
    return say.joined(said, t)


def problems(findings: Findings, t: Translator) -> list[Problem]:
    """The faults to fix first or, if no fault has a name, the subjects with most complaints."""
    if faults := advice.first(findings):
        return [_fault(findings, each, t) for each in faults]
    quoted = [each for each in findings.subjects if findings.selection.subject in (None, each.id)]
    return [
        Problem(
            say.spoken(each.name, t),
            "",
            t("brief.subject_count", count=each.complaints, reviews=findings.searched),
            _excerpt(each.quote, _ROOM_FOR_A_QUOTE),
        )
        for each in [each for each in quoted if each.id != OTHER and each.quote] or quoted
        if each.quote
    ][:_PROBLEMS]


def other_turns(findings: Findings, t: Translator) -> list[str]:
    """Without those of the leading faults, which stand beside them."""
    told = [each.turn for each in advice.first(findings)]
    return advice.turns(replace(findings, turns=[each for each in findings.turns if each not in told]), t)


def basis(findings: Findings, t: Translator) -> str:
    """What the share rests on."""
    if findings.is_empty:
        return ""
    unrated = findings.measured - findings.rated
    kind = "clauses" if findings.basis == "clauses" else "ratings" if not unrated else "text"
    if kind == "text" and findings.rated:
        kind = "both"
    said = [t(f"brief.basis_{kind}", rated=findings.rated, unrated=unrated)]
    if findings.basis == "checked":
        said.append(t("brief.checked", count=findings.agreement.checked))
    return say.joined(said, t)


def _fault(findings: Findings, fault: Fault, t: Translator) -> Problem:
    start = advice.since(findings, fault, t)
    if not start and fault.periods and len(findings.periods) > 1 and findings.selection.period is None:
        start = _reported(findings, fault, t)
    details = say.joined([advice.count(fault, t), advice.where(findings, fault, t), start], t)
    quote = _excerpt(fault.quote or Quote("", 0, 0), _ROOM_FOR_A_QUOTE)
    return Problem(advice.fault_name(fault, t), advice.cost(fault, t), details, quote)


def _reported(findings: Findings, fault: Fault, t: Translator) -> str:
    """That no turn was found does not show that there was none, so only the dates are given."""
    unit = findings.selection.unit
    first, last = (t(f"advice.{unit}", name=end(fault.periods)).strip() for end in (min, max))
    if first != last:
        return t("brief.reported_between", first=first, last=last)
    is_all_dated = fault.periods[min(fault.periods)] == fault.reviews
    return t("brief.reported_in", when=t(f"advice.in_{unit}", first=first)) if is_all_dated else ""


def _excerpt(quote: Quote, room: int) -> Excerpt:
    """Only a review that would not fit is cut, and between words. Latin letters take half the room."""
    clause = quote.text[quote.start : quote.stop]
    room *= 2 if width(clause) < _MOSTLY_LATIN * len(clause) else 1
    lead = max(0, min(room // 3, room - (quote.stop - quote.start)))
    first = max(0, quote.start - lead) if len(quote.text) > room else 0
    last = first + room
    stop = min(quote.stop, last)
    before, after = quote.text[first : quote.start], quote.text[stop:last]
    if first > 0:
        before = "…" + before.lstrip(ascii_letters).lstrip()
    if last < len(quote.text):
        after = after.rstrip(ascii_letters).rstrip() + "…"
    return before, quote.text[quote.start : stop], after
