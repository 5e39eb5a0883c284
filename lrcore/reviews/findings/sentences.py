"""The findings in words, for the page, the figures, the report and the command line alike.

Sentences hold users' own text, such as product names, unescaped.
"""

import math

from lrcore.i18n import Translator
from lrcore.messages import Message
from lrcore.reviews.findings.analysis import MIXED
from lrcore.reviews.findings.doubts import Figure
from lrcore.reviews.findings.record import Findings
from lrcore.reviews.findings.trend import Period
from lrcore.sentiment.card import FEW_TO_TEST
from lrcore.sentiment.reviews import NEGATIVE
from lrcore.text.shortening import shortened, told_apart

_ROOM_FOR_A_NAME = 40
_MANY_UNREADABLE = 0.1
_NOTABLY_MORE = 0.1
_MANY_MORE, _FEW = 1.3, 5
_WIDE_RANGE = 0.3
_LITTLE_EXPLAINED, _MANY_UNHAPPY = 1 / 3, 20


def percent(share: float) -> str:
    """Only none is 0.0%, and only all is 100.0%."""
    return "<0.1%" if 0 < share < 0.0005 else ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def share_of(share: float, reviews: int, t: Translator) -> str:
    return t("findings.share_of", share=percent(share), reviews=reviews)


def spoken(name: Message | str, t: Translator) -> str:
    return name if isinstance(name, str) else t.message(name)


def subject_name(findings: Findings, subject: str, t: Translator) -> str:
    return spoken(findings.subject_names.get(subject, subject), t)


def group_name(name: str, t: Translator) -> str:
    return name or t("findings.empty_cell")


def group_labels(findings: Findings, t: Translator, room: int = _ROOM_FOR_A_NAME) -> dict[str, str]:
    """Short names, told apart from those of all the other products in the file."""
    names = findings.group_names
    return dict(zip(names, told_apart([group_name(each, t) for each in names], room), strict=True))


def verdict_name(verdict: str, t: Translator) -> str:
    return t("findings.mixed") if verdict == MIXED else t.class_name(verdict)


def complaint_name(findings: Findings, t: Translator) -> str:
    """Of the selected fault, or else of the selected subject. Empty if neither is selected."""
    subject, fault = findings.selection.subject, findings.selection.fault
    if fault is not None:
        return spoken(findings.fault_names.get(fault, fault), t)
    return "" if subject is None else subject_name(findings, subject, t)


def counted_name(findings: Findings, t: Translator) -> str:
    """What the shares are shares of, as a label."""
    if name := complaint_name(findings, t):
        return t("findings.label_subject", name=name)
    return (
        t("findings.label_unhappy") if findings.class_name == NEGATIVE else t.class_name(findings.class_name)
    )


def headline(findings: Findings, t: Translator) -> str:
    if findings.is_empty:
        if findings.reviews and not findings.measured:
            return t("findings.no_share", reviews=findings.reviews)
        return t(
            "findings.nothing_judged" if findings.selection.is_everything else "findings.nothing_selected"
        )
    subject = complaint_name(findings, t)
    kind = "subject" if subject else "unhappy" if findings.class_name == NEGATIVE else "class"
    name = subject or t.class_name(findings.class_name)
    figures = {end: percent(value) for end, value in vars(findings.share).items()}
    return t(f"findings.headline_{kind}", name=name, reviews=findings.measured, **figures)


def basis(findings: Findings, t: Translator) -> str:
    """What the headline rests on."""
    if findings.is_empty:
        return ""
    if findings.basis == "clauses":
        return t("findings.basis_clauses")
    unrated, is_checked = findings.measured - findings.rated, findings.basis == "checked"
    kind = (
        "ratings"
        if not unrated
        else ("partly_" if findings.rated else "") + ("checked" if is_checked else "model")
    )
    sentences = [t(f"findings.basis_{kind}", rated=findings.rated, unrated=unrated)]
    if findings.unreadable > _MANY_UNREADABLE * findings.measured:
        sentences.append(t("findings.unreadable", count=findings.unreadable))
    return joined(sentences, t)


def false_alarms(findings: Findings, t: Translator) -> str:
    """Why a list or a download may hold many more such verdicts than the share implies. Otherwise empty."""
    implied = findings.share.value * findings.measured
    if findings.basis == "clauses" or findings.flagged < _MANY_MORE * implied + _FEW:
        return ""
    return t("findings.false_alarms", count=findings.flagged, name=t.class_name(findings.class_name))


def hidden(findings: Findings, t: Translator) -> str:
    if not (found := findings.hidden):
        return ""
    return t(
        "findings.hidden" if found.complaints else "findings.hidden_none",
        rated=well_rated(findings, t),
        count=found.complaints,
        reviews=found.reviews,
        share=percent(found.complaints / found.reviews),
    )


def hidden_note(findings: Findings, t: Translator) -> str:
    reviews = findings.hidden.reviews if findings.hidden else 0
    return t("findings.hidden_note", reviews=reviews, rated=well_rated(findings, t))


