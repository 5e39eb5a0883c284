"""The report as three slides: what is urgent, what to fix first, and when and where it went wrong."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from lrcore.charts.theme import ACCENT, GREY, NEGATIVE, POSITIVE, WRONG
from lrcore.i18n import Translator
from lrcore.reports.deck import INK, QUIET, Box, Deck, Paragraph
from lrcore.reviews.findings import advice
from lrcore.reviews.findings import sentences as say
from lrcore.reviews.findings.alerts import act_today
from lrcore.reviews.findings.doubts import Figure
from lrcore.reviews.findings.record import Findings
from lrcore.reviews.report import brief
from lrcore.reviews.subjects.builtin import OTHER
from lrcore.text.shortening import shortened, told_apart

_TITLE, _FOOT = Box(0.6, 0.35, 12.1, 0.9), Box(0.6, 6.85, 12.1, 0.45)
_LEFT, _RIGHT = Box(0.6, 1.4, 6.5, 5.3), Box(7.4, 1.4, 5.3, 5.3)
_MOST_BARS, _MOST_PERIODS, _MOST_TURNS = 7, 36, 3
_ROOM_FOR_A_NAME = 30
_DOUBT = "#8A6500"


def review_slides(findings: Findings, t: Translator) -> bytes:
    deck = Deck(t("findings.report_title"), t)
    for draw in (_today, _fix_first, _when_and_where):
        draw(deck, findings, t)
    return deck.content()


def _today(deck: Deck, findings: Findings, t: Translator) -> None:
    urgent = act_today(findings.alerts, t)
    _begin(deck, findings, urgent or t("findings.report_title"), "", t, WRONG if urgent else INK)
    alerts = []
    for each in brief.urgent_reviews(findings, t):
        label = " · ".join(filter(None, (each.kind.capitalize(), each.about)))
        alerts += [Paragraph(label, 13, WRONG, space_before=14), _quote(each.quote, 17)]
    alerts.append(Paragraph(brief.other_alerts(findings, t), 15, QUIET, space_before=14))
    overall = [
        Paragraph(say.headline(findings, t), 18 if urgent else 26, bold=True),
        Paragraph(brief.basis(findings, t), 12 if urgent else 15, QUIET),
        *_doubts(findings, "share", t),
    ]
    if urgent:
        deck.text(alerts, _LEFT)
        deck.text(overall, _RIGHT._replace(height=1.6))
    else:
        deck.text(overall + alerts, _LEFT)
    _subjects(deck, findings, "complaints", t, _RIGHT._replace(top=3.0, height=3.7) if urgent else _RIGHT)


def _fix_first(deck: Deck, findings: Findings, t: Translator) -> None:
    problems = brief.problems(findings, t)
    title = t("brief.fix_first", name=problems[0].name) if problems else t("advice.title")
    _begin(deck, findings, title, say.joined([advice.ranking(findings, t), t("brief.caution")], t), t)
    text = [] if problems else [Paragraph(say.no_problems(findings, t), 18)]
    for number, each in enumerate(problems, 1):
        text += [
            Paragraph(f"{number}. {each.name}", 19, NEGATIVE, bold=True, space_before=14),
            Paragraph(each.cost, 14, bold=True),
            Paragraph(each.details, 14),
            _quote(each.quote, 14, QUIET),
        ]
    deck.text(text + _doubts(findings, "subjects", t), _LEFT)

    faults = findings.faults[:_MOST_BARS]
    names = told_apart([advice.fault_name(each, t) for each in faults], _ROOM_FOR_A_NAME)
    if faults and findings.ranking == "cost":
        bars = [
            (name, 100 * (gain.now - gain.without.value), NEGATIVE if gain.is_clear else GREY)
            for name, gain in zip(names, (each.gain for each in faults), strict=True)
            if gain
        ]
        deck.bars(t("brief.in_points", title=t("advice.axis_cost")), bars, "0.0", _RIGHT)
    elif faults:
        bars = [(name, each.unhappy, NEGATIVE) for name, each in zip(names, faults, strict=True)]
        deck.bars(t("advice.axis_unhappy"), bars, "#,##0", _RIGHT)


def _when_and_where(deck: Deck, findings: Findings, t: Translator) -> None:
    charts: list[Callable[[Box], None]] = []
    notes = []
    if sum(not each.thin for each in findings.periods[-_MOST_PERIODS:]) > 1:
        charts.append(partial(_trend, deck, findings, t))
        notes += [t("brief.thin_left_out")] * any(each.thin for each in findings.periods[-_MOST_PERIODS:])
    if len(findings.groups) > 1:
        charts.append(partial(_products, deck, findings, t))
        notes.append(t("findings.grey_groups"))
    _begin(deck, findings, t("brief.when_and_where" if charts else "brief.liked"), say.joined(notes, t), t)
    charts.append(partial(_subjects, deck, findings, "praise", t))

    text = [Paragraph(say.change(findings, t), 17, bold=True), *_doubts(findings, "change", t)]
    text += map(Paragraph, brief.other_turns(findings, t)[:_MOST_TURNS])
    room = min(1.8, 0.2 + 0.45 * sum(bool(each.text) for each in text))
    deck.text(text, _TITLE._replace(top=_LEFT.top - 0.1, height=room))
    top = _LEFT.top + room
    for draw, box in zip(charts, (_LEFT, _RIGHT) if len(charts) > 1 else (_TITLE,), strict=False):
        draw(box._replace(top=top, height=_LEFT.top + _LEFT.height - top))


def _begin(deck: Deck, findings: Findings, title: str, note: str, t: Translator, colour: str = INK) -> None:
    deck.slide(Paragraph(title, 28, colour, bold=True), _TITLE)
    deck.text([Paragraph(each, 10, QUIET, space_before=0) for each in (note, say.scope(findings, t))], _FOOT)


def _trend(deck: Deck, findings: Findings, t: Translator, box: Box) -> None:
    periods, name = findings.periods[-_MOST_PERIODS:], shortened(say.counted_name(findings, t), 50)
    labels = {"value": name, "low": t("findings.head_low"), "high": t("findings.head_high")}
    lines = {
        label: [None if each.thin else getattr(each.share, end) for each in periods]
        for end, label in labels.items()
    }
    title = f"{t('findings.trend')} · {name}"
    deck.trend(title, [each.name for each in periods], lines, _colour(findings), box)


def _products(deck: Deck, findings: Findings, t: Translator, box: Box) -> None:
    labels = say.group_labels(findings, t, _ROOM_FOR_A_NAME)
    bars = [
        (
            f"{labels[each.name]} ({each.reviews:,})",
            each.share.value,
            _colour(findings) if each.stands_out else GREY,
        )
        for each in findings.groups[:_MOST_BARS]
    ]
    deck.bars(t("brief.by_product", name=shortened(say.counted_name(findings, t), 50)), bars, "0.0%", box)


def _subjects(
    deck: Deck, findings: Findings, tone: Literal["complaints", "praise"], t: Translator, box: Box
) -> None:
    title, colour = (t("brief.liked"), POSITIVE) if tone == "praise" else (t("brief.disliked"), NEGATIVE)
    named = [each for each in findings.subjects if each.id != OTHER and getattr(each, tone)]
    named = sorted(named, key=lambda each: -getattr(each, tone))[:_MOST_BARS]
    names = told_apart([say.spoken(each.name, t) for each in named], _ROOM_FOR_A_NAME)
    if bars := [(name, getattr(each, tone), colour) for name, each in zip(names, named, strict=True)]:
        deck.bars(t("brief.in_reviews", title=title), bars, "#,##0", box)


def _colour(findings: Findings) -> str:
    is_bad = findings.selection.is_of_complaints or findings.class_name == "negative"
    return NEGATIVE if is_bad else ACCENT


def _quote(quote: brief.Excerpt, size: int, colour: str = INK) -> Paragraph:
    before, clause, after = quote
    return Paragraph(f"“{before}", size, colour, marked=clause, after=f"{after}”")


def _doubts(findings: Findings, figure: Figure, t: Translator) -> list[Paragraph]:
    return [Paragraph(each, 12, _DOUBT) for each in say.doubts(findings, figure, t)]
