"""Remakes docs/pictures from the running dashboard: `python -m docs.make_pictures [PART ...]`."""

import io
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image
from playwright.sync_api import Page, ViewportSize

from lrcore.i18n import LANGUAGES, Translator
from lrcore.reviews.subjects.sample import SAMPLE_SHOP
from tests.browser.harness import chromium, serve, settle

PICTURES = Path(__file__).with_name("pictures")
RUN = "data=moons&noise=0.35&degree=3&standardise=1&penalty=l2&strength=0.5&rate=2&start=random&steps=1000"
FRAMES = 36
WIDTH = 960
PROJECTOR = ViewportSize(width=1280, height=720)


def screenshot(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def picture_path(name: str, kind: str, t: Translator) -> Path:
    return PICTURES / (f"{name}.{kind}" if t.lang == "en" else f"{name}.{t.lang}.{kind}")


def visit(page: Page, address: str) -> None:
    page.goto(address)
    settle(page)


def still(page: Page, name: str, t: Translator, height: int = 720) -> None:
    page.set_viewport_size(ViewportSize(width=PROJECTOR["width"], height=height))
    page.mouse.move(0, 0)
    settle(page)
    page.wait_for_timeout(700)  # for charts that glide into place
    small = screenshot(page).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    small.save(picture_path(name, "png", t), optimize=True)


def open_explorer(page: Page) -> None:
    """At the end of its run. The listed reviews are other people's words, so they are blurred."""
    visit(page, "/explore")
    page.locator(".explorer[aria-busy=false]").wait_for()
    page.locator(".explorer .listed ol").evaluate("list => list.style.filter = 'blur(5px)'")
    page.keyboard.press("End")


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


def readme(page: Page, t: Translator) -> None:
    open_explorer(page)
    animation(page, explore_acts(page), picture_path("explore", "gif", t))
    visit(page, f"/playground?{RUN}")
    animation(page, playground_acts(page), picture_path("playground", "gif", t))


def lecturer(page: Page, t: Translator) -> None:
    open_explorer(page)
    still(page, "explore", t)
    visit(page, "/course")
    page.get_by_text(t("routes.start")).first.wait_for()
    still(page, "course", t)
    visit(page, "/playground?story=too_high&present=1")
    page.locator(".story p").wait_for()
    page.keyboard.press("PageDown")
    page.keyboard.press("End")
    still(page, "present", t)
    visit(page, "/worksheets")
    still(page, "homework", t)


def student(page: Page, t: Translator) -> None:
    visit(page, "/factors")
    page.get_by_text(t("factor_samples.orders"), exact=True).click()
    still(page, "factors", t)
    page.get_by_text(t("factors.view_paper"), exact=True).click()
    for step, height in (("baseline", 620), ("validation", 960)):
        settle(page)
        page.get_by_text(t(f"paper.step_{step}"), exact=True).click()
        still(page, step, t, height)


def analyst(page: Page, t: Translator) -> None:
    visit(page, "/score")
    page.locator(".st-key-slides").wait_for()
    still(page, "score", t)
    page.locator(".st-key-chart-faults [data-point]").first.click()
    still(page, "fault", t, 940)
    visit(page, "/projects")
    still(page, "projects", t, 500)
    unrated = pd.read_csv(SAMPLE_SHOP).drop(columns="评分").to_csv(index=False).encode()
    page.set_input_files("input[type=file]", {"name": "shop.csv", "mimeType": "text/csv", "buffer": unrated})
    page.locator(".st-key-slides").wait_for()
    page.locator(".st-key-steps").get_by_text(t("nav.teach")).click()
    page.locator(".st-key-review-card").wait_for()
    still(page, "teach", t, 560)


PARTS = {part.__name__: part for part in (readme, lecturer, student, analyst)}


def main(parts: list[str]) -> None:
    for lang in LANGUAGES:
        with (
            tempfile.TemporaryDirectory() as home,
            serve(LOGITLAB_HOME=home) as (address, _),
            chromium() as browser,
        ):
            key = Path(home, "server", "key").read_text(encoding="utf-8")
            for part in parts or PARTS:
                with browser.new_page(viewport=PROJECTOR, locale=lang, base_url=address) as page:
                    page.set_default_timeout(120_000)
                    visit(page, f"/?key={key}")
                    PARTS[part](page, Translator(lang))


if __name__ == "__main__":
    main(sys.argv[1:])
