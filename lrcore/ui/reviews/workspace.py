"""The project that a tab shows. A tab holds only its id: the state is read from the store on every run."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import streamlit as st

from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.projects import listing
from lrcore.reviews.corpus.dataset import Dataset
from lrcore.reviews.findings.analysis import Analysis
from lrcore.reviews.findings.scoring import Scored
from lrcore.reviews.findings.shares import Places
from lrcore.reviews.project import opening, results, samples
from lrcore.reviews.project.project import Project
from lrcore.reviews.project.records import State, StoredModel
from lrcore.sentiment.evaluation import Evaluation
from lrcore.sentiment.lexicon import Concordance
from lrcore.sentiment.model import Model
from lrcore.ui.access import has_key
from lrcore.ui.jobs import Job, Jobs, Recent
from lrcore.ui.navigation import PROJECT
from lrcore.ui.preferences import preferences, set_preferences
from lrcore.ui.text import refusal_deferred

_results = Recent(2)
_work: dict[str, Job[Any]] = {}


@dataclass(frozen=True)
class Workspace:
    """A project at one revision. Its results are shared by all tabs, and made when first asked for."""

    project: Project
    state: State

    @property
    def is_sample(self) -> bool:
        return self.project.id in samples.SAMPLES

    @property
    def jobs(self) -> Jobs:
        return _results.of(self.project.id)

    def dataset(self) -> Dataset:
        return self.jobs.value("dataset", results.dataset, self.project, self.state.exports)

    def model(self) -> Model:
        return self.jobs.start("model", results.model, self.project, self.state.model).result()

    def evaluation(self, stored: StoredModel) -> Evaluation:
        return self.jobs.value("evaluation", results.evaluation, self.project, stored.evaluation)

    def scored(self) -> Scored:
        inputs = (self.project, self.state.exports, self.dataset(), self.state.model, self.model())
        return self.jobs.start("scored", results.scored, *inputs).result()

    def analysis(self) -> Analysis:
        state = self.state
        return self.jobs.value(
            "analysis", Analysis, self.scored(), state.answers, state.edits, state.counting, state.handled
        )

    def rows_with(self, word: str) -> Places:
        return self.jobs.value("concordance", _concordance, self.dataset()).rows_with(word)

    def do(self, command: Callable[..., object], *arguments: Any, **changes: Any) -> None:
        """For callbacks: a command that is soon done. The page then shows any refusal."""
        self.attempt(command, *arguments, **changes)

    def attempt(self, command: Callable[..., object], *arguments: Any, **changes: Any) -> bool:
        """Like `do`, and False if the command was refused."""
        with refusal_deferred():
            command(self.project, *arguments, **changes)
            return True
        return False

    def begin(self, command: Callable[..., object], *arguments: Any) -> None:
        """For callbacks: a long command. It belongs to the project, so any tab finds it and can stop it."""
        self.stop()
        _work[self.project.id] = Job(
            lambda progress: _run(command, self.project, *arguments, progress), arguments
        )

    def stop(self) -> None:
        if job := _work.pop(self.project.id, None):
            job.cancel()

    @property
    def work(self) -> Job[None] | None:
        return _work.get(self.project.id)


def _concordance(dataset: Dataset) -> Concordance:
    return Concordance(dataset.texts)


def _run(command: Callable[..., object], *arguments: Any) -> None:
    """What the command returns is not kept: its result is in the store."""
    command(*arguments)


def workspace(sample: str) -> Workspace:
    """The project in the address, or else this tab's, or this browser's last, or else `sample`."""
    asked = st.query_params.get(PROJECT)
    project = _with_id(asked) if asked else _last_opened() or samples.sample(sample)
    space = Workspace(project, project.state())
    remember(project)
    if asked != project.id:
        st.query_params[PROJECT] = project.id
    return space


def remember(project: Project) -> None:
    if st.session_state.get(PROJECT) != project.id and project.id not in samples.SAMPLES:
        set_preferences(review_project=project.id)
    st.session_state[PROJECT] = project.id


def forget(project: Project) -> None:
    """Nothing of a deleted project stays in memory."""
    Workspace(project, State()).stop()
    _results.drop(project.id)


def project_name(project: Project, t: Translator) -> str:
    return t(f"projects.{project.id}") if project.id in samples.SAMPLES else project.name


def _with_id(id_: str) -> Project:
    return samples.sample(id_) if id_ in samples.SAMPLES else opening.with_id(id_)


def _last_opened() -> Project | None:
    with suppress(InputError):
        return _with_id(st.session_state.get(PROJECT) or preferences().review_project)
    listed = listing.entries() if has_key() else []
    return next((_with_id(each.project.id) for each in listed if each.kind == Project.kind), None)
