"""The lab as Jupyter notebooks, one for each student."""

import base64
import json
import re
import zipfile
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import jinja2

from lrcore.course.worksheets.assignments import LAB
from lrcore.course.worksheets.lab import FEWEST_USES, LEARNED_REVIEWS, Lab, class_reviews, held_out
from lrcore.i18n import Translator
from lrcore.messages import Message, Progress, no_progress
from lrcore.paths import SNOWNLP_LICENCE
from lrcore.saving import safe_file_name
from lrcore.tables.names import unused_name

_MARK = b"Logit Lab notebooks"
_CELL_START = re.compile(r"^# %% (\w+)\n", re.MULTILINE)


def notebook(number: str, name: str, title: str, t: Translator) -> str:
    """The name and the title stand only in Python strings, where no Markdown or HTML is rendered."""
    text = _template().render(
        t=t,
        who=(title.strip() or t("lab.heading"), number, name),
        lab=Lab.draw(number, title),
        headings=[question.heading(t) for question in LAB.questions],
        reviews=_packed_reviews(),
        licence=SNOWNLP_LICENCE.read_text(encoding="utf-8"),
        sizes={"held": held_out(), "learned": LEARNED_REVIEWS, "uses": FEWEST_USES},
    )
    _, *parts = _CELL_START.split(text)
    content = {
        "cells": list(map(_cell, parts[::2], parts[1::2])),
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    return json.dumps(content, ensure_ascii=False, indent=1)


def write_notebooks(
    students: Mapping[str, str], title: str, t: Translator, file: BinaryIO, progress: Progress = no_progress
) -> None:
    """A zip that can be given to the whole class: it holds no key."""
    stems: list[str] = []
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _MARK
        for number, name in students.items():
            progress(len(stems) / len(students), Message("lab.writing"))
            stems.append(unused_name(safe_file_name(f"lab {number} {name}"), stems))
            archive.writestr(f"{stems[-1]}.ipynb", notebook(number, name, title, t))


def is_lab(path: Path) -> bool:
    """Whether `write_notebooks` wrote this file, which may then be written again."""
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return archive.comment == _MARK


def _cell(kind: str, source: str) -> dict[str, Any]:
    lines = source.strip().splitlines(keepends=True)
    if kind == "markdown":
        return {"cell_type": kind, "metadata": {}, "source": lines}
    metadata = {"jupyter": {"source_hidden": True}} if kind == "folded" else {}
    return {
        "cell_type": "code",
        "metadata": metadata,
        "source": lines,
        "execution_count": None,
        "outputs": [],
    }


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters["python"] = repr
    return environment.from_string(Path(__file__).with_name("lab.jinja").read_text(encoding="utf-8"))


@cache
def _packed_reviews() -> str:
    lines = (" ".join([str(label), *words]) for words, label in zip(*class_reviews(), strict=True))
    return base64.b64encode(zlib.compress("\n".join(lines).encode(), 9)).decode()
