// The points, the probability in ten bands, and the boundary.
import { bandsOf, contoursOf } from "../../../charts/web/contours.js";
import { dots, path, through } from "../../../charts/web/marks.js";
import { axesOf, widen } from "../../../charts/web/scales.js";

// The log-odds of 10%, 20% and so on.
const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((tenths) => Math.log(tenths / (10 - tenths)));

// Squares and circles, so that the classes differ in more than colour.
export const classDots = (points, colours, look) =>
  ["square", "circle"].map((symbol, label) =>
    dots(through(points.filter((point) => point[2] === label)), colours.classes[label], { symbol, ...look }),
  );

// Along a row, z is a polynomial in x₁ alone.
const scores = ({ powers, mean, spread }, weights) => (y) => {
  const factors = new Float64Array(powers.at(-1)[1] + 1);
  factors[0] = weights[0];
  powers.forEach(([i, j], term) => {
    factors[i] += (weights[term + 1] * y ** j) / spread[term];
    factors[0] -= (weights[term + 1] * mean[term]) / spread[term];
  });
  return (x) => {
    let z = 0;
    for (let power = factors.length - 1; power >= 0; power--) z = z * x + factors[power];
    return z;
  };
};

export function pointsView(replay, look) {
  const { colours, words, optimum } = replay;
  // Circles stay round, unless the two features are on different scales.
  const shape = (replay.box[2] - replay.box[0]) / (replay.box[3] - replay.box[1]);
  const box = widen(replay.box, shape, shape > 1 / 3 && shape < 3 ? 1.5 : 1, look);
  const contours = (weights) => contoursOf(box, scores(replay, weights));
  const size = replay.points.length > 300 ? 7 : 9.5;
  const unseen = classDots(replay.test, colours, { size: size - 1.5, hollow: true, still: true });
  const best = optimum && path(contours(optimum.weights)(0), null, { width: 1.6, dashed: true, name: optimum.solver });
  let seen;

  return ({ racers, lead, points, view, withholds }) => {
    if (seen?.points !== points) seen = { points, marks: classDots(points, colours, { size, edge: look.paper, still: true }) };
    const field = contours(lead.weights);
    const shade = (band, tenth) =>
      path(band, colours.classes[Number(tenth >= 5)], { width: 0, fill: 0.086 * Math.abs(tenth - 4.5) });
    const [train, test] = lead.run.accuracy[lead.frame].map((share) => `${(100 * share).toFixed(1)}%`);
    const name = `${words.accuracy} ${train} · ${words.test} ${test}`;
    const rivals = racers.filter((racer) => racer !== lead);
    const marks = [
      ...(lead.weights.some(Boolean) ? bandsOf(field, LEVELS).map(shade) : []),
      ...(best && !withholds ? [best] : []),
      ...rivals.map(({ weights, run }) => path(contours(weights)(0), run.colour, { width: 2 })),
      path(field(0), lead.run.colour, { width: 3.4, name }),
      ...(view.test_points ? unseen : []),
      ...seen.marks,
    ];
    return { panels: [{ ...axesOf(box, replay.axes), marks, clip: true }], legendRows: 1 };
  };
}
