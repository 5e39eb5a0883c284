"""How soon `/explore` opens and how smoothly it moves, beside a Plotly animation of its dots alone."""

import statistics
import tempfile
import time
from pathlib import Path

import plotly.graph_objects as go

from benchmarks.playback import COUNT_PLOTLY
from tests.browser import harness

SECONDS = 4
OPENINGS = 5
# Each: the settings, and the slider that is dragged to and fro by one stop a frame. None plays the run.
MOVES = {
    "Playing": ("", None),
    "Playing, with a cell lit": ("cell=fn", None),
    "Dragging C": ("", "c"),
    "Dragging C, L1": ("penalty=l1", "c"),
    "Dragging the threshold": ("cell=fp", "threshold"),
    "Dragging the number of reviews": ("", "reviews"),
}
# It starts with nothing fitted, so that the curve is still being worked out: the worst case.
MOVE = """({player}, [key, seconds]) => new Promise((done) => {
    const slider = key && player.find(`[data-control=${key}] input`);
    const [draw, times] = [player.draw, [performance.now()]];
    player.draw = (position) => { times.push(performance.now()); return draw.call(player, position); };
    player.models = {};
    player.refresh();
    if (!slider) player.transport.play(0);
    let way = 1;
    const move = () => {
        if (performance.now() > times[0] + 1000 * seconds) {
            const gaps = times.slice(1).map((time, last) => time - times[last]);
            return done([gaps.length, Math.max(...gaps)]);
        }
        requestAnimationFrame(move);
        if (!slider) return;
        if (slider.value === (way > 0 ? slider.max : slider.min)) way = -way;
        slider.valueAsNumber += way;
        slider.dispatchEvent(new Event("input"));
    };
    move();
})"""
PLACES = "({player}) => player.fit.frames.map((_, frame) => player.momentAt(frame).places)"


def opening(page, address):
    """From asking for the page to its first dots."""
    start = time.perf_counter()
    page.goto(f"{address}/explore", wait_until="commit")
    page.locator("[data-chart=descent] path").first.wait_for(state="attached")
    return time.perf_counter() - start


def main():
    with (
        harness.serve() as (address, _),
        harness.chromium() as browser,
        tempfile.TemporaryDirectory() as folder,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 720}, locale="en-US")
        page.set_default_timeout(120_000)
        first, *later = (opening(page, address) for _ in range(1 + OPENINGS))
        print(f"Opening: {first:.2f} s on a new server, then {statistics.median(later):.2f} s\n")

        run = page.locator(".explorer").evaluate(PLACES)
        dots, path = (
            [go.Scatter(x=at["x"], y=at["y"], mode="markers") for at in run],
            Path(folder, "peer.html"),
        )
        go.Figure(dots[-1], frames=[go.Frame(data=[each]) for each in dots]).write_html(path, auto_play=False)
        page.goto(path.as_uri())
        peer = page.locator(".js-plotly-plot").evaluate(COUNT_PLOTLY, SECONDS)
        print(f"Plotly, the dots alone: {peer:.0f} frames a second\n")

        print(
            "| | Frames a second | Against Plotly | Longest frame, ms | Main thread, ms a frame |\n"
            + "|---" * 5
            + "|"
        )
        clock = page.context.new_cdp_session(page)

        def busy():
            metrics = clock.send("Performance.getMetrics")["metrics"]
            return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

        for name, (query, slider) in MOVES.items():
            page.goto(f"{address}/explore?{query}")
            harness.settle(page)
            clock.send("Performance.enable")
            before = busy()
            frames, longest = page.locator(".explorer").evaluate(MOVE, [slider, SECONDS])
            rate, cost = frames / SECONDS, 1000 * (busy() - before) / frames
            print(f"| {name} | {rate:.0f} | {rate / peer:.1f} | {longest:.0f} | {cost:.1f} |")


if __name__ == "__main__":
    main()
