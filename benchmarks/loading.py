"""Reading and preparing a shop export, beside pandas' reading alone: `python -m benchmarks.loading`."""

import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from lrcore.reviews.corpus.dataset import prepare
from lrcore.sentiment.builtin import builtin_reviews
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import Source

ROWS, MANY_ROWS = 100_000, 1_000_000
MEMORY_TARGET = 1.1e9


def export(rows: int) -> pd.DataFrame:
    """Real sentences, with the repeats, placeholders, markup and line breaks of a shop's export."""
    random = np.random.default_rng(0)
    sentences = pd.Series(builtin_reviews().texts).str[:22]

    def drawn() -> pd.Series:
        return sentences.sample(rows, replace=True, random_state=random, ignore_index=True)

    joints = random.choice(["，", ",", "\n", "&hellip;<br>"], rows, p=[0.8, 0.1, 0.05, 0.05])
    reviews = (drawn() + joints + drawn()).mask(random.random(rows) < 0.1, "此用户没有填写评价。")
    return pd.DataFrame(
        {
            "订单号": random.integers(10**17, 10**18, rows).astype(str),
            "评价时间": pd.date_range("2024-01-01", periods=rows, freq="31s").astype(str),
            "商品": random.choice(["手机", "耳机", "平板"], rows),
            "评价星级": random.integers(1, 6, rows),
            "评价内容": reviews.mask(random.random(rows) < 0.1, reviews.shift(fill_value="")),
            "追评": drawn().where(random.random(rows) < 0.05, ""),
        }
    )


def load(path: Path) -> int:
    return len(prepare(read_table([Source.from_path(path)])).texts)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(path: Path, peer: Callable[[Path], object]) -> None:
    own, theirs = seconds(partial(load, path)), seconds(partial(peer, path))
    allowed = 3 * theirs + 2
    print(f"{path.name:14}{own:8.2f} s{theirs:8.2f} s{allowed:8.2f} s{own / allowed:8.2f}")


def load_alone(path: Path) -> tuple[float, int]:
    """Seconds and peak bytes. ru_maxrss would include the parent's peak."""
    took = seconds(partial(load, path))
    return took, 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, frame = Path(name), export(ROWS)
        print(f"{ROWS:,} rows        ours    pandas   allowed   share of allowed (3 × pandas + 2 s)")
        for encoding in ("utf-8", "gb18030"):
            frame.to_csv(path := folder / f"{encoding}.csv", index=False, encoding=encoding)
            compare(path, partial(pd.read_csv, encoding=encoding))
        frame.to_excel(path := folder / "export.xlsx", index=False)
        compare(path, partial(pd.read_excel, engine="calamine"))
        if sys.platform == "linux":
            export(MANY_ROWS).to_csv(path := folder / "large.csv", index=False)
            with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
                took, peak = pool.submit(load_alone, path).result()
            print(
                f"{MANY_ROWS:,} rows, {path.stat().st_size / 1e6:.0f} MB: {took:.1f} s, "
                f"peak memory {peak / 1e9:.2f} GB (target: under {MEMORY_TARGET / 1e9} GB)"
            )


if __name__ == "__main__":
    main()
