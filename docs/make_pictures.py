"""Remakes docs/pictures from the running dashboard: `python -m docs.make_pictures`."""

import io
import tempfile
from pathlib import Path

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


def animation(page: Page, path: Path) -> None:
    page.keyboard.press("Home")
    frames = []
    for frame in range(FRAMES):
        picture = screenshot(page)
        frames.append(
            picture.resize((WIDTH, WIDTH * picture.height // picture.width), Image.Resampling.LANCZOS)
        )
        for _ in range(1 + frame // 4):
            page.keyboard.press("ArrowRight")
    palette = frames[-1].quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=[160] * (FRAMES - 1) + [1500], loop=0)


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as home,
        serve(LOGITLAB_HOME=home) as (address, _),
        chromium() as browser,
    ):
        for lang, suffix in (("en", ""), ("zh", ".zh")):
            page = browser.new_page(viewport={"width": 1280, "height": 720}, locale=lang)
            page.goto(address)
            still(page, PICTURES / f"home{suffix}.png")
            page.goto(f"{address}/score")
            page.locator(".st-key-excel").wait_for()
            still(page, PICTURES / f"score{suffix}.png")
            page.goto(f"{address}/playground?{RUN}")
            settle(page)
            animation(page, PICTURES / f"playground{suffix}.gif")


if __name__ == "__main__":
    main()
