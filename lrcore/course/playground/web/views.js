// The playground's figures, on the screen and on a slide.
//
// A view takes a run of replay.py and a look, works out what never moves, and gives a function from a state
// to a figure. A state is a moment, with the points, the `view` settings, the camera, and whether it `withholds`.
import { path, through } from "../../../charts/web/marks.js";
import { mix } from "../../../charts/web/scales.js";
import { slideSvg } from "../../../charts/web/slide.js";
import { landscapeView } from "./landscape.js";
import { lossView } from "./loss.js";
import { classDots, pointsView } from "./points.js";
import { ruleView, weightsView } from "./rule.js";

export const VIEWS = { data: pointsView, loss: lossView, landscape: landscapeView, rule: ruleView, weights: weightsView };

// Where every optimiser is at a position of the transport.
export function momentOf({ runs, frames }, position, leader) {
  const racers = runs.map((run) => {
    const frame = Math.min(Math.floor(position), run.weights.length - 1);
    const [share, next] = [position % 1, run.weights[frame + 1]];
    const weights = run.weights[frame].map((weight, index) => (next ? mix(weight, next[index], share) : weight));
    return { run, frame, share: next ? share : 0, weights, hasArrived: !next };
  });
  return { racers, lead: racers[leader], step: frames[Math.floor(position)] };
}

// The enlarged panel, or the three charts.
export function slideOf(replay, state) {
  const [{ words, runs, colours, classes, terms }, { panel }] = [replay, state.view];
  let boxes = { data: [0, 0, 0.42, 1], loss: [0.43, 0, 0.28, 1], landscape: [0.72, 0, 0.28, 1] };
  if (panel) boxes = { [panel]: [0, 0, 1, 1] };
  if (panel === "rule" && terms.length > 2) boxes = { rule: [0, 0, 1, 0.55], weights: [0, 0.55, 1, 0.45] };
  const titled = (name) => (look) => {
    const figure = VIEWS[name](replay, { ...look, height: look.height - 1.1 * look.em })(state);
    return { ...figure, panels: [{ ...figure.panels[0], title: words[name] }] };
  };
  const legend = [
    ...(boxes.data ? classDots([], colours).map((mark, label) => ({ ...mark, name: classes[label] })) : []),
    ...(runs.length > 1 ? runs.map(({ colour, name }) => path(through([]), colour, { name })) : []),
  ];
  return slideSvg({
    title: `${replay.title} · ${state.lead.run.name} · ${words.step} ${state.step}`,
    settings: replay.settings,
    figures: Object.entries(boxes).map(([name, box]) => [titled(name), box]),
    legend,
  });
}
