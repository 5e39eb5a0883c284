"""An experiment as a short program that needs only NumPy. Nothing but numbers goes into its code."""

import textwrap
from collections.abc import Iterable
from pathlib import Path

import jinja2

from lrcore.course.playground.experiment import Experiment

TEMPLATE = Path(__file__).with_name("script.jinja")


def numpy_script(experiment: Experiment, heading: str) -> str:
    environment = jinja2.Environment(trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True)
    environment.filters["listed"] = _listed
    return environment.from_string(TEMPLATE.read_text(encoding="utf-8")).render(
        heading=heading,
        setup=experiment.setup,
        penalty=experiment.setup.penalty_term,
        points=experiment.points,
        runs=experiment.runs,
        start=next(iter(experiment.runs.values())).weights[0],
    )


def _listed(numbers: Iterable[float]) -> str:
    text = ", ".join(repr(float(number)).removesuffix(".0") for number in numbers)
    return "[\n" + textwrap.fill(text, 100, initial_indent=" " * 8, subsequent_indent=" " * 8) + "\n    ]"
