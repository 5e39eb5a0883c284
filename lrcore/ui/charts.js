// Draws a Plotly figure in the page's colours, with a button over each of its targets (see charts/targets.py).
import { element, escapeHtml } from "../charts/web/dom.js";
import { SLIDE, saveButtons, savePicture } from "../charts/web/save.js";

const FONT_SIZE = 14;
const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false };

// One request serves every chart on the page. After a failure, the next chart asks again.
function loadPlotly(src) {
  window.plotlyLoaded ??= new Promise((onload, fail) => {
    const onerror = () => {
      window.plotlyLoaded = undefined;
      fail(new Error(`Could not load ${src}`));
    };
    document.head.append(element("script", { src, onload, onerror }));
  });
  return window.plotlyLoaded;
}

// The text of an SVG file: dark on white, whatever the page's theme.
async function slide({ data, layout }, title) {
  // A list of many rows needs the height that it was given, and gets smaller type.
  const height = Math.max(SLIDE.height, Math.round((0.85 * layout.height) / 9) * 9);
  const { l, r, b, t } = layout.margin;
  const page = {
    ...layout,
    font: { family: SLIDE.font, size: SLIDE.em, color: SLIDE.ink },
    paper_bgcolor: SLIDE.paper,
    title: { text: escapeHtml(title), x: 0.5, y: 0.97, yanchor: "top", font: { size: 1.2 * SLIDE.em } },
    legend: { ...layout.legend, yref: "paper", yanchor: "bottom" }, // below the title
    margin: { l: l + 45, r: 1.2 * r + 30, b: b + 50, t: 1.2 * t + (title ? 50 : 35) },
  };
  const size = { format: "svg", width: (height * 16) / 9, height };
  const address = await window.Plotly.toImage({ data, layout: page }, size);
  return decodeURIComponent(address.slice(address.indexOf(",") + 1));
}

// Where a target's span starts on an axis, and how long it is, in pixels.
function pixels(span, axis, whole) {
  const [start, end] = span.map((at, side) => (at === null ? side * whole : axis._offset + axis.l2p(at)));
  return [`${start}px`, `${end - start}px`];
}

// The buttons are reused, so that neither the focus nor a click that has begun is lost.
function placeTargets(layer, targets, { xaxis, yaxis, width, height }, data, report) {
  while (layer.children.length > targets.length) layer.lastChild.remove();
  targets.forEach(({ point, tip, x, y, selected }, place) => {
    const button = layer.children[place] ?? layer.appendChild(element("button", { type: "button" }));
    const ariaPressed = selected || point === data.chosen;
    Object.assign(button, { title: tip, ariaLabel: tip, ariaPressed, disabled: !data.clickable });
    button.dataset.point = point;
    button.onclick = () => report("point", point);
    [button.style.left, button.style.width] = pixels(x, xaxis, width);
    [button.style.top, button.style.height] = pixels(y, yaxis, height);
  });
}

export default function ({ data, parentElement, setTriggerValue }) {
  const chart = parentElement.querySelector(".chart");
  const [plot, layer, tools] = chart.children;
  const figure = JSON.parse(data.figure);
  const { meta: { title = "", targets = [], narrowest = 0 } = {}, ...layout } = figure.layout;
  Object.assign(chart, { role: "group", ariaLabel: title, ariaBusy: true });

  chart.draw = async () => {
    // A figure that needs more room than it has is laid out in that room, and shrunk.
    const width = Math.max(chart.clientWidth, narrowest);
    const scale = chart.clientWidth / width || 1;
    chart.style.cssText = `height: ${scale * layout.height}px; --scale: ${scale}`;
    await loadPlotly(data.library);
    if (!chart.isConnected) return window.Plotly.purge(plot);
    if (!chart.clientWidth) return;
    const style = getComputedStyle(chart);
    const font = { family: style.fontFamily, size: FONT_SIZE, color: style.color };
    const hoverlabel = { font, bgcolor: style.getPropertyValue("--st-background-color") };
    const axis = { title: { font, standoff: 10 } };
    const template = { layout: { font, hoverlabel, xaxis: axis, yaxis: axis, dragmode: false } };
    // Targets have their own tips, and a plot without Plotly's is drawn faster.
    const config = { ...CONFIG, staticPlot: targets.length > 0 };
    const fitted = { ...layout, width, template };
    const wanted = JSON.stringify({ data: figure.data, layout: fitted, config });
    if (wanted !== chart.drawn) {
      chart.drawn = wanted;
      await window.Plotly.react(plot, JSON.parse(wanted));
    }
    placeTargets(layer, targets, plot._fullLayout, data, setTriggerValue);
  };
  if (!chart.observer) {
    chart.observer = new ResizeObserver(() => requestAnimationFrame(() => chart.draw()));
    chart.observer.observe(chart);
  }
  chart.draw().finally(() => (chart.ariaBusy = false));

  const save = async (format) => {
    await loadPlotly(data.library);
    await savePicture(await slide(JSON.parse(data.figure), title), format, data.name);
  };
  tools.replaceChildren(saveButtons(["png", "svg"], data.words, save));
}
