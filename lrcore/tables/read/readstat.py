"""A program that takes an SPSS or Stata file on standard input and gives its pickled contents.

ReadStat is written in C and crashes on some damaged files, so it is kept out of the dashboard's process.
"""

import io
import pickle
import sys
from typing import Any

import pyreadstat


def main(kind: str, encoding: str, most_rows: str, most_cells: str) -> None:
    content, read = sys.stdin.buffer.read(), getattr(pyreadstat, f"read_{kind}")
    how: dict[str, Any] = {"output_format": "dict", "encoding": encoding or None}
    about = read(io.BytesIO(content), metadataonly=True, **how)[1]
    # One row too many is enough for the caller to refuse the file.
    limit = min(int(most_rows), int(most_cells) // about.number_columns) + 1
    columns, about = read(io.BytesIO(content), row_limit=limit, **how)
    pickle.dump((columns, about.variable_value_labels, about.readstat_variable_types), sys.stdout.buffer)


if __name__ == "__main__":
    main(*sys.argv[1:])
