"""The answer as files to take away: the workbook, the report and the Word file."""

import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st

from lrcore.factors.answer import Results
from lrcore.factors.paper.validation import LevelValidation, Validation, is_quick, second_table, validate
from lrcore.factors.report.contents import Contents
from lrcore.factors.report.documents import report, word
from lrcore.factors.report.workbook import workbook
from lrcore.i18n import Translator
from lrcore.messages import InputError, Progress, no_progress, stage
from lrcore.tables.write.excel_writer import write_xlsx
from lrcore.ui.downloads import download, download_large
from lrcore.ui.factors.predicting import LARGE
from lrcore.ui.factors.study import Study
from lrcore.ui.factors.views import shown_interaction

_validations = WeakKeyDictionary[Results, Validation | LevelValidation]()


def validation_of(answer: Results, progress: Progress) -> Validation | LevelValidation:
    """Made once, whether the page or a download asks first."""
    if answer not in _validations:
        _validations[answer] = validate(answer, progress=progress)
    return _validations[answer]


def shown_contents(study: Study, answer: Results) -> Contents:
    """An interaction or a second table that was refused is left out here. Its own view says why."""
    interaction, equation = shown_interaction(study, answer), study.equation(answer)
    shown = Contents(study.table, answer, study.choices.per_sd, interaction=interaction, equation=equation)
    with suppress(InputError):
        if second := study.second:
            shown = replace(shown, scored=study.scored(answer, second))
            outcomes = study.jobs.value("outcomes", second_table, answer.original.design, shown.scored)
            shown = replace(shown, second=outcomes)
    return shown


def offer_downloads(study: Study, answer: Results, t: Translator) -> None:
    def excel(contents: Contents, progress: Progress) -> bytes:
        write_xlsx(workbook(contents, t), file := io.BytesIO(), progress)
        return file.getvalue()

    with st.container(horizontal=True, width="content", gap="xsmall"):
        _offer(study, answer, "Excel", "xlsx", "excel", excel)
        _offer(study, answer, t("factors.report"), "html", "report", lambda each, _: report(each, t).encode())


def offer_word(study: Study, answer: Results, t: Translator) -> None:
    look = {"type": "primary", "help": t("paper.word_help")}
    _offer(study, answer, "Word", "docx", "word", lambda each, progress: word(each, t, progress), **look)


def _offer(
    study: Study,
    answer: Results,
    label: str,
    suffix: str,
    name: str,
    make: Callable[[Contents, Progress], bytes],
    **look: Any,
) -> None:
    """One click, unless the work is long enough to need a progress bar."""
    shown, key = shown_contents(study, answer), f"factors-{name}"

    def content(progress: Progress = no_progress) -> bytes:
        validation = validation_of(answer, stage(progress, 0, 0.7))
        whole = replace(shown, threshold=study.threshold(answer), validation=validation)
        return make(whole, stage(progress, 0.7, 1))

    file_name = f"{study.t('factors.file_name', target=answer.design.outcome.column.name)}.{suffix}"
    is_large = suffix == "xlsx" and shown.scored and shown.scored.table.frame.size > LARGE
    if is_large or not is_quick(answer):
        inputs = answer, shown.per_sd, shown.interaction, shown.scored, study.choices.threshold
        download_large(
            label, file_name, lambda file, progress: file.write(content(progress)), key, inputs, **look
        )
    else:
        download(label, file_name, content, key, **look)
