"""Saved pictures are opened with Pillow and an XML parser, which know nothing of how they were made."""

import base64
import io
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from lrcore.charts import theme
from lrcore.charts.modules import link

WEB = Path(theme.__file__).with_name("web")
SVG = "{http://www.w3.org/2000/svg}"


def saved(page, owner, kind):
    owner.hover()
    with page.expect_download() as download:
        owner.locator(f"[data-format={kind}]").click()
    assert download.value.suggested_filename.endswith(f".{kind}")
    return io.BytesIO(download.value.path().read_bytes())


def words_on_slide(page, owner):
    """Checks the PNG and the SVG, and gives the SVG's words."""
    picture = Image.open(saved(page, owner, "png"))
    assert (picture.size, picture.getpixel((2, 2))) == ((1920, 1080), (255, 255, 255, 255))
    assert np.mean(np.asarray(picture.convert("L")) < 100) > 0.002
    drawing = ElementTree.parse(saved(page, owner, "svg")).getroot()
    _, _, width, height = map(float, drawing.get("viewBox").split())
    assert width / height == pytest.approx(16 / 9)
    return ["".join(text.itertext()) for text in drawing.iter(f"{SVG}text")]


def test_a_chart_and_the_confusion_matrix_are_saved_dark_on_white(visit):
    page = visit("factors", color_scheme="dark")
    assert any(
        "Radius" in words for words in words_on_slide(page, page.locator("[class*=st-key-chart-]").first)
    )
    page.get_by_text("Fit", exact=True).click()
    matrix = page.locator(".st-key-chart-factors-matrix")
    matrix.locator("[data-point]").first.wait_for()
    assert set(matrix.locator(".textpoint").all_text_contents()) < set(words_on_slide(page, matrix))


def test_the_trend_is_saved_with_its_line_and_its_months(visit):
    page = visit("score", color_scheme="dark")
    trend = page.locator(".st-key-chart-periods")
    assert {"2026-06", "Over time · Unhappy"} < set(words_on_slide(page, trend))
    picture = Image.open(saved(page, trend, "png")).convert("RGB")
    assert (np.asarray(picture) == list(bytes.fromhex(theme.NEGATIVE[1:]))).all(axis=2).sum() > 3000


def test_the_playground_is_saved_as_pictures_and_as_a_film(visit):
    page = visit("playground?optimisers=newton&speed=2", reduced_motion="reduce")
    player = page.locator(".player[data-run]")
    assert {"x₁", "Step", "w₁"} < set(words_on_slide(page, player))

    film = Image.open(saved(page, player, "gif"))
    frames = [np.asarray(frame.convert("RGB"), float) for frame in ImageSequence.Iterator(film)]
    assert (film.size, film.info["loop"], len(frames) > 5) == ((1280, 720), 0, True)
    still = np.asarray(Image.open(saved(page, player, "png")).convert("RGB").resize(film.size), float)
    assert np.abs(frames[-1] - still).mean() < 4 < np.abs(frames[0] - still).mean()
    assert np.abs(frames[-1] - list(bytes.fromhex(theme.POSITIVE[1:]))).sum(axis=2).min() < 10

    page.keyboard.press("4")
    assert player.locator("td.result").first.inner_text() in words_on_slide(page, player)


def test_a_gif_of_few_colours_comes_back_exactly(browser):
    """Noise fills the compressor's table many times over; the second frame changes only some pixels."""
    random = np.random.default_rng(0)
    colours = np.column_stack([random.integers(0, 32, (200, 3)) * 8, np.full(200, 255)])
    frames = [colours[random.integers(0, count, (120, 160))] for count in (200, 2, 2, 1)]
    with browser.new_context() as context:
        page = context.new_page()
        page.add_script_tag(content=link(WEB / "gif.js")["js"] + "window.Gif = Gif;", type="module")
        page.wait_for_function("window.Gif !== undefined")
        text = page.evaluate(
            """async (frames) => {
                const gif = new Gif(), canvas = new OffscreenCanvas(160, 120);
                for (const frame of frames) {
                    const bytes = Uint8ClampedArray.from(atob(frame), (letter) => letter.charCodeAt(0));
                    canvas.getContext("2d").putImageData(new ImageData(bytes, 160), 0, 0);
                    gif.add(canvas, 0.1);
                }
                return new Uint8Array(await gif.blob().arrayBuffer()).join();
            }""",
            [base64.b64encode(frame.astype(np.uint8).tobytes()).decode() for frame in frames],
        )
    film = Image.open(io.BytesIO(bytes(map(int, text.split(",")))))
    np.testing.assert_array_equal([frame.convert("RGBA") for frame in ImageSequence.Iterator(film)], frames)
