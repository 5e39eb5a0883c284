// Figures as the text of an SVG, at any size. The screen and the slides are both drawn here.
//
// A figure is { panels, legendRows }, and a panel is a Panel of course/scene.py; with `clip`, its marks may run
// past its axes. An area is { left, top, width, height }, in pixels.
import { element, escapeHtml } from "./dom.js";
import { SHAPES, short } from "./marks.js";
import { clamp, scaleOf, ticksOf } from "./scales.js";

const RULER = element("canvas").getContext("2d");
const GRID = "#8a8f9838";
// Most marks outlast a frame of a film, so each keeps its last SVG.
const drawn = new WeakMap();

// So do most texts, and measuring one is slow. A font that arrives late makes them all out of date.
const widths = new Map();
document.fonts.addEventListener("loadingdone", () => widths.clear());

function widthOf(line, font) {
  const key = `${font}\n${line}`;
  if (!widths.has(key)) {
    RULER.font = font;
    widths.set(key, RULER.measureText(line).width);
  }
  return widths.get(key);
}

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

function tag(name, attributes, content = "") {
  const given = Object.entries(attributes).filter(([, value]) => value);
  return `<${name}${given.map(([key, value]) => ` ${key}="${value}"`).join("")}>${content}</${name}>`;
}

// Items, each with a width, in as few rows as fit.
export function wrap(items, room) {
  const rows = [];
  for (const item of items) {
    if (!rows.length || sum([...rows.at(-1), item].map(({ width }) => width)) > room) rows.push([]);
    rows.at(-1).push(item);
  }
  return rows;
}

// On a narrow screen the first panel stands above the others.
export const panelRows = (panels, { width, em }) =>
  width < 34 * em && panels.length > 1 ? [panels.slice(0, 1), panels.slice(1)] : [panels];

export class Picture {
  parts = [];
  frames = []; // of each panel: the area within its axes, and their scales x and y

  // `look` holds width, height and em (the type size) in pixels; ink, paper and font; and say(text), which gives HTML.
  constructor(look) {
    Object.assign(this, { say: escapeHtml }, look);
  }

  toString() {
    const type = { "font-family": escapeHtml(this.font), fill: this.ink, "stroke-linejoin": "round" };
    const viewBox = `0 0 ${this.width} ${this.height}`;
    return tag("svg", { xmlns: "http://www.w3.org/2000/svg", viewBox, ...type }, this.parts.join(""));
  }

  figure({ panels, legendRows }, area = { left: 0, top: 0, width: this.width, height: this.height }) {
    const gap = 0.8 * this.em;
    const legend = this.legendRows(
      panels.flatMap(({ marks }) => marks),
      area.width,
      legendRows,
    );
    const rows = panelRows(panels, { ...area, em: this.em });
    const weights = rows.map(([{ share = 1 }]) => Math.sqrt(share));
    let { top } = area;
    rows.forEach((row, line) => {
      const height = ((area.height - legend.length * 1.4 * this.em) * weights[line]) / sum(weights);
      const unit = (area.width - (row.length - 1) * gap) / sum(row.map(({ share = 1 }) => share));
      const hasTitles = row.some(({ title }) => title);
      let { left } = area;
      for (const panel of row) {
        const width = unit * (panel.share ?? 1);
        this.panel(panel, { left, top, width, height }, hasTitles);
        left += width + gap;
      }
      top += height;
    });
    this.legend(legend, { ...area, top });
    return this;
  }

  // The named marks. A legend whose numbers change takes a fixed `count` of rows, so that the axes keep still.
  legendRows(marks, room, count) {
    const named = new Map(marks.filter(({ name }) => name).map((mark) => [this.say(mark.name), mark]));
    const entries = [...named].map(([name, mark]) => ({ mark, width: this.measure(name, 0.92) + 2.9 * this.em }));
    if (!count) return wrap(entries, room);
    const each = Math.ceil(entries.length / count);
    return Array.from({ length: count }, (_, row) => entries.slice(row * each, (row + 1) * each));
  }

