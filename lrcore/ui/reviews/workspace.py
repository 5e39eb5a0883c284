"""One tab's reviews, training and models. Changing a step clears the steps after it."""

from dataclasses import dataclass, field
from functools import cache

import streamlit as st

from lrcore.corpus.builtin import builtin_dataset
from lrcore.corpus.dataset import Dataset
from lrcore.evaluation.decisions import Decision
from lrcore.sentiment.model import Model
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.starter import Contest, contest, starter_model
from lrcore.sentiment.training import Fit, Training, train
from lrcore.sentiment.tuning import Candidate
from lrcore.ui.jobs import Job, Jobs


@cache
def starter_job() -> Job[Model]:
    """Shared by all tabs: it holds nothing of any user's."""
    return Job(starter_model)


@dataclass
class Workspace:
    loaded: Dataset | None = None
    settings: Settings | None = None  # set once training is asked for
    candidate: Candidate | None = None  # the user's pick, where it is not the best
    decision: Decision | None = None
    others: dict[str, Model] = field(default_factory=dict)  # "saved" and "earlier"
    preferred: str | None = None
    edition: int = 0  # part of the key of every control that a new training must reset
    jobs: Jobs = field(default_factory=Jobs)

    @property
    def dataset(self) -> Dataset:
        return self.loaded or builtin_dataset()

    @property
    def is_trained(self) -> bool:
        return "training" in self.jobs and self.jobs["training"].succeeded

    def load(self, dataset: Dataset | None) -> None:
        if dataset is not self.loaded:
            # Someone who loads a file in order to score it must not lose the model that they trained.
            if self.is_trained and self.loaded:
                self.others["earlier"] = self.fit().model
            preferred, self.loaded = self.preferred, dataset
            self.ask_training(None)
            self.preferred = preferred if preferred in self.others else None

    def ask_training(self, settings: Settings | None) -> None:
        if settings is None or settings != self.settings:
            self.jobs.drop(*self.jobs)
            self.settings, self.candidate, self.decision, self.preferred = settings, None, None, None
            self.edition += 1

    def training(self) -> Training:
        """Trains with the default settings if none were asked for."""
        self.settings = self.settings or Settings()
        return self.jobs.start("training", train, self.dataset.reviews, self.settings).result()

    def suggested_fit(self) -> Fit:
        """The picked C, with the threshold and band that training suggests."""
        training = self.training()
        return self.jobs.value("fit", _fit, training, self.candidate)

    def fit(self) -> Fit:
        suggested = self.suggested_fit()
        return self.jobs.value(
            "decided", Fit.deciding, suggested, self.decision or suggested.model.rule.decision
        )

    def contest(self) -> Contest | None:
        starter_job().result()
        return self.jobs.value("contest", contest, self.training().best)

    def model_names(self) -> list[str]:
        return ["trained"] * self.is_trained + [*self.others, "starter"]

    def model_name(self) -> str:
        """The user's choice, or else the better of the trained model and the starter."""
        if self.preferred in self.model_names():
            return str(self.preferred)
        if not self.is_trained:
            return "starter"
        result = self.contest()
        return "starter" if result and result.starter_wins else "trained"

    def model(self) -> Model:
        name = self.model_name()
        if name in self.others:
            return self.others[name]
        return self.fit().model if name == "trained" else starter_job().result()


def workspace() -> Workspace:
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace()
    space: Workspace = st.session_state["workspace"]
    return space


def _fit(training: Training, candidate: Candidate | None) -> Fit:
    return training.fit(candidate) if candidate else training.best
