"""Saved charts are opened with Pillow and an XML parser, which know nothing of how they were made."""

import importlib
import inspect
import io
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import plotly.graph_objects as go
import pytest
from PIL import Image

import lrcore
from lrcore.charts import static
from lrcore.charts.theme import NEGATIVE, POSITIVE, as_text, new_figure
from lrcore.charts.to_matplotlib import to_matplotlib
from lrcore.i18n import Translator
from tests.charts.gallery import MARKUP, gallery

SVG = "{http://www.w3.org/2000/svg}"


def words(figure):
    return [each.text for each in ElementTree.fromstring(static.svg(figure)).iter(f"{SVG}text")]


def titled(title):
    return new_figure(as_text(title), height=96).add_scatter(x=[0, 1], y=[0, 1], mode="lines")


def test_the_gallery_holds_every_chart():
    root, charts = Path(lrcore.__file__).parent, set()
    for path in root.rglob("*.py"):
        parts = path.relative_to(root.parent).with_suffix("").parts
        if (
            any(part.endswith("charts") for part in parts)
            and "ui" not in parts
            and path.stem not in ("theme", "targets", "__init__")
        ):
            for name, function in inspect.getmembers(importlib.import_module(".".join(parts))):
                is_own = inspect.isfunction(function) and function.__module__ == ".".join(parts)
                if is_own and name[0] != "_" and function.__annotations__.get("return") is go.Figure:
                    charts.add(function)
    assert charts == {function for function, _ in gallery(Translator("en"))}


def test_every_chart_is_drawn_with_its_labels_as_text():
    with_markup = 0
    for function, figure in gallery(Translator("zh")):
        written = " ".join(words(figure))
        figure.layout.meta = None
        assert written, function
        assert ("&lt;b&gt;" in str(figure.to_dict())) == ("<b>" in written), function
        with_markup += MARKUP in written
    assert with_markup >= 10


def test_a_png_is_as_wide_as_a_page_at_300_dpi_and_its_bars_are_to_scale():
    figure = new_figure(xaxis={"range": [0, 4]})
    figure.add_bar(x=[1, 3], y=[0, 1], orientation="h", marker_color=[NEGATIVE, POSITIVE])
    picture = Image.open(io.BytesIO(static.png(figure)))
    assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.1)
    assert picture.width / 300 * 25.4 == pytest.approx(180, abs=0.5)
    pixels = np.asarray(picture.convert("RGB"))
    short, long = (
        (pixels == list(bytes.fromhex(each[1:]))).all(axis=2).sum(axis=1).max()
        for each in (NEGATIVE, POSITIVE)
    )
    assert long / short == pytest.approx(3, rel=0.01)


def test_chinese_is_set_in_a_font_that_has_it():
    """Without one, both characters would be the same box."""
    first = static.png(titled("好"))
    from matplotlib.font_manager import get_font_names

    if not any("CJK" in name or "YaHei" in name or "Hei" in name for name in get_font_names()):
        pytest.skip("no Chinese font is installed")
    assert first != static.png(titled("差"))


def test_any_text_can_be_written():
    assert "a b 😀 $\\x$" in words(titled("a\x01b 😀 $\\x$"))


@pytest.mark.parametrize(
    "change",
    [
        lambda figure: figure.add_pie(values=[1]),
        lambda figure: figure.update_traces(line_shape="spline"),
        lambda figure: figure.update_traces(line_dash="longdash"),
        lambda figure: figure.update_layout(yaxis2={"side": "right"}),
        lambda figure: figure.update_xaxes(title_text="x<sup>2</sup>"),
    ],
)
def test_what_cannot_be_drawn_is_refused(change):
    with pytest.raises(NotImplementedError, match="without a browser"):
        static.svg(change(titled("x")))


def test_matplotlib_is_loaded_only_to_draw_and_lists_its_fonts_in_our_cache(tmp_path):
    script = """
import os, sys
from lrcore.reports.page import static, theme
assert "matplotlib" not in sys.modules
static.svg(theme.new_figure())
assert "MPLCONFIGDIR" not in os.environ
"""
    variables = {name: value for name, value in os.environ.items() if name != "MPLCONFIGDIR"}
    subprocess.run(
        [sys.executable, "-c", script], env=variables | {"LOGITLAB_CACHE": str(tmp_path)}, check=True
    )
    assert list(tmp_path.glob("matplotlib/fontlist*"))


def test_a_legend_of_two_lines_is_read_line_by_line():
    figure, names = new_figure(height=200), [f"The curve with the number {at}" for at in range(5)]
    for name in names:
        figure.add_scatter(x=[0, 1], y=[0, 1], mode="lines", name=name)
    picture = to_matplotlib(figure, 640)
    picture.draw_without_rendering()
    places = {each.get_text(): each.get_window_extent() for each in picture.legends[0].texts}
    assert len({round(box.y0) for box in places.values()}) in (2, 3)
    assert sorted(places, key=lambda name: (-round(places[name].y0), places[name].x0)) == names