  legend(rows, { left, top, width: room }) {
    rows.forEach((entries, row) => {
      const natural = sum(entries.map(({ width }) => width));
      const shrink = Math.min(1, room / natural);
      const [em, y] = [shrink * this.em, top + (row + 0.5) * 1.4 * this.em];
      let x = left + (room - shrink * natural) / 2 + 0.4 * em;
      for (const { mark, width } of entries) {
        const frame = { x: (across) => x + 1.4 * em * across, y: (up) => y + 0.4 * em * up, width: room };
        const line = mark.fill ? { x: [0, 1, 1, 0], y: [-1, -1, 1, 1] } : { x: [0, 1], y: [0, 0] };
        const sample = mark.is === "Dots" ? { x: [0.5], y: [0], size: clamp(mark.size, 11, 18) } : line;
        this.shape({ ...mark, upto: null, ...sample }, frame);
        this.text(mark.name, x + 1.75 * em, y, { anchor: "start", size: 0.92 * shrink });
        x += shrink * width;
      }
    });
  }

  panel(panel, area, hasTitle) {
    const frame = this.axes(panel, area, hasTitle);
    const box = [frame.left, frame.top, frame.width, frame.height].map(Math.round);
    if (panel.clip) {
      const id = `clip-${box.join("-")}`;
      const [x, y, width, height] = box;
      this.parts.push(tag("clipPath", { id }, tag("rect", { x, y, width, height })));
      frame.clip = `url(#${id})`;
    }
    frame.key = JSON.stringify([frame, panel.x, panel.y, this.em, this.ink, this.paper]);
    this.frames.push(frame);
    const ofKind = (kind) => panel.marks.filter((mark) => mark.is === kind);
    for (const mark of [...ofKind("Path"), ...ofKind("Dots")]) this.shape(mark, frame);
    const taken = [];
    for (const { x, y, text, size, lift, room, dodge, ...look } of ofKind("Label")) {
      const gap = { start: 0.3, middle: 0, end: -0.3 }[look.anchor] * this.em;
      const fit = { size: size / 16, most: room * frame.width || Infinity, dodge: dodge && { ...frame, taken } };
      this.text(text, frame.x(x) + gap, frame.y(y) - (lift * size * this.em) / 16, { ...look, ...fit });
    }
  }

  axes({ x, y, title, square }, { left, top, width, height }, hasTitle) {
    const { em } = this;
    const hasNames = !x.ticks || x.ticks.some(([, name]) => name);
    const [above, below] = [(hasTitle ? 1.7 : 0.6) * em, (0.4 + 1.1 * hasNames + 1.3 * Boolean(x.title)) * em];
    const yTicks = ticksOf(y, (height - above - below) / em / 3.2);
    const names = Math.min(Math.max(0, ...yTicks.map(([, name]) => this.measure(this.say(name), 0.9))), 0.4 * width);
    const before = (y.ticks ? names : Math.max(names, 1.3 * em)) + (y.title ? 1.8 : 0.5) * em;
    const frame = { left: left + before, top: top + above, width: width - before - 0.6 * em };
    frame.height = height - above - below;
    if (square) {
      const side = Math.min(frame.width, frame.height);
      Object.assign(frame, { left: frame.left + (frame.width - side) / 2, width: side, height: side });
    }
    const [middle, foot] = [frame.left + frame.width / 2, frame.top + frame.height];
    Object.assign(frame, { x: scaleOf(x, frame.left, frame.left + frame.width), y: scaleOf(y, foot, frame.top) });

    let grid = "";
    const xTicks = ticksOf(x, frame.width / em / 4);
    for (const [value, name] of xTicks) {
      if (!x.ticks) grid += `M${short(frame.x(value))} ${short(frame.top)}V${short(foot)}`;
      this.text(name, frame.x(value), foot + 0.8 * em, { size: 0.9, most: (1.05 * frame.width) / xTicks.length });
    }
    for (const [value, name] of yTicks) {
      if (!y.ticks) grid += `M${short(frame.left)} ${short(frame.y(value))}h${short(frame.width)}`;
      this.text(name, frame.left - 0.4 * em, frame.y(value), { anchor: "end", size: 0.9, most: names });
    }
    this.parts.push(tag("path", { d: grid, stroke: GRID, fill: "none" }));
    this.text(title, middle, top + 0.7 * em, { bold: true, most: Math.min(width, frame.width + 1.2 * em) });
    this.text(x.title, middle, foot + 2 * em, { size: 0.95, most: frame.width + 1.2 * em });
    const upright = { size: 0.95, most: frame.height + em, turned: true };
    this.text(y.title, frame.left - before + 0.65 * em, frame.top + frame.height / 2, upright);
    return frame;
  }

