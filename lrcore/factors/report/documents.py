"""The HTML report and the Word file."""

from pathlib import Path

from lrcore.charts.evaluation import confusion_figure, roc_figure
from lrcore.evaluation.curves import roc
from lrcore.factors.charts.curves import calibration_figure, interaction_figure, profile_figure
from lrcore.factors.charts.rows import forest_figure
from lrcore.factors.labels import level_names, outcome, whole_outcome
from lrcore.factors.paper.chapter import BEYOND_THE_RATIOS, chapter
from lrcore.factors.profiles import profile
from lrcore.factors.report import sentences, tables
from lrcore.factors.report.contents import Contents
from lrcore.factors.validation import held_out_metrics
from lrcore.i18n import Translator
from lrcore.messages import Progress, no_progress
from lrcore.reports.page import render
from lrcore.reports.word import word_file

_MOST_CURVES = 24
_MOST_RANKED = 20


def word(contents: Contents, t: Translator, progress: Progress = no_progress) -> bytes:
    title = t("paper.title", outcome=whole_outcome(contents.answer.design, t))
    return word_file(title, chapter(contents, t), t, progress)


def report(contents: Contents, t: Translator) -> str:
    answer, analysis, design = contents.answer, contents.answer.analysis, contents.answer.design
    per_sd, held_out, found = contents.per_sd, answer.held_out, contents.interaction
    metrics, is_binary = held_out_metrics(held_out, contents.threshold), design.outcome.kind == "binary"
    equation, varying = contents.equation, sentences.varying(answer, found)
    return render(
        Path(__file__).with_name("factors.html"),
        t,
        title=t("factors.report_title", outcome=whole_outcome(design, t)),
        subtitle=contents.table.name,
        summary=f"{sentences.row_summary(design, t)} {sentences.outcome_summary(design, t)}",
        alerts=contents.alerts(t),
        forests=[forest_figure(analysis, per_sd, t, each, varying) for each in design.outcome.equations],
        how_to_read=sentences.how_to_read(design, t),
        curve_means=sentences.curve_means(design, t),
        levels=None if is_binary else tables.level_table(analysis, per_sd, t),
        sentences=sentences.findings(answer, per_sd, t, found),
        paper=tables.paper_table(answer, per_sd, t),
        chapter=chapter(contents, t, *BEYOND_THE_RATIOS),
        paper_note=tables.paper_note(answer, t, contents.interaction),
        ratios=tables.ratio_table(analysis, per_sd, t),
        curves=[
            (
                profile_figure(profile(analysis, name), design, t),
                sentences.factor_verdicts(answer, name, t, found),
            )
            for name in analysis.strongest_first[:_MOST_CURVES]
        ],
        interaction=found
        and (
            sentences.interaction_verdict(found, t),
            interaction_figure(found, design, t),
            tables.interaction_table(found, analysis, per_sd, t),
        ),
        measures=sentences.fit_measures(analysis, t),
        calibration=calibration_figure(held_out, design, t),
        verdicts=sentences.fit_verdicts(answer, t),
        accuracy=t(
            "factors.at_threshold" if is_binary else "factor_outcomes.accuracy",
            threshold=contents.threshold,
            accuracy=metrics.accuracy.value,
            baseline=metrics.baseline,
        ),
        roc_of="" if is_binary else t("factor_outcomes.roc_of", outcome=outcome(design, t, equation)),
        roc=roc_figure(
            roc(*held_out.event(design.outcome.events[equation])),
            t,
            contents.threshold if is_binary else None,
        ).update_layout(height=320),
        confusion=confusion_figure(metrics, level_names(design, t), t),
        ranked=contents.scored
        and (
            tables.likeliest_caption(contents.scored, _MOST_RANKED, t),
            tables.likeliest(contents.scored, design, t, _MOST_RANKED),
        ),
        notes=contents.notes(t),
    )
