"""A wide table to Excel, beside XlsxWriter in constant memory: `python -m benchmarks.writing`. Linux only."""

import io
import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import xlsxwriter

from lrcore.tables.write.excel_writer import write_xlsx

ROWS, COLUMNS = 50_000, 300
PEER_SHARE = 10  # The peer writes a tenth of the rows, and its time is multiplied.


def table(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    words = pd.array([f"第{number}种回答" for number in range(1000)], dtype="str")
    numbers = pd.array([str(number) for number in range(1000)], dtype="str")
    columns = ((numbers if place % 2 else words)[random.integers(0, 1000, rows)] for place in range(COLUMNS))
    return pd.DataFrame({f"q{place}": column for place, column in enumerate(columns)})


def ours(frame: pd.DataFrame) -> None:
    write_xlsx({"table": frame}, io.BytesIO())


def peer(frame: pd.DataFrame) -> None:
    with xlsxwriter.Workbook(io.BytesIO(), {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(frame.to_numpy().tolist()):
            sheet.write_row(number, 0, row)


def measure(write: Callable[[pd.DataFrame], None], rows: int) -> tuple[float, float]:
    """Processor seconds, and the process's peak memory in GB, the table included."""
    frame, start = table(rows), time.process_time()
    write(frame)
    peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    return time.process_time() - start, peak * 1024 / 1e9


def main() -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        own, peak = pool.submit(measure, ours, ROWS).result()
        theirs = PEER_SHARE * pool.submit(measure, peer, ROWS // PEER_SHARE).result()[0]
    print(f"{ROWS:,} × {COLUMNS} cells: {own:.0f} s, {peak:.2f} GB")
    print(f"XlsxWriter: {theirs:.0f} s, {theirs / own:.1f} times as long")


if __name__ == "__main__":
    main()