  shape(mark, frame) {
    if (!frame.key || drawn.get(mark)?.key !== frame.key) {
      const attributes = SHAPES[mark.is](mark, frame, this);
      const placing = { "clip-path": frame.clip, class: mark.still && "still" };
      drawn.set(mark, { key: frame.key, svg: attributes.d && tag("path", { ...attributes, ...placing }) });
    }
    if (drawn.get(mark).svg) this.parts.push(drawn.get(mark).svg);
  }

  // The width in pixels, at `size` ems. Digits are all as wide, so that a changing number does not shake.
  measure(html, size, bold) {
    const font = `${bold ? 700 : 400} 100px ${this.font}`;
    const lines = html.replace(/&#?\w+;|\d/g, "0").split("<br>");
    return (Math.max(...lines.map((line) => widthOf(line, font))) * size * this.em) / 100;
  }

  // Shrinks to the width `most`, and never leaves the picture.
  text(words, across, up, { size = 1, most = Infinity, anchor = "middle", colour, bold, turned, dodge }) {
    const html = this.say(words ?? "").replace(/<(?!br>)[^>]*>/g, "");
    if (!html) return;
    const natural = this.measure(html, size, bold);
    // A label at the picture's edge shrinks a little before it is pushed back over its neighbours.
    const toEdge = Math.max({ start: this.width - across, end: across }[anchor] ?? Infinity, 0.7 * natural);
    const width = Math.min(natural, most, toEdge, turned ? this.height : this.width);
    const [lines, pixels] = [html.split("<br>"), (size * this.em * width) / natural];
    const [behind, half] = [width * { start: 0, middle: 0.5, end: 1 }[anchor], 0.6 * pixels * lines.length];
    const x = turned ? across : clamp(across, behind, this.width - width + behind);
    const clear = dodge ? clearOfOthers({ left: x - behind, right: x - behind + width, y: up, half }, dodge) : up;
    const y = turned ? up : clamp(clear, half, this.height - half);
    const style = { "font-size": short(pixels), "text-anchor": anchor, "font-weight": bold && 700, fill: colour };
    lines.forEach((line, row) => {
      // Slide programs ignore a baseline setting, so the middle of the line is found by hand.
      const drop = (1.2 * (row - (lines.length - 1) / 2) + 0.35) * pixels;
      const place = turned
        ? { transform: `translate(${short(x + drop)} ${short(y)}) rotate(-90)` }
        : { x: short(x), y: short(y + drop) };
      this.parts.push(tag("text", { ...place, ...style }, line));
    });
  }
}

// The nearest height at which a label touches none of those that have `taken` a place.
function clearOfOthers(label, { top, height, taken }) {
  const touches = (y) => (other) =>
    other.left < label.right && label.left < other.right && Math.abs(other.y - y) < other.half + label.half;
  const tries = Array.from({ length: 40 }, (_, turn) => label.y + ((turn % 2 ? -1 : 1) * turn * label.half) / 4);
  const y = tries.find((each) => each > top && each < top + height && !taken.some(touches(each))) ?? label.y;
  taken.push({ ...label, y });
  return y;
}
