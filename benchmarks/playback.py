"""The playground's player beside a plain Plotly heatmap animation of the same run, in one browser."""

import json
import statistics
import tempfile
from pathlib import Path

import numpy as np
import plotly.graph_objects as go

from lrcore.address import to_text
from lrcore.course.playground.experiment import carry_out
from lrcore.course.playground.points import generated
from lrcore.course.playground.replay import replay
from lrcore.course.playground.setup import Setup
from lrcore.i18n import Translator
from lrcore.numerics.features import polynomial, with_intercept
from lrcore.numerics.links import sigmoid
from lrcore.numerics.optimisers import OPTIMISERS
from tests.browser import harness

SECONDS = 4
HEATMAP = 60
CURVED = {"data": "moons", "degree": 6, "standardise": True, "steps": 1000}
RUNS = {"straight": {}, "degree 6": CURVED, "degree 6, race of 5": CURVED | {"optimisers": tuple(OPTIMISERS)}}

COUNT_PLAYER = """({player}, seconds) => new Promise((done) => {
    let drawn = 0;
    const draw = player.draw;
    player.draw = (position) => { drawn++; return draw.call(player, position); };
    player.transport.play(0);
    const finish = () => { player.draw = draw; player.transport.last(); done(drawn / seconds); };
    setTimeout(finish, 1000 * seconds);
})"""
COUNT_PLOTLY = """(chart, seconds) => new Promise((done) => {
    let drawn = 0;
    const start = performance.now();
    const finish = () => done(1000 * drawn / (performance.now() - start));
    chart.on("plotly_animatingframe", () => drawn++);
    Plotly.animate(chart, null, {frame: {duration: 0, redraw: true}, transition: {duration: 0}}).then(finish);
    setTimeout(finish, 1000 * seconds);
})"""
# From the key press that moves a slider to the first painted frame of the new run.
WATCH = """(root) => {
    let pressed;
    document.addEventListener("keydown", (event) => (pressed = event.timeStamp), {once: true, capture: true});
    window.delay = new Promise((done) => {
        const seen = () => requestAnimationFrame(() => done(performance.now() - pressed));
        new MutationObserver(seen).observe(root, {attributeFilter: ["data-run"]});
    });
}"""


def heatmap_animation(experiment, box):
    across, up = np.linspace(box[0], box[2], HEATMAP), np.linspace(box[1], box[3], HEATMAP)
    grid = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
    terms = with_intercept((polynomial(grid, experiment.setup.degree) - experiment.mean) / experiment.spread)
    run, (X, y) = experiment.runs["gd"], experiment.points
    heatmaps = [
        go.Heatmap(x=across, y=up, z=sigmoid(terms @ run.weights[step]).reshape(HEATMAP, -1), zmin=0, zmax=1)
        for step in experiment.frames()
        if step <= run.steps
    ]
    points = go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker_color=y)
    return go.Figure([heatmaps[0], points], frames=[go.Frame(data=[each]) for each in heatmaps])


def link(settings):
    values = {key: list(value) if isinstance(value, tuple) else value for key, value in settings.items()}
    return "&".join(f"{key}={to_text(value)}" for key, value in values.items())


def delay_of_a_new_rate(page):
    page.get_by_role("tab", name="Training").click()
    page.get_by_role("slider", name="Learning rate").focus()
    delays = []
    for key in ["ArrowLeft", "ArrowRight"] * 4:
        page.locator(".player").evaluate(WATCH)
        page.keyboard.press(key)
        delays.append(page.evaluate("window.delay"))
        harness.settle(page)
    return statistics.median(delays)


def main():
    print(
        "| Run | Frames a second | Plotly | Ratio | KB | Plotly KB | New setting, ms |\n" + "|---" * 7 + "|"
    )
    with (
        harness.serve() as (address, _),
        harness.chromium() as browser,
        tempfile.TemporaryDirectory() as folder,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 720}, locale="en-US")
        for name, settings in RUNS.items():
            setup = Setup(**settings)
            experiment = carry_out(setup, generated(setup))
            shown = replay(experiment, Translator("en"))
            figure, peer_page = heatmap_animation(experiment, shown["box"]), Path(folder, "peer.html")
            figure.write_html(peer_page, auto_play=False)
            page.goto(peer_page.as_uri())
            peer = page.locator(".js-plotly-plot").evaluate(COUNT_PLOTLY, SECONDS)

            page.goto(f"{address}/playground?{link(settings)}")
            harness.settle(page)
            ours = page.locator(".player[data-run]").evaluate(COUNT_PLAYER, SECONDS)
            sizes = f"{len(json.dumps(shown)) / 1000:.0f} | {len(figure.to_json()) / 1000:.0f}"
            delay = delay_of_a_new_rate(page)
            print(f"| {name} | {ours:.0f} | {peer:.0f} | {ours / peer:.1f} | {sizes} | {delay:.0f} |")


if __name__ == "__main__":
    main()
