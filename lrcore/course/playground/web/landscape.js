// The path over the objective: on its contours, or on a surface that turns.
import { bandsOf, contoursOf } from "../../../charts/web/contours.js";
import { dots, label, path, through } from "../../../charts/web/marks.js";
import { axesOf, blankAxis, clamp, mix, widen } from "../../../charts/web/scales.js";

// Heights run from 0 to 1 within the box. Contours lie closer together near the bottom.
const LEVELS = Array.from({ length: 15 }, (_, contour) => ((contour + 1) / 12) ** 2);
const TILES = 24;
const SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]];

// The height at a place that is given as shares of the landscape's box.
function relief({ heights, spare }) {
  const cell = (share) => clamp(0.5 + (share - 0.5) / spare, 0, 1 - 1e-9) * (heights.length - 1);
  const between = (at, valueAt) => mix(valueAt(Math.floor(at)), valueAt(Math.floor(at) + 1), at % 1);
  const objective = (across, up) => between(cell(up), (row) => between(cell(across), (column) => heights[row][column]));
  const shares = Array.from({ length: 101 }, (_, place) => place / 100);
  const all = shares.flatMap((across) => shares.map((up) => objective(across, up)));
  const [lowest, highest] = [Math.min(...all), Math.max(...all)];
  return (across, up) => Math.max(0, objective(across, up) - lowest) / (highest - lowest || 1);
}

// A ground is the axes and marks under the paths, and `at`, which places two weights on it.
function contourGround({ landscape, colours }, look, heightAt, titles) {
  const [left, bottom, right, top] = landscape.box;
  const box = widen(landscape.box, 1, landscape.spare, look);
  const rowAt = (y) => (x) => heightAt((x - left) / (right - left), (y - bottom) / (top - bottom));
  // Every other band is a little stronger, which draws the contours without lines.
  const shade = (band, step) => path(band, colours.loss, { width: 0, fill: (8 + 11 * step + (step % 2) * 20) / 255 });
  const marks = bandsOf(contoursOf(box, rowAt), LEVELS).map(shade);
  return { ...axesOf(box, titles), marks, clip: true, at: (x, y) => [x, y] };
}

function surfaceGround({ landscape, colours }, look, heightAt, titles, { turn, tilt }) {
  // To [x, y, depth].
  function project(across, up, height = heightAt(across, up)) {
    const [x, y] = [across - 0.5, up - 0.5];
    const depth = x * Math.sin(turn) + y * Math.cos(turn);
    const rise = depth * Math.sin(tilt) + 0.75 * (height - 0.45) * Math.cos(tilt);
    return [x * Math.cos(turn) - y * Math.sin(turn), rise, depth];
  }
  const paper = look.paper.match(/[\d.]+/g).map(Number);
  const channels = [1, 3, 5].map((start) => parseInt(colours.loss.slice(start, start + 2), 16));
  const shade = (depth) => `rgb(${channels.map((channel, index) => Math.round(mix(paper[index], channel, depth)))})`;
  const tiles = Array.from({ length: TILES ** 2 }, (_, tile) => {
    const places = SQUARE.map(([x, y]) => [((tile % TILES) + x) / TILES, (Math.floor(tile / TILES) + y) / TILES]);
    const corners = places.map((place) => project(...place));
    const colour = shade(0.15 + 0.7 * Math.sqrt(heightAt(...places[0])));
    return path(through(corners), colour, { fill: 1, width: 0.7, edge: shade(0.75), depth: corners[0][2] });
  });
  const beside = (isNear) => (isNear ? -0.14 : 1.14);
  const titlePlaces = [project(0.5, beside(Math.cos(turn) > 0), 0), project(beside(Math.sin(turn) > 0), 0.5, 0)];
  const marks = [
    path(through(SQUARE.map((corner) => project(...corner, 0))), colours.grey, { width: 1.2 }),
    ...tiles.sort((a, b) => b.depth - a.depth),
    ...titlePlaces.map(([x, y], axis) => label(x, y, titles[axis], { size: 15 })),
  ];
  const [left, bottom, right, top] = landscape.box;
  const share = (value, low, high) => clamp((value - low) / (high - low), 0, 1);
  const at = (x, y) => project(share(x, left, right), share(y, bottom, top));
  return { x: blankAxis(-0.72, 0.72), y: blankAxis(-0.72, 0.72), marks, at };
}

export function landscapeView(replay, look) {
  const { plane, names, terms, optimum, colours } = replay;
  const titles = plane.map((index) => (terms.length > 2 ? `${names[index]} (${terms[index - 1]})` : names[index]));
  const heightAt = relief(replay.landscape);
  let ground;

  return ({ racers, lead, view, camera, withholds }) => {
    const angle = view.surface && camera;
    if (ground?.angle !== angle) {
      ground = { angle, ...(angle ? surfaceGround : contourGround)(replay, look, heightAt, titles, camera) };
    }
    const place = (weights) => ground.at(weights[plane[0]], weights[plane[1]]);
    const marks = [...ground.marks];
    if (optimum && !withholds) {
      const star = { size: 24, symbol: "star", name: optimum.solver };
      marks.push(dots(through([place(optimum.weights)]), colours.best, star));
    }
    for (const { run, frame, weights } of [...racers.filter((racer) => racer !== lead), lead]) {
      const trail = [...run.weights.slice(0, frame + 1), weights].map(place);
      marks.push(path(through(trail), run.colour, { width: 1.8 }));
      if (run === lead.run) marks.push(dots(through(trail.slice(0, 12)), run.colour, { size: 6.5, edge: look.paper }));
      marks.push(dots(through(trail.slice(-1)), run.colour, { size: 11, edge: look.paper }));
    }
    return { panels: [{ ...ground, marks }], legendRows: 1 };
  };
}
