"""What one tab is looking at in the findings. The address mirrors it, for a reload and the Back button."""

from dataclasses import asdict, dataclass, replace
from typing import Any, get_args

import streamlit as st

from lrcore.address import read_query, write_query
from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.charts import clicked
from lrcore.reviews.findings.lists import Kind
from lrcore.reviews.findings.periods import UNITS
from lrcore.ui.controls import set_links
from lrcore.ui.internals import is_back_or_forward
from lrcore.ui.reviews.workspace import Workspace


@dataclass
class View:
    selection: Selection = Selection()
    kind: Kind = "complaints"
    word: str = ""  # that the listed reviews must hold

    def narrow(self, **changes: Any) -> None:
        self.selection = replace(self.selection, **changes)

    def choose(self, name: str, value: str | None) -> None:
        """From a menu. A fault goes with its subject."""
        self.narrow(**{name: value})
        if name == "subject":
            self.narrow(fault=None)
            self.kind = "complaints" if value and self.kind in ("unhappy", "alerts", "rewards") else self.kind

    def open(self, kind: Kind) -> None:
        """The list behind a figure, whole."""
        self.kind, self.word = kind, ""

    def search(self, word: str) -> None:
        """From the opening list, a search looks through all the reviews."""
        self.word = word.strip()
        if self.word and self.kind == "complaints" and not self.selection.is_of_complaints:
            self.kind = "all"

    def click(self, point: str) -> None:
        self.selection, kind = clicked(point, self.selection)
        self.open(kind)

    def clear(self) -> None:
        self.selection = Selection(unit=self.selection.unit)

    @property
    def address(self) -> dict[str, Any]:
        return asdict(self.selection) | {"list": self.kind, "search": self.word}


_DEFAULTS = View().address
_ALLOWED = {"unit": {"options": UNITS}, "list": {"options": get_args(Kind)}}


def view_of(space: Workspace, analysis: Analysis) -> View:
    """A choice that the project no longer offers is let go."""
    key = f"view-{space.project.id}"
    # At other times the address may be a click behind.
    if key not in st.session_state or is_back_or_forward():
        given = _DEFAULTS | read_query(st.query_params, _DEFAULTS, _ALLOWED)[0]
        kind, word = given.pop("list"), given.pop("search")
        st.session_state[key] = View(Selection(**given), kind, word)
    view: View = st.session_state[key]
    chosen = view.selection
    offered = {
        "product": analysis.products[0],
        "subject": analysis.edits.shown,
        "fault": [each.id for each in analysis.edits.faults],
        "period": analysis.calendar(chosen).names,
    }
    view.narrow(**{name: None for name, options in offered.items() if getattr(chosen, name) not in options})
    if write_query(view.address, _DEFAULTS) != {k: v for k, v in st.query_params.items() if k in _DEFAULTS}:
        set_links(view.address, _DEFAULTS)
    return view
