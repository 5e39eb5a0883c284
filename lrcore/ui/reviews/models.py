"""Training a model, and the list of those that the project keeps."""

import re
from functools import partial
from typing import Any

import streamlit as st

from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.reviews.project import models, results
from lrcore.reviews.project.project import Project
from lrcore.reviews.project.records import StoredModel, model_name
from lrcore.sentiment.settings import L1_RATIOS, MOST_HELD_OUT
from lrcore.sentiment.storage import model_bytes
from lrcore.sentiment.terms import RECIPES
from lrcore.tables.table import Source
from lrcore.ui.controls import Widget, stored_control
from lrcore.ui.downloads import download
from lrcore.ui.reviews.frame import address, go_to
from lrcore.ui.reviews.workspace import Workspace
from lrcore.ui.text import notice, plain
from lrcore.ui.upload import uploader


def train_button(space: Workspace, t: Translator) -> bool:
    """Or else the way onward, if these reviews cannot be trained on. Returns whether they can."""
    try:
        reviews = models.trainable(space.dataset())
    except InputError as error:
        notice(error, t, st.info)
        go_to("teach", t("nav.teach"), t, address(space))
        return False
    pairs = zip(reviews.classes, reviews.counts().tolist(), strict=True)
    counts = t.join([t("training.class_count", name=t.class_name(name), count=n) for name, n in pairs])
    st.write(plain(t("train.heading", rows=len(reviews), counts=counts)))
    train, label = partial(space.begin, models.train, None), t("train.button")
    st.button(label, "train", on_click=train, type="primary", disabled=bool(space.work), width=260)
    if stored := space.state.evaluated:
        evaluation = space.evaluation(stored)
        if point := models.picked_point(evaluation, stored):
            stays = models.carries_over(point, evaluation, space.state.settings)
            st.caption(t("train.keeps_c" if stays else "train.drops_c", c=point[0]))
    return True


def learned_rows(space: Workspace, stored: StoredModel) -> models.LearnedRows:
    return space.jobs.value("learned rows", models.learned_rows, space.dataset(), space.evaluation(stored))


def offer_retraining(space: Workspace, t: Translator) -> None:
    """Once reviews that the model learned from have left the project, or have changed class."""
    if not (stored := space.state.evaluated):
        return
    learned = learned_rows(space, stored)
    counts = {"gone": learned.gone, "relabelled": learned.relabelled}
    if changes := [t(f"train.{name}", count=count) for name, count in counts.items() if count]:
        with st.container(horizontal=True, vertical_alignment="center", key="outdated"):
            box = st.warning if learned.is_outdated else st.info
            box(t("train.since", number=stored.number, rows=len(learned.rows), changes=t.join(changes)))
            train = partial(space.begin, models.train, None)
            st.button(t("train.again"), "train-again", on_click=train, disabled=bool(space.work))


def settings_form(space: Workspace, class_count: int, t: Translator) -> None:
    settings = space.state.settings

    def ask(widget: Widget, name: str, value: Any, read: Any = lambda value: value, **look: Any) -> None:
        def change(value: Any) -> None:
            space.do(models.configure, **{name: read(value)})

        stored_control(widget, t(f"train.{name}"), value, f"train-{name}", change, **look)

    def choice(name: str, options: tuple[str, ...]) -> None:
        labels = {option: t(f"train.{name}_{option}") for option in options}
        about = t(f"train.{name}_help")
        ask(st.radio, name, getattr(settings, name), options=options, format_func=labels.get, help=about)

    def words(name: str) -> None:
        ask(st.text_area, name, " ".join(getattr(settings, name)), _words, max_chars=100_000)

    first, second = st.columns(2)
    with first:
        choice("recipe", RECIPES)
        bounds = {"min_value": 0, "max_value": int(100 * MOST_HELD_OUT), "step": 5, "format": "%d%%"}
        ask(st.slider, "holdout", round(100 * settings.holdout), lambda percent: percent / 100, **bounds)
    with second:
        choice("penalty", tuple(L1_RATIOS))
    for name in ("use_starter", "balance_classes", *["one_vs_rest"] * (class_count > 2)):
        ask(st.toggle, name, getattr(settings, name))
    words("user_words")
    if settings.recipe == "classic":
        words("stop_words")


def model_row(space: Workspace, stored: StoredModel | None, t: Translator) -> None:
    number, project = stored and stored.number, space.project
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"model-{number}"):
        st.markdown(plain(t.message(model_name(stored))), width="stretch")
        if number == space.state.in_use:
            st.badge(t("train.in_use"), icon=":material/check:", color="green")
        else:
            st.button(t("train.use"), f"use-{number}", on_click=partial(space.do, models.use, number))
        name = f"{project.name}-{t('train.file')}-{number or 0}.logitlab"
        download(
            t("train.save"), name, partial(_file, project, stored), f"save-model-{number}", type="tertiary"
        )
        if number:
            with st.popover(t("projects.delete"), type="tertiary", key=f"deleting-model-{number}"):
                delete = partial(space.do, models.delete, number)
                st.button(t("projects.delete_now"), f"delete-model-{number}", on_click=delete, type="primary")


def open_model(space: Workspace, t: Translator) -> None:
    with st.popover(t("train.open"), type="tertiary"), st.container(width=420):
        sources: list[Source] = uploader(t, "model") or []
    for source in sources:
        space.do(models.open_file, source)
    if sources:
        st.rerun()


def _words(text: str) -> tuple[str, ...]:
    return tuple(filter(None, re.split(r"[\s,，、;；]+", text)))


def _file(project: Project, stored: StoredModel | None) -> bytes:
    return model_bytes(results.model(project, stored))