def change(findings: Findings, t: Translator) -> str:
    """Empty if the reviews have no dates."""
    moved, unit = findings.change, findings.selection.unit
    if not moved.before or not moved.after:
        return t(f"findings.too_few_{unit}s") if findings.periods else ""
    before, after = moved.like_for_like or (moved.before.share.value, moved.after.share.value)
    kind: str = moved.verdict
    if not findings.is_directed and kind != "unclear":
        kind = "up" if after > before else "down"
    if moved.mix_shifted and not moved.like_for_like:
        kind = "unknown"

    def figure(period: Period, share: float) -> str:
        if period.part:
            return t("findings.in_part", share=percent(share), first=period.part[0], last=period.part[1])
        return t(f"findings.in_{unit}", share=percent(share), name=period.name)

    sentences = [
        t(
            "findings.like_for_like" if moved.like_for_like else "findings.compared",
            verdict=t(f"findings.change_{kind}"),
            before=figure(moved.before, before),
            after=figure(moved.after, after),
        )
    ]
    if moved.subjects:
        names = told_apart([subject_name(findings, each, t) for each in moved.subjects], _ROOM_FOR_A_NAME)
        sentences.append(t(f"findings.subjects_{moved.verdict}", names=t.join(names)))
    if moved.groups:
        labels = group_labels(findings, t)
        sentences.append(t("findings.groups_moved", names=t.join([labels[each] for each in moved.groups])))
    return joined(sentences, t)


def doubts(findings: Findings, figure: Figure, t: Translator) -> list[str]:
    """Those that stand beside one figure: about the data, and about how little the figure says."""
    said = [t.message(each.message) for each in findings.doubts if each.figure == figure]
    if figure == "share" and _is_a_guess(findings):
        said.append(t("doubts.wide_range"))
    if figure == "subjects" and _explains_little(findings):
        said.append(t("doubts.unexplained"))
    return said


def _is_a_guess(findings: Findings) -> bool:
    is_wide = findings.share.high - findings.share.low > _WIDE_RANGE
    return is_wide and findings.basis == "model" and not findings.is_empty


def _explains_little(findings: Findings) -> bool:
    is_listed = bool(findings.faults) and not findings.selection.is_of_complaints
    # Verdicts hold false alarms, which the share allows for.
    implied = findings.share.value * findings.searched if findings.class_name == NEGATIVE else math.inf
    unhappy = min(findings.unhappy, implied)
    return is_listed and unhappy >= _MANY_UNHAPPY and findings.explained < _LITTLE_EXPLAINED * unhappy


def no_problems(findings: Findings, t: Translator) -> str:
    """Empty where there was nothing to search."""
    return t("findings.no_problems") if findings.searched else ""


def agreement(findings: Findings, t: Translator) -> str:
    """Empty until a drawn review has been answered."""
    return t("findings.agreement", **vars(findings.agreement)) if findings.agreement.checked else ""


def trust(findings: Findings, t: Translator) -> str:
    """How far to trust each model that the figures rest on, and no other."""
    uses_verdicts = findings.basis != "clauses" and findings.rated < findings.measured
    sentences = [verdict_trust(findings, t)] if uses_verdicts else []
    if (test := findings.clause_test) and findings.searched:
        sentences.append(t("trust.clauses_and_hidden" if findings.hidden else "trust.clauses"))
        if test.unhappy >= FEW_TO_TEST:
            sentences.append(t("trust.clauses_found", unhappy=test.unhappy, found=test.found))
    return joined(sentences, t) or t("trust.no_model")


def verdict_trust(findings: Findings, t: Translator) -> str:
    """How far to trust the verdicts on whole reviews, leading with the class that is counted."""
    test = findings.trust
    if test.source == "starter":
        return t("trust.starter")
    where, name = t(f"trust.on_{test.source}", reviews=test.reviews), t.class_name(findings.class_name)
    # Answers are weighted, so their recall is no share of their count.
    found = "estimated" if test.source == "answers" else "found"
    kind = "none" if not test.in_class else found if test.recall else "found_none"
    figures = {"count": test.in_class, "recall": test.recall, "precision": test.precision}
    sentences = [t(f"trust.{kind}", where=where, name=name, **figures)]
    if test.found > test.recall + _NOTABLY_MORE:
        sentences.append(t("trust.by_hand", found=test.found))
    is_of_this_file = test.source in ("ratings", "answers")
    return joined([*sentences, t(f"card.{test.grade}" if is_of_this_file else "trust.not_here")], t)


def scope(findings: Findings, t: Translator) -> str:
    """The file, the period and any selected product."""
    read, selection = findings.source, findings.selection
    parts = [shortened(read.name, 2 * _ROOM_FOR_A_NAME)]
    if read.first_day:
        parts.append(t("findings.between", first=read.first_day, last=read.last_day))
    if selection.product is not None:
        label = group_labels(findings, t).get(selection.product, selection.product)
        parts.append(t("findings.only", name=label))
    return " · ".join(parts)


def source(findings: Findings, t: Translator) -> str:
    """The scope, and the columns that were read."""
    read = findings.source
    columns = {
        "text": read.text_column,
        "label": read.label_column,
        "date": read.date_column,
        "group": read.group_column,
    }
    named = [
        t(f"findings.column_{role}", name=shortened(name, _ROOM_FOR_A_NAME))
        for role, name in columns.items()
        if name
    ]
    return " · ".join([scope(findings, t), t("findings.columns", names=t.join(named))])


def well_rated(findings: Findings, t: Translator) -> str:
    return t("findings.well_starred" if findings.source.in_stars else "findings.well_rated")


def joined(sentences: list[str], t: Translator) -> str:
    return ("" if t.lang == "zh" else " ").join(filter(None, sentences))
