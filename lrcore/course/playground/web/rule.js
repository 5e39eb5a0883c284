// The update that led to this step, with its numbers; and every weight as a bar.
import { element, escapeHtml, fill } from "../../../charts/web/dom.js";
import { label, path, through } from "../../../charts/web/marks.js";
import { blankAxis, formatTick } from "../../../charts/web/scales.js";
import { formatNumber } from "./numbers.js";

const WIDTHS = { name: 1, sign: 0.7, rate: 2, number: 4, result: 4 };

const formulaOf = ({ shrinks, gradient, words }, { run }) => [
  shrinks ? words.update_l1 : words.update,
  run.rule,
  gradient,
];

// Each is [kind, heading, a cell for b and for each weight of the contours].
function columnsOf({ names, shrinks, optimum, plane, words }, { lead: { run, frame }, withholds }) {
  const shown = [0, ...plane];
  const number = (value) => formatNumber(value, shrinks ? 4 : 5);
  const [before, directions, rate] = [run.before, run.directions, run.rates].map((each) => each[frame - 1]);
  const ofUpdate = (cell) => shown.map((_, row) => (frame ? cell(row) : ""));
  const sign = (text) => ["sign", "", ofUpdate(() => text)];
  const moved = ["number", words.moved, ofUpdate((row) => number(before[row] - rate * directions[row]))];
  const best = (index) => (withholds ? "?" : number(optimum.weights[index]));
  return [
    ["name", "", shown.map((index) => names[index])],
    ["number", words.before, ofUpdate((row) => number(before[row]))],
    sign("−"),
    ["rate", "α", ofUpdate(() => formatTick(Number(rate.toPrecision(3))))],
    sign("×"),
    ["number", "d", ofUpdate((row) => number(directions[row]))],
    sign("="),
    ...(shrinks ? [moved, sign("→")] : []),
    ["result", shrinks ? words.shrunk : words.now, shown.map((index) => number(run.weights[frame][index]))],
    ...(optimum ? [["number", optimum.solver, shown.map(best)]] : []),
  ];
}

// The cells keep their nodes from step to step, which spares the browser a new layout of the table.
export function writeRule(section, replay, state) {
  const [columns, table] = [columnsOf(replay, state), section.querySelector("table")];
  if (table.rows[0]?.cells.length !== columns.length) {
    const row = (tag) => element("tr", {}, ...columns.map(() => element(tag, {}, "")));
    table.replaceChildren(...["th", "td", "td", "td"].map(row));
  }
  columns.forEach(([kind, heading, cells], column) => {
    [heading, ...cells].forEach((text, row) => {
      const cell = table.rows[row].cells[column];
      if (cell.className !== kind) cell.className = kind;
      if (cell.firstChild.data !== text) cell.firstChild.data = text;
    });
  });
  const formula = formulaOf(replay, state.lead).map((part) => part.replaceAll(" ", "\u00a0"));
  fill(section.querySelector(".formula"), escapeHtml(formula.join("      ")));
}

// The formula and the table as a figure, for a slide.
export const ruleView = (replay) => (state) => {
  let right = 0;
  const marks = columnsOf(replay, state).flatMap(([kind, heading, cells]) => {
    right += WIDTHS[kind];
    return [heading, ...cells].map((text, row) => label(right, row + 1.3, text, { anchor: "end", bold: kind === "result" }));
  });
  marks.push(label(right / 2, 0, formulaOf(replay, state.lead).join("\u2003\u2003"), { room: 1 }));
  return { panels: [{ x: blankAxis(0, right), y: blankAxis(4.8, -0.6), marks }] };
};

export function weightsView({ terms, colours }, { width, em }) {
  // Where names would collide, the powers of x₁ mark where each degree begins.
  const hasRoom = width / terms.length > 2.4 * em;
  const ticks = terms.map((term, place) => [place, term]).filter(([, term]) => hasRoom || !term.includes("x₂"));

  return ({ lead, withholds }) => {
    const weights = lead.weights.slice(1);
    const largest = Math.max(1e-9, ...[...weights, ...(withholds ? [] : lead.run.weights.at(-1).slice(1))].map(Math.abs));
    const marks = weights.map((weight, place) => {
      if (!weight) return label(place, 0, "0", { size: 14 });
      const height = Math.sign(weight) * Math.max(Math.abs(weight) / largest, 0.05);
      const corners = [[place - 0.3, 0], [place + 0.3, 0], [place + 0.3, height], [place - 0.3, height]];
      return path(through(corners), colours.classes[Number(weight > 0)], { width: 0, fill: 1 });
    });
    return { panels: [{ x: { low: -0.5, high: terms.length - 0.5, ticks }, y: blankAxis(-1, 1), marks }] };
  };
}
