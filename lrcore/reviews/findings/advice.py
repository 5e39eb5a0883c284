"""What to fix first, and since when, in words. Each gives nothing where there is nothing to say."""

from lrcore.i18n import Translator
from lrcore.reviews.findings.fix_first import Fault
from lrcore.reviews.findings.record import Findings
from lrcore.reviews.findings.sentences import group_labels, joined, percent, spoken
from lrcore.reviews.findings.since import Turn
from lrcore.sentiment.reviews import NEGATIVE

_LEADING, _MOST_TURNS, _MOST_GROUPS = 3, 4, 2
_FEWEST_TO_PLACE = 3  # reviews
_FEWEST_TO_CLEAR = 30  # reviews, before a fault without a clear cost is said to have no clear effect
_ROOM_FOR_A_NAME = 30


def first(findings: Findings) -> list[Fault]:
    """The faults to lead with. One that only content customers state is among them only if all are such."""
    faults = [each for each in findings.faults if findings.selection.fault in (None, each.id)]
    return ([each for each in faults if each.unhappy] or faults)[:_LEADING]


def fault_name(fault: Fault, t: Translator) -> str:
    return spoken(fault.name, t)


def ranking(findings: Findings, t: Translator) -> str:
    return t(f"advice.ranking_{findings.ranking}") if findings.faults else ""


def count(fault: Fault, t: Translator) -> str:
    basis = "read" if fault.unrated else "rated"
    return t(f"advice.count_{basis}" if fault.unhappy else f"advice.none_{basis}", **vars(fault))


def cost(fault: Fault, t: Translator) -> str:
    if not (gain := fault.gain):
        return ""
    figures = {end: percent(value) for end, value in vars(gain.without).items()}
    if not gain.is_clear:
        return t("advice.cost_unclear" if fault.reviews >= _FEWEST_TO_CLEAR else "advice.cost_unknown")
    if figures["value"] == percent(gain.now):
        return t("advice.cost_slight")
    return t("advice.cost", now=percent(gain.now), **figures)


def where(findings: Findings, fault: Fault, t: Translator) -> str:
    if fault.reviews < _FEWEST_TO_PLACE or len(findings.groups) < 2 or findings.selection.product is not None:
        return ""
    labels, above = group_labels(findings, t, _ROOM_FOR_A_NAME), fault.groups[0].stands_out
    if not above and 2 * fault.groups[0].reviews <= fault.reviews:
        return t("advice.where_spread", count=len(fault.groups))
    named = [each for each in fault.groups if each.stands_out][:_MOST_GROUPS] or [fault.groups[0]]
    names = [t("advice.group", **vars(each) | {"name": labels[each.name]}) for each in named]
    return t("advice.where_clear" if above else "advice.where_mostly", names=t.join(names))


def since(findings: Findings, fault: Fault, t: Translator) -> str:
    return _turn(findings, fault.turn, "it", t) if fault.turn else ""


def fix_first(findings: Findings, t: Translator) -> list[str]:
    """A line for each leading fault, under one that says what their order rests on."""
    lines = [t("advice.heading", ranking=ranking(findings, t))] if findings.faults else []
    for number, fault in enumerate(first(findings), 1):
        said = [count(fault, t), cost(fault, t), where(findings, fault, t), since(findings, fault, t)]
        lines.append(t("advice.fault", number=number, name=fault_name(fault, t), said=joined(said, t)))
    return lines


def turns(findings: Findings, t: Translator, most: int | None = _MOST_TURNS) -> list[str]:
    """The share's turn, and then those that last and are for the worse."""
    latest = findings.change.after and findings.change.after.name
    # The headline has already told of a share that turned in the latest period.
    news = [each for each in findings.turns if (each.of, each.first) != ("share", latest)]
    costliest = {each.id for each in findings.faults[:_LEADING]}
    news.sort(
        key=lambda each: (
            each.of != "share",
            each.last is not None,
            each.kind == "fell",
            each.key not in costliest,
        )
    )
    return [turn(findings, each, t) for each in news[:most]]


def turn(findings: Findings, turn: Turn, t: Translator) -> str:
    return _turn(findings, turn, turn.of, t)


def _turn(findings: Findings, turn: Turn, of: str, t: Translator) -> str:
    labels = group_labels(findings, t, _ROOM_FOR_A_NAME)
    first, last = (t(f"advice.{turn.unit}", name=name) for name in (turn.first, turn.last))
    span = "since" if turn.last is None else f"in_{turn.unit}" if turn.last == turn.first else "between"
    if of in ("share", "group"):
        is_unhappy, name = findings.class_name == NEGATIVE, t.class_name(findings.class_name)
        what = t("advice.unhappy") if is_unhappy else t("advice.class", name=name)
        what = t("advice.of_group", what=what, name=labels[turn.key]) if of == "group" else what
    else:
        what = t(f"advice.{of}_is", name=spoken(findings.fault_names[turn.key], t))
    sentence = t(
        f"advice.{turn.kind}",
        what=what,
        when=t(f"advice.{span}", first=first, last=last),
        tense=t("advice.lasts" if turn.last is None else "advice.ended"),
        share=percent(turn.share),
        usual=t("advice.before" if turn.last is None else "advice.otherwise", share=percent(turn.usual)),
        mix=t("advice.like_for_like") if turn.basis == "like_for_like" else "",
    )
    names = t.join([labels[each] for each in turn.groups])
    if turn.basis in ("mix", "launch"):
        behind = t(f"advice.behind_{turn.basis}", names=names)
    else:  # Beside a fault, `where` names the products.
        behind = t("findings.groups_moved", names=names) if names and of != "it" else ""
    return joined([sentence[0].upper() + sentence[1:], behind], t)
