"""A large project: reopening it, a click beside a bare page's rerun, and memory after uploads."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Browser, Locator, Page

from benchmarks.corpora import arguments
from benchmarks.dashboard import BARE_FLAGS
from lrcore.reviews.project import opening
from tests.browser.harness import chromium, serve, settle

BARE_PAGE = """
import streamlit as st

st.session_state["clicks"] = st.session_state.get("clicks", 0) + st.button("click")
st.container(key="headline").text(st.session_state["clicks"])
"""
# Resolves with the milliseconds from the next click until the headline changes, and until all is drawn.
STOPWATCH = """() => { window.lap = new Promise(resolve => addEventListener("mouseup", () => {
    const read = () => document.querySelector(".st-key-headline").textContent;
    const isOver = () => document.querySelector(".stApp").dataset.testScriptState === "notRunning"
        && !document.querySelector(".chart[aria-busy=true]");
    const start = performance.now(), before = read(), laps = [];
    const look = () => {
        if (!laps.length && read() !== before) laps.push(performance.now() - start);
        laps.length && isOver() ? resolve([...laps, performance.now() - start]) : setTimeout(look);
    };
    look();
}, {once: true, capture: true})) }"""


def shop(corpora: Path, rows: int, seed: int = 0) -> pd.DataFrame:
    """Distinct texts, each joining halves of two real reviews with one label, over a made-up year."""
    real, random = pd.read_csv(corpora / "online_shopping_10_cats.zip").dropna(), np.random.default_rng(seed)
    real = real.sort_values(["cat", "label"], ignore_index=True)
    firsts = random.integers(len(real) - 500, size=rows)
    one, other = real.iloc[firsts], real.iloc[firsts + random.integers(1, 500, size=rows)]
    pairs = zip(one["review"], other["review"], strict=True)
    return pd.DataFrame(
        {
            "review": [a[: len(a) // 2] + b[len(b) // 2 :] for a, b in pairs],
            "stars": 1 + 4 * one["label"].to_numpy(),
            "product": one["cat"].to_numpy(),
            "date": np.datetime64("2025-01-01") + random.integers(365, size=rows).astype("timedelta64[D]"),
        }
    )


def seconds(*line: object) -> float:
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "lrcore", "project", *map(str, line)], check=True, capture_output=True
    )
    return time.perf_counter() - start


def click(page: Page, target: Locator) -> list[float]:
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    assert box
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.evaluate(STOPWATCH)
    page.wait_for_timeout(400)
    page.mouse.down()
    page.mouse.up()
    return page.evaluate("window.lap")


def clicks(browser: Browser, folder: Path) -> None:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    (folder / "bare.py").write_text(BARE_PAGE)
    command = (sys.executable, "-m", "streamlit", "run", "bare.py", *BARE_FLAGS.split(), "--server.port")
    with serve(command, folder) as (address, _):
        page.goto(address)
        bare = statistics.median(click(page, page.get_by_role("button", name="click"))[1] for _ in range(9))
    with serve() as (address, _):
        page.goto(f"{address}/score?project={opening.named('shop').id}")
        for chart in ("faults", "groups", "periods", "heat"):
            laps = []
            for place in range(1, 6):
                settle(page)
                targets = page.locator(f".st-key-chart-{chart} [data-point]")
                laps.append(click(page, targets.nth(place)))
                page.locator(".st-key-clear button").click()
            first, whole = map(statistics.median, zip(*laps, strict=True))
            print(f"a click on {chart:9} headline {first:.0f} ms, whole page {whole:.0f} ms,", end=" ")
            print(f"bare {bare:.0f} ms: {first / bare:.1f} and {whole / bare:.1f} times")


def memory(browser: Browser, corpora: Path, folder: Path) -> None:
    with serve() as (address, process):
        page = browser.new_page()
        for number in range(1, 7):
            shop(corpora, 330_000, number).to_csv(path := folder / f"{number}.csv", index=False)
            page.goto(f"{address}/projects")
            page.set_input_files("input[type=file]", path)
            page.locator(".st-key-report").wait_for(timeout=600_000)
            page.reload()
            settle(page)
            size, held = path.stat().st_size / 1e6, psutil.Process(process.pid).memory_info().rss / 1e9
            print(f"upload {number} of {size:.0f} MB, then a reload: {held:.2f} GB", flush=True)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--memory", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        os.environ["LOGITLAB_HOME"] = str(folder / "home")
        if options.memory:
            return memory(browser, options.corpora, folder)
        shop(options.corpora, 100_000).to_csv(folder / "shop.csv", index=False)
        first = (
            seconds("add", "shop", folder / "shop.csv") + seconds("train", "shop") + seconds("report", "shop")
        )
        again = seconds("report", "shop")
        print(f"add, train and report {first:.1f} s, report again {again:.1f} s: {again / first:.2f}")
        return clicks(browser, folder)


if __name__ == "__main__":
    main()
