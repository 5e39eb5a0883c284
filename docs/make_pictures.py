"""Remakes docs/pictures from the running dashboard: `python -m docs.make_pictures`."""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from tests.browser.harness import chromium, serve, settle

PICTURES = Path(__file__).with_name("pictures")
RUN = "data=moons&noise=0.35&degree=3&standardise=1&penalty=l2&strength=0.5&rate=2&start=random&steps=1000"
FRAMES = 36
WIDTH = 960


def screenshot(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def still(page: Page, path: Path) -> None:
    page.mouse.move(0, 0)
    settle(page)
    screenshot(page).quantize(255, Image.Quantize.MAXCOVERAGE).save(path)


def playground_acts(page: Page) -> Iterator[int]:
    page.keyboard.press("Home")
    for frame in range(FRAMES - 1):
        yield 160
        for _ in range(1 + frame // 4):
            page.keyboard.press("ArrowRight")
    yield 1500


def explore_acts(page: Page) -> Iterator[int]:
    """It begins with the run's end, for a viewer that shows only the first frame."""

    def glided(pause: int) -> int:
        page.mouse.move(0, 0)
        page.wait_for_timeout(700)
        return pause

    page.locator(".explorer[aria-busy=false]").wait_for()
    page.keyboard.press("End")
    yield glided(1000)
    page.keyboard.press("Home")
    for frame in range(18):
        yield 160
        for _ in range(1 + frame // 12):
            page.keyboard.press("ArrowRight")
    page.keyboard.press("End")
    yield 700
    for stop in (13, 11, 9, 7, 5, 7, 10, 13, 15):
        page.locator("[data-control=c] input").fill(str(stop))
        yield glided(260)
    page.locator(".examples button").nth(1).click()
    yield glided(1800)
    page.locator(".cells button").nth(1).click()
    yield glided(2200)


def animation(page: Page, acts: Iterator[int], path: Path) -> None:
    """`acts` moves the page on, and yields how many milliseconds to show each state."""
    frames, durations = [], []
    for duration in acts:
        picture = screenshot(page)
        frames.append(
            picture.resize((WIDTH, WIDTH * picture.height // picture.width), Image.Resampling.LANCZOS)
        )
        durations.append(duration)
    ends = Image.fromarray(np.vstack([frames[0], frames[-1]]))
    palette = ends.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as home,
        serve(LOGITLAB_HOME=home) as (address, _),
        chromium() as browser,
    ):
        for lang, suffix in (("en", ""), ("zh", ".zh")):
            page = browser.new_page(viewport={"width": 1280, "height": 720}, locale=lang)
            page.goto(f"{address}/score")
            page.locator(".st-key-slides").wait_for()
            still(page, PICTURES / f"score{suffix}.png")
            page.goto(f"{address}/playground?{RUN}")
            settle(page)
            animation(page, playground_acts(page), PICTURES / f"playground{suffix}.gif")
            page.goto(f"{address}/explore")
            settle(page)
            animation(page, explore_acts(page), PICTURES / f"explore{suffix}.gif")


if __name__ == "__main__":
    main()
