"""Controls for how a file is read. They keep nothing: each shows what it is given, and reports a change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from lrcore.i18n import Translator
from lrcore.tables.column import KINDS, Overrule
from lrcore.tables.profile import Profile
from lrcore.tables.read.decoding import ENCODINGS
from lrcore.tables.read.sniffing import SEPARATORS
from lrcore.tables.table import NO_SEPARATOR, Layout, ReadOptions
from lrcore.ui.controls import Widget, session_control, stored_control

_SEPARATOR_NAMES = dict(
    zip(
        (*SEPARATORS, NO_SEPARATOR),
        ("tab", "semicolon", "bar", "comma", "wide_comma", "space", "no_separator"),
        strict=True,
    )
)


def reading_controls(
    layout: Layout, options: ReadOptions, t: Translator, key: str, on_change: Callable[[ReadOptions], None]
) -> None:
    """The sheets, header row, encoding and separator that were used, each open to change."""
    for option in ("sheets", "header_row", "encoding", "separator"):
        value = getattr(layout, option)
        if len(layout.all_sheets) > 1 if option == "sheets" else value is not None:
            option_control(option, value, options, t, key, on_change, layout.all_sheets)


def overrule_controls(
    columns: Profile,
    t: Translator,
    key: str,
    on_change: Callable[[dict[str, Overrule]], None],
) -> None:
    """Pick a column, then say how it is read and which of its cells are gaps."""
    names = sorted(columns, key=lambda name: not columns[name].doubts)
    if st.session_state.get(f"{key}-column") not in names:
        st.session_state[f"{key}-column"] = names[0]
    name = session_control(
        st.selectbox, t("values.column"), key=f"{key}-column", default=names[0], options=names
    )
    column, overrule = columns[name], columns.overrules.get(name, Overrule())

    def change(**changes: Any) -> None:
        on_change({**columns.overrules, name: replace(overrule, **changes)})

    stored_control(
        st.selectbox,
        t("values.kind"),
        overrule.kind or "guess",
        f"{key}-kind-{name}",
        lambda kind: change(kind=None if kind == "guess" else kind),
        options=("guess", *KINDS),
        format_func=lambda kind: t(f"values.kind_{kind}"),
    )
    stored_control(
        st.multiselect,
        t("values.gaps"),
        list(column.gaps),
        f"{key}-gaps-{name}",
        lambda cells: change(gaps=tuple(cells)),
        options=list(dict.fromkeys((*column.gaps, *column.commonest))),
        accept_new_options=True,
        select_all=False,
        placeholder=t("values.no_gaps"),
    )


def option_control(
    option: str,
    value: Any,
    options: ReadOptions,
    t: Translator,
    key: str,
    on_change: Callable[[ReadOptions], None],
    all_sheets: Sequence[str] = (),
) -> None:
    def change(chosen: Any) -> None:
        changes: dict[str, Any] = {option: (tuple(chosen) or None) if option == "sheets" else chosen}
        on_change(replace(options, **changes))

    def show(widget: Widget, value: Any, **arguments: Any) -> None:
        stored_control(widget, t(f"upload.{option}"), value, f"{key}-{option}", change, **arguments)

    def separator_name(separator: str) -> str:
        return t(f"upload.{_SEPARATOR_NAMES[separator]}") if separator in _SEPARATOR_NAMES else separator

    if option == "sheets":
        show(st.multiselect, list(value), options=all_sheets)
    elif option == "header_row":
        show(st.number_input, value, min_value=0, step=1)
    else:
        usual, name = (ENCODINGS, str) if option == "encoding" else (tuple(_SEPARATOR_NAMES), separator_name)
        choices = usual if value is None or value in usual else (value, *usual)
        show(st.selectbox, value, options=choices, format_func=name, placeholder="")
