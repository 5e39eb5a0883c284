"""The dashboard in a real browser, beside a bare Streamlit page with one live text box."""

import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.speed import compile_package
from lrcore.sentiment.builtin import builtin_reviews
from tests.browser.harness import DASHBOARD, chromium, serve, settle

BARE_PAGE = """
import streamlit as st

@st.fragment
def box():
    st.text("read:" + st.text_input("text", live="0ms"))

box()
"""
BARE_FLAGS = "--server.address=127.0.0.1 --server.headless=true --browser.gatherUsageStats=false"
# Resolves with the milliseconds from the next input event until the page shows what it read.
STOPWATCH = """box => { window.lap = new Promise(resolve => box.addEventListener("input", () => {
    const start = performance.now(), live = box.closest(".live");
    const echo = () => document.querySelector("[data-testid=stText]").innerText.slice("read:".length);
    const read = () => live?.dataset.read ?? echo();
    const look = () => read() === box.value ? resolve(performance.now() - start) : setTimeout(look);
    look();
}, {once: true})) }"""
TYPED = "物流很快但是味道不太满意客服态度很好下次还会再来" * 2
KEYSTROKE_LAPS, FILES = 20, 15


def keystrokes(page: Page, text: str, pause: float = 0.1) -> list[float]:
    box, laps = page.get_by_role("textbox").first, []
    box.fill("")
    for character in text:
        time.sleep(pause)
        box.evaluate(STOPWATCH)
        page.keyboard.insert_text(character)
        laps.append(page.evaluate("window.lap"))
    return laps


def launch(
    browser: Browser, command: Sequence[str], answer: str, cwd: Path, **environment: str
) -> list[float]:
    """Seconds from the command to the first answer, and the median milliseconds a keystroke."""
    page, start = browser.new_page(), time.perf_counter()
    with serve(command, cwd, **environment) as (address, _):
        page.goto(address)
        page.locator(answer).first.wait_for(timeout=120_000)
        result = [time.perf_counter() - start, statistics.median(keystrokes(page, TYPED))]
    page.close()
    return result


def memory(browser: Browser, **folders: str) -> None:
    reviews = builtin_reviews()
    with serve(**folders) as (address, process):
        page, server = browser.new_page(), psutil.Process(process.pid)
        page.set_default_timeout(120_000)

        def show(what: str) -> None:
            print(f"  {what:20} {server.memory_info().rss / 1e6:5.0f} MB", flush=True)

        page.goto(address)
        settle(page)
        for lap in range(1, KEYSTROKE_LAPS + 1):
            keystrokes(page, TYPED + "好好", pause=0)
            if lap % 10 == 0:
                show(f"{lap * 50:,} keystrokes")
        key = Path(folders["LOGITLAB_HOME"], "server", "key").read_text()
        page.goto(f"{address}/projects?key={key}")
        for number in range(1, FILES + 1):
            rows = zip(reviews.labels, reviews.texts, strict=True)
            content = "\n".join(["label\treview", *(f"{label}\t{number}{text}" for label, text in rows)])
            file = {"name": f"{number}.tsv", "mimeType": "text/plain", "buffer": content.encode()}
            settle(page)
            page.set_input_files(".st-key-start input[type=file]", file)
            page.wait_for_url("**/score?project=*")
            settle(page)
            if number in (FILES // 3, FILES):
                show(f"{number} files of {len(content.encode()) / 1e6:.0f} MB")
            page.go_back()


def main() -> None:
    compile_package()
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        here, folder = Path.cwd(), Path(scratch)
        (folder / "bare.py").write_text(BARE_PAGE)
        bare = (sys.executable, "-m", "streamlit", "run", "bare.py", *BARE_FLAGS.split(), "--server.port")
        folders = {"LOGITLAB_CACHE": str(folder / "cache"), "LOGITLAB_HOME": str(folder / "home")}
        percent = ".percent:has-text('%')"
        first = launch(browser, DASHBOARD, percent, here, **folders)[0]
        laps = [
            launch(browser, DASHBOARD, percent, here, **folders)
            + launch(browser, bare, "[data-testid=stText]", folder)
            for _ in range(3)
        ]
        start, key, bare_start, bare_key = map(statistics.median, zip(*laps, strict=True))
        print(f"first start   {first:.1f} s: {first / bare_start:.2f} times")
        print(f"later starts  {start:.1f} s, bare {bare_start:.1f} s: {start / bare_start:.2f} times")
        print(f"a keystroke   {key:.0f} ms, bare {bare_key:.0f} ms: {key / bare_key:.2f} times")
        if "--memory" in sys.argv:
            memory(browser, **folders)


if __name__ == "__main__":
    main()
