"""What goes into the reader and what comes out."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.messages import Message
from lrcore.tables.limits import check_file_size

NO_HEADER = 0
NO_SEPARATOR = ""


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes = field(repr=False)

    @classmethod
    def from_path(cls, path: str | Path) -> "Source":
        path = Path(path)
        check_file_size(path.name, path.stat().st_size)
        return cls(path.name, path.read_bytes())


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is None is guessed. `header_row` counts from 1, as a spreadsheet does."""

    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None
    sheets: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Layout:
    """How a file was read. What its format does not have is None or empty: a workbook has no separator."""

    header_row: int | None = 1
    encoding: str | None = None
    separator: str | None = None
    sheets: tuple[str, ...] = ()
    all_sheets: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Table:
    """Every cell of `frame` is a string as written. Of several files, `layout` is the first one's.

    SPSS and Stata files store codes with labels. `value_labels` has each such column's labels by code.
    Of stacked files or sheets, `origins` numbers the one that each row is from, and the last column names it.
    """

    name: str
    frame: pd.DataFrame
    layout: Layout = Layout()
    notes: tuple[Message, ...] = ()
    value_labels: dict[str, dict[str, str]] = field(default_factory=dict)
    origins: NDArray[np.intp] | None = None
