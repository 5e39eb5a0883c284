"""A table that is kept on this browser's desk: uploaded, read again in another way, and removed."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import streamlit as st

from lrcore.i18n import Translator
from lrcore.messages import InputError, Progress
from lrcore.store.desk import Desk
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import ReadOptions, Source, Table
from lrcore.ui.desk import desk
from lrcore.ui.jobs import jobs
from lrcore.ui.reading import is_question, reading_controls, retry_controls
from lrcore.ui.text import notice
from lrcore.ui.upload import uploader


@dataclass(frozen=True)
class Label:
    """Small enough to read on every run. The files themselves are read only when `stamp` is new."""

    stamp: str
    options: ReadOptions


@dataclass(frozen=True)
class StoredTable:
    """`name` begins the names of its entries on the desk, of its jobs and of its widgets."""

    name: str

    @property
    def label(self) -> Label | None:
        return desk().get(f"{self.name}-label", Label | None, None)

    def table(self) -> Table | None:
        return jobs().value(self.name, self._read_stored, desk(), label) if (label := self.label) else None

    def receive(self, t: Translator) -> None:
        """Draws the uploader, and keeps what it is given."""
        if sources := uploader(t, self.name):
            self._try(sources, ReadOptions())
        if not (job := jobs().get(f"{self.name}-new")):
            return
        sources, options = cast(tuple[list[Source], ReadOptions], job.inputs)
        try:
            self._keep(sources, options, job.result())
        except InputError as error:
            if is_question(error):
                retry_controls(error, options, t, self.name, lambda other: self._try(sources, other))
                st.button(
                    t("factors.cancel"),
                    f"{self.name}-cancel",
                    on_click=jobs().drop,
                    args=[f"{self.name}-new"],
                )
                return
            notice(error, t, st.error)
        jobs().drop(f"{self.name}-new")

    def reading_controls(self, table: Table, t: Translator) -> None:
        if label := self.label:
            reading_controls(
                table.layout,
                label.options,
                t,
                self.name,
                lambda other: self._try(self._sources(desk()), other),
            )

    def remove(self) -> None:
        # The files go first: a label without files only asks to be removed again.
        desk().drop(f"{self.name}-files")
        desk().drop(f"{self.name}-label")
        jobs().drop(self.name, f"{self.name}-new")

    def _try(self, sources: Sequence[Source], options: ReadOptions) -> None:
        """Files that cannot be read leave the stored ones as they are."""

        def read(sources: Sequence[Source], options: ReadOptions, progress: Progress) -> Table:
            return read_table(sources, options)

        jobs().start(f"{self.name}-new", read, sources, options)

    def _keep(self, sources: Sequence[Source], options: ReadOptions, table: Table) -> None:
        label = Label(uuid.uuid4().hex, options)
        desk().put(f"{self.name}-files", sources)
        desk().put(f"{self.name}-label", label)
        jobs().value(self.name, lambda *_: table, desk(), label)

    def _sources(self, own: Desk) -> list[Source]:
        return own.get(f"{self.name}-files", list[Source], [])

    def _read_stored(self, own: Desk, label: Label) -> Table | None:
        return read_table(sources, label.options) if (sources := self._sources(own)) else None
