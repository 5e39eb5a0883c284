"""The report on a scored file, and the sentences that it shares with the page."""

from lrcore.figures.summary import MOST_GROUPS, groups_figure, periods_figure
from lrcore.i18n import Translator
from lrcore.insights.complaints import Theme
from lrcore.insights.summary import Summary
from lrcore.reports.page import render
from lrcore.sentiment.starter import is_starter


def headline(summary: Summary, t: Translator) -> str:
    if not len(summary.scored.counted):
        return t("summary.nothing_judged")
    return t(
        "summary.headline",
        name=t.class_name(summary.class_name),
        reviews=len(summary.scored.counted),
        **vars(summary.overall),
    )


def trust(summary: Summary, t: Translator) -> str:
    model = summary.scored.model
    kind = "starter" if is_starter(model) else "held_out" if model.card.held_out else "cross_validated"
    test = summary.against_ratings or model.card
    kind = "against_ratings" if summary.against_ratings else kind
    sentences = [t(f"summary.trust_{kind}", rows=test.rows, **vars(test.accuracy))]
    if kind != "starter":
        name = t.class_name(summary.class_name)
        sentences.append(t("summary.trust_class", name=name, **vars(test.per_class[summary.focus])))
    sentences.append(t("summary.trust_unsure", share=summary.scored.doubtful_share))
    return " ".join(sentences)


def by_rating(summary: Summary, t: Translator) -> str:
    """Where complaints are rare, false alarms swell the model's share; the file's ratings show it."""
    usable = summary.scored.dataset.usable or {}
    if summary.class_name not in usable or not (rows := sum(usable.values())):
        return ""
    name = t.class_name(summary.class_name)
    return t("summary.by_rating", name=name, rows=rows, share=usable[summary.class_name] / rows)


def account(summary: Summary, t: Translator) -> str:
    scored = summary.scored
    rows, judged, counted = len(scored.verdicts), scored.judged_rows, len(scored.counted)
    return t("summary.account", rows=rows, counted=counted, repeats=judged - counted, unjudged=rows - judged)


def review_report(summary: Summary, t: Translator) -> str:
    return render(
        "reviews.html",
        t,
        t("summary.report_title"),
        summary.scored.dataset.table.name,
        summary=summary,
        name=t.class_name(summary.class_name),
        headline=headline(summary, t),
        by_rating=by_rating(summary, t),
        trust=trust(summary, t),
        account=account(summary, t),
        themes=summary.scored.themes(summary.focus),
        group_themes=_group_themes(summary),
        most_groups=MOST_GROUPS,
        groups=groups_figure(summary, t) if summary.groups else None,
        periods=periods_figure(summary, t) if summary.periods else None,
    )


def _group_themes(summary: Summary) -> dict[str, tuple[Theme, ...]]:
    found = {}
    for group in summary.groups[:MOST_GROUPS]:
        themes = summary.scored.themes(summary.focus, (str(summary.group_column), group.name), count=3)
        if group.name and (listed := themes.subjects or themes.words):
            found[group.name] = listed
    return found
