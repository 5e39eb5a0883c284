"""Frames a second while each lesson's sliders are dragged, beside Plotly redrawing the same scenes."""

import statistics

from plotly.offline import get_plotlyjs

from lrcore.course.lesson import LESSONS, load
from tests.browser import harness

SECONDS = 1
COMPARED = ("probability/sigmoid", "loss/surfaces", "decisions/threshold", "limits/curves")

# Moves the slider one notch for each frame of the screen, and counts the frames that showed a new picture.
DRAG = """async (root, seconds) => {
    const slider = root.querySelector(".controls [type=range]");
    const start = performance.now();
    let [drawn, way, last] = [0, 1, root.player.chart.shown];
    root.scenesSeen = [];
    root.player.transport.last();
    while (performance.now() - start < 1000 * seconds) {
        if (slider.value === slider.max || slider.value === "0") way = slider.value === "0" ? 1 : -1;
        slider.valueAsNumber += way;
        slider.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
        drawn += root.player.chart.shown !== last;
        last = root.player.chart.shown;
        root.scenesSeen.push(root.player.film.at(-1));
    }
    return 1000 * drawn / (performance.now() - start);
}"""
# Plotly's best case: the scenes are in the browser already, and it draws no legend, sentence or formula.
REDRAW = """async (root, seconds) => {
    const picture = root.querySelector(".picture");
    const chart = document.body.appendChild(document.createElement("div"));
    chart.style = "position: fixed; top: 0; z-index: 9999999";
    const modes = {Path: "lines", Dots: "markers", Label: "text"};
    const figures = root.scenesSeen.map(({panels}) => ({
        data: panels.flatMap(({marks}, panel) => marks.map((mark) => ({
            x: [mark.x].flat(), y: [mark.y].flat(), mode: modes[mark.is], fill: mark.fill ? "toself" : "none",
            text: mark.text && root.player.say(mark.text), line: {color: mark.colour},
            xaxis: `x${panel + 1}`, yaxis: `y${panel + 1}`,
        }))),
        layout: {width: picture.clientWidth, height: picture.clientHeight, showlegend: false,
                 grid: {rows: 1, columns: panels.length, pattern: "independent"}},
    }));
    await Plotly.newPlot(chart, figures[0]);
    const start = performance.now();
    let drawn = 0;
    while (performance.now() - start < 1000 * seconds) {
        await Plotly.react(chart, figures[++drawn % figures.length]);
        await new Promise(requestAnimationFrame);
    }
    return 1000 * drawn / (performance.now() - start);
}"""


def main():
    places = [
        f"{lesson}/{name}"
        for lesson in LESSONS
        for name, topic in load(lesson).topics.items()
        if any(control.kind in ("slider", "scale") for control in topic.controls)
    ]
    rates, waits = {}, {}
    print("| Topic | Frames a second | Plotly | Ratio |\n" + "|---" * 4 + "|")
    with harness.serve() as (address, _), harness.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, locale="en-US")
        page.set_default_timeout(120_000)
        for place in places:
            page.goto(f"{address}/{place.replace('/', '?topic=')}")
            page.locator(".picture svg:has(path)").wait_for()
            drawn = page.evaluate("performance.now()")
            player = page.locator(".course[data-ahead=true]")
            waits[place] = (player.evaluate("() => performance.now()") - drawn) / 1000
            rates[place] = player.evaluate(DRAG, SECONDS)
            if place in COMPARED:
                page.add_script_tag(content=get_plotlyjs())
                peer = player.evaluate(REDRAW, SECONDS)
                print(f"| `{place}` | {rates[place]:.0f} | {peer:.0f} | {rates[place] / peer:.1f} |")
    slowest, latest = min(rates, key=rates.get), max(waits, key=waits.get)
    print(f"\n{len(places)} topics have a slider.")
    typical = statistics.median(rates.values())
    print(f"Frames a second: median {typical:.0f}, least {rates[slowest]:.0f} ({slowest}).")
    print(
        "Seconds from the first picture until every slider's scenes have arrived: "
        f"median {statistics.median(waits.values()):.1f}, most {waits[latest]:.1f} ({latest})."
    )


if __name__ == "__main__":
    main()
