// A moment as figures, for the screen and for slides. `screen` comes from screen.py.
import { dots, label, path } from "../../../charts/web/marks.js";
import { blankAxis, formatTick } from "../../../charts/web/scales.js";

const SYMBOLS = ["square", "circle"];
const LONGEST_WORD = 6;
const box = (left, right, bottom, top) => ({ x: [left, right, right, left], y: [bottom, bottom, top, top] });
const withAlpha = (colour, alpha) => colour + Math.round(255 * alpha).toString(16).padStart(2, "0");

export const percent = (share) => `${Math.round(100 * share)}%`;
export const count = new Intl.NumberFormat("en").format;

// `cell` is the lit cell or −1; `pointed` is a review to ring, and `trail` where the typed review was before.
export function descentFigure({ words, colours, classes }, { places, cells, review }, { cell, pointed, trail }) {
  const { x, y, offset, extent, typed } = places;
  const [right, top] = extent;
  const far = right + top + Math.abs(offset);
  const line = { x: [-far, far], y: [offset - far, offset + far] };
  const side = (label, corner) =>
    path({ x: [...line.x, corner * far], y: [...line.y, offset - corner * far] }, colours.classes[label], { width: 0, fill: 0.09 });
  const among = (isChosen) => {
    const isKept = (_, row) => isChosen(cells[row]);
    return { x: x.filter(isKept), y: y.filter(isKept) };
  };
  const marks = [side(0, -1), side(1, 1), path(line, null, { width: 3.5 })];
  for (const label of [1, 0]) {
    const [colour, symbol] = [colours.classes[label], SYMBOLS[label]];
    const unlit = among((each) => each >> 1 === label && each !== cell);
    marks.push(dots(unlit, withAlpha(colour, cell < 0 ? 0.8 : 0.2), { symbol, size: label ? 9 : 7.5 }));
    marks.push(dots({ x: [], y: [] }, colour, { symbol, name: classes[label] }));
  }
  const lit = { symbol: SYMBOLS[cell >> 1], size: 12, edge: "currentColor" };
  if (cell >= 0) marks.push(dots(among((each) => each === cell), colours.classes[cell >> 1], lit));
  if (pointed >= 0) marks.push(dots({ x: [x[pointed]], y: [y[pointed]] }, null, { symbol: "ring", size: 24 }));
  if (review.isKnown && trail) {
    marks.push(path({ x: [trail[0], typed[0]], y: [trail[1], typed[1]] }, null, { width: 2, dotted: true }));
    marks.push(dots({ x: [trail[0]], y: [trail[1]] }, withAlpha(colours.typed, 0.4), { symbol: "star", size: 22 }));
  }
  const star = review.isKnown ? { x: [typed[0]], y: [typed[1]] } : { x: [], y: [] };
  marks.push(dots(star, colours.typed, { symbol: "star", size: 36, name: words.typed }));
  // Each side is named at a place that lies well within it, if there is one.
  const name = (text, side, anchor, across, up) =>
    label(across, up, text, { colour: colours.classes[side], anchor, bold: true, size: 18, room: 0.45 });
  if (offset < 0.85 * top) marks.push(name(words.called_no, 0, "start", -0.04 * right, 0.95 * top));
  const up = [0.6, 0.05].map((share) => share * top).find((each) => each < 0.7 * right + offset);
  if (up) marks.push(name(words.called_yes, 1, "end", right, up));
  const axis = (high, title) => ({ low: -0.06 * high, high, title });
  return { panels: [{ x: axis(right, words.evidence_yes), y: axis(top, words.evidence_no), marks, clip: true }], legendRows: 1 };
}

export function wordsFigure({ words, colours }, { bars }) {
  const marks = bars.words.flatMap(({ word, weight, row }) => {
    const isFor = row < bars.rows / 2;
    const text = word.length > LONGEST_WORD ? `${word.slice(0, LONGEST_WORD - 1)}…` : word;
    return [
      path(box(0, weight, row - 0.36, row + 0.36), colours.classes[+(weight > 0)], { width: 0, fill: 0.9 }),
      label(0, row, weight ? text : "", { anchor: isFor ? "end" : "start", size: 19, room: 0.48 }),
    ];
  });
  const title = `${words.in_use} ${count(bars.used)} / ${count(bars.known)}`;
  const tick = Number((0.7 * bars.longest).toPrecision(1));
  const ticks = [-tick, 0, tick].map((value) => [value, formatTick(value)]);
  const x = { low: -1.05 * bars.longest, high: 1.05 * bars.longest, title, ticks };
  return { panels: [{ x, y: blankAxis(bars.rows - 0.5, -0.5), marks, title: words.strongest, clip: true }] };
}

export function curveFigure({ words, colours }, { f1 }, { curve, c }) {
  const { cs, learned, heldOut, ends } = curve;
  const y = { low: Math.min(0.15, ...heldOut.map((each) => each - 0.15)), high: 1.05, title: "F1" };
  const gap = { x: [...cs, ...[...cs].reverse()], y: [...learned, ...[...heldOut].reverse()] };
  const marks = [path(gap, colours.grey, { width: 0, fill: 0.16 }), path({ x: [c, c], y: [y.low, y.high] }, null, { width: 2 })];
  for (const [part, colour, name] of [
    ["learned", colours.grey, words.learned],
    ["heldOut", colours.heldOut, words.held_out],
  ]) {
    marks.push(path({ x: cs, y: curve[part] }, colour, { width: 4.5, name: `${name} ${f1[part].toFixed(2)}` }));
    marks.push(dots({ x: [c], y: [f1[part]] }, colour, { size: 15, edge: "currentColor" }));
  }
  const x = { low: ends[0], high: ends[1], scale: "log", title: words.c_axis };
  return { panels: [{ x, y, marks }], legendRows: 1 };
}

export function matrixFigure({ words, colours, classes }, { counts }, { cell }) {
  const marks = counts.flatMap((number, each) => {
    const [row, column] = [each >> 1, each % 2];
    const share = number / (counts[2 * row] + counts[2 * row + 1]);
    const look = { fill: 0.1 + 0.5 * share, width: each === cell ? 3.5 : 0, edge: "currentColor" };
    return [
      path(box(column - 0.48, column + 0.48, row - 0.47, row + 0.47), row === column ? colours.right : colours.wrong, look),
      label(column, row, count(number), { size: 36, bold: true, room: 0.36 }),
      label(column - 0.48, row - 0.32, row === column ? "✓" : "✗", { anchor: "start", size: 14 }),
    ];
  });
  const axis = (low, high, title) => ({ low, high, title, ticks: [...classes.entries()] });
  return { panels: [{ x: axis(-0.5, 1.5, words.called), y: axis(1.5, -0.5, words.really), marks }] };
}
