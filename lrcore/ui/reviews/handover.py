"""A scored file on the page, and its downloads."""

from collections.abc import Sequence
from pathlib import PurePath

import pandas as pd
import streamlit as st

from lrcore.figures.summary import MOST_GROUPS, groups_figure, periods_figure
from lrcore.i18n import Translator
from lrcore.insights.scoring import Scored
from lrcore.insights.summary import Summary, summarise
from lrcore.reports.reviews import review_report
from lrcore.reports.scored_table import scored_table
from lrcore.sentiment.storage import model_bytes
from lrcore.ui import downloads
from lrcore.ui.charts import chart
from lrcore.ui.controls import kept
from lrcore.ui.jobs import Jobs
from lrcore.ui.reviews.lists import theme_list
from lrcore.ui.text import notice, plain

_NONE = -1
_MOST_CHOICES = 500
_PREVIEW_ROWS = 200


def choose_summary(scored: Scored, jobs: Jobs, t: Translator) -> Summary:
    dates, likeliest = jobs.value("columns", lambda each: (each.date_columns, each.likeliest_group), scored)
    others = [name for name in scored.other_columns if name not in dates]
    classes = [t.class_name(name) for name in scored.model.classes]
    group = _choose(t("score.by"), "group", others, likeliest, t("corpus.none")) if others else None
    date = _choose(t("score.date"), "date", dates, dates[0], t("corpus.none")) if len(dates) > 1 else None
    focus = _choose(t("score.focus"), "focus", classes, classes[0]) if len(classes) > 2 else classes[0]
    date = dates[0] if len(dates) == 1 else date
    return jobs.value("summary", summarise, scored, group, date, classes.index(str(focus)))


def show_shares(summary: Summary, t: Translator) -> None:
    name = t.class_name(summary.class_name)
    for note in summary.notes:
        notice(note, t)
    if summary.groups:
        st.markdown(f"**{plain(t('summary.by_column', name=name, column=summary.group_column))}**")
        chart(groups_figure(summary, t), "groups")
        left_out = t("summary.groups_left_out", shown=MOST_GROUPS, total=len(summary.groups))
        st.caption(f"{t('summary.groups_note')} {left_out * (len(summary.groups) > MOST_GROUPS)}")
    if summary.periods:
        st.markdown(f"**{plain(t('summary.over_time', name=name))}**")
        chart(periods_figure(summary, t), "periods")
        st.caption(t("summary.periods_note"))


def show_themes(summary: Summary, jobs: Jobs, t: Translator) -> None:
    name, within = t.class_name(summary.class_name), None
    if summary.group_column and summary.groups:
        groups = [group.name for group in summary.groups[:_MOST_CHOICES] if group.name]
        chosen = _choose(
            plain(t("score.within", column=summary.group_column)), "within", groups, None, t("score.all")
        )
        within = (summary.group_column, chosen) if chosen else None
    themes = jobs.value("themes", Scored.themes, summary.scored, summary.focus, within)
    # Subjects are Chinese nouns, so English reviews have none.
    lists = ({"subjects": themes.subjects} if themes.subjects else {}) | {"words": themes.words}
    tabs = st.tabs([plain(t(f"summary.{kind}", name=name)) for kind in lists])
    for tab, listed in zip(tabs, lists.values(), strict=True):
        with tab:
            theme_list(listed, t)
    st.caption(plain(t("summary.themes_note", name=name, reviews=themes.reviews_read)))


def offer_report_and_model(summary: Summary, t: Translator) -> None:
    scored = summary.scored

    def report() -> str:
        return review_report(summary, t)

    downloads.download_report(t("score.report"), _file_name(scored, t("score.report_name")), report, "report")
    downloads.download_model(
        t("score.model"), t("score.model_name"), lambda: model_bytes(scored.model), "model"
    )


def offer_table(scored: Scored, jobs: Jobs, t: Translator) -> pd.DataFrame:
    """Waits for the reasons, and returns the table's first rows."""
    reasons = jobs.start("reasons", Scored.reasons, scored).result()
    table = jobs.value("table", lambda each, language: scored_table(each, reasons, language), scored, t)
    name = _file_name(scored, t("score.table_name"))
    downloads.download_excel(
        t("score.excel"), name, lambda: {t("scoring.sheet"): table}, "excel", type="primary"
    )
    downloads.download_csv(t("score.csv"), name, lambda: table, "csv")
    added = table.columns[len(scored.dataset.table.frame.columns) :]
    return table[[*added, scored.dataset.text_column]].head(_PREVIEW_ROWS)


def _choose(label: str, key: str, names: Sequence[str], default: str | None, none: str = "") -> str | None:
    """A choice that starts afresh when the names change. `none`, if given, is the word for no choice."""
    place = kept(
        st.selectbox,
        label,
        key=f"score-{key}-{hash(tuple(names))}",
        default=_NONE if default is None else names.index(default),
        options=range(_NONE if none else 0, len(names)),
        format_func=lambda place: none if place == _NONE else names[place],
        width=220,
    )
    return None if place == _NONE else names[place]


def _file_name(scored: Scored, what: str) -> str:
    return f"{PurePath(scored.dataset.table.name).stem}-{what}"
