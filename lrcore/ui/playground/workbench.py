"""From the settings to their experiment."""

import hashlib

import streamlit as st

from lrcore.course.playground.experiment import Experiment, carry_out
from lrcore.course.playground.points import Sample, edited, generated
from lrcore.course.playground.setup import FILE, Setup
from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.ui.jobs import jobs
from lrcore.ui.playground.address import change, setup, value
from lrcore.ui.text import notice


def current_experiment(own: Sample | None, t: Translator) -> Experiment:
    """`own` is the sample from the user's file, if there is one."""
    if value("data") == FILE and own is None:
        raise InputError(
            "playground.needs_same_file" if value("file") else "playground.needs_file", name=value("file")
        )
    if value("edits"):
        try:
            _check_edits(own)
        except InputError as misfit:
            notice(misfit, t, st.toast)
            change(edits="")
    return jobs().value("playground-experiment", _carry_out, setup(), own)


def _check_edits(own: Sample | None) -> None:
    points = (own or generated(setup())).train
    if own:
        fingerprint = hashlib.sha256(points.X.tobytes() + points.y.tobytes()).hexdigest()[:8]
        if value("points") not in ("", fingerprint):
            raise InputError("playground.other_points")
        change(points=fingerprint)
    edited(points, value("edits"))


def _carry_out(chosen: Setup, own: Sample | None) -> Experiment:
    return carry_out(chosen, own or generated(chosen))
