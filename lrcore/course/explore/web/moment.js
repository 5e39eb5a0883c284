// Everything that the four views show at one position of a run. All of it follows from one vector of weights.
import { sigmoid } from "./descent.js";
import { cellsOf, countsOf, evidenceOf, f1Of } from "./model.js";

const WORDS_EACH_WAY = 7;
// Below this, the axes stay as they are and the dots huddle: that is what a strong penalty does.
const LEAST_EXTENT = 1;

const logit = (p) => Math.log(p / (1 - p));

// `typed` is a list of { word, id }, where the id is the word's place in the corpus.
function readerOf({ tfidf }, typed) {
  const X = tfidf.matrix([typed.map(({ id }) => id)]);
  return (weights) => {
    const parts = new Map([...X.columns].map((column, k) => [column, X.values[k] * weights[column]]));
    const times = (id) => typed.filter((each) => each.id === id).length;
    const words = typed.map(({ word, id }) => ({ word, part: parts.get(tfidf.columnOf.get(id)) / times(id) }));
    const { x, y } = evidenceOf(X, weights);
    const z = x[0] - y[0] + weights.at(-1);
    return { words, intercept: weights.at(-1), isKnown: parts.size > 0, x: x[0], y: y[0], z, p: sigmoid(z) };
  };
}

// The columns of the largest positive weights and of the largest negative ones, each from high to low.
function strongest(weights) {
  const sorted = weights.slice(0, -1).sort();
  const [low, high] = [sorted[WORDS_EACH_WAY - 1] ?? 0, sorted.at(-WORDS_EACH_WAY) ?? 0];
  const among = (isStrong) =>
    [...sorted.keys()].filter((column) => isStrong(weights[column])).sort((a, b) => weights[b] - weights[a]);
  return [
    among((weight) => weight > 0 && weight >= high).slice(0, WORDS_EACH_WAY),
    among((weight) => weight < 0 && weight <= low).slice(-WORDS_EACH_WAY),
  ];
}

// A function from a position to its moment. The axes and the choice of words are those of the run's end.
export function momentsOf(model, fit, threshold, typed) {
  const [cut, read, { X, labels }] = [logit(threshold), readerOf(model, typed), model.heldOut];
  const [end, typedEnd] = [evidenceOf(X, fit.weights), read(fit.weights)];
  const furthest = (axis) => Math.max(LEAST_EXTENT, ...end[axis], typedEnd[axis]);
  const extent = [1.05 * furthest("x"), 1.15 * furthest("y")];
  const [towards, against] = strongest(fit.weights);
  const rows = [...towards.keys(), ...against.map((_, place) => 2 * WORDS_EACH_WAY - against.length + place)];
  const columns = [...towards, ...against];
  const longest = Math.max(LEAST_EXTENT, ...columns.map((column) => Math.abs(fit.weights[column])));
  return (position) => {
    const weights = model.weightsAt(fit, position);
    const scores = weights === fit.weights ? fit.scores : model.scores(weights);
    const [cells, review] = [cellsOf(scores.heldOut, labels, cut), read(weights)];
    const counts = countsOf(scores.heldOut, labels, cut);
    return {
      step: fit.frames[Math.min(Math.floor(position), fit.frames.length - 1)],
      places: { ...evidenceOf(X, weights), offset: weights.at(-1) - cut, extent, typed: [review.x, review.y] },
      scores: scores.heldOut,
      cells,
      counts,
      f1: { learned: model.f1(scores, "learned", cut), heldOut: f1Of(counts) },
      bars: {
        words: columns.map((column, place) => ({ word: model.words[column], weight: weights[column], row: rows[place] })),
        rows: 2 * WORDS_EACH_WAY,
        longest,
        used: weights.reduce((count, weight) => count + (weight !== 0), 0) - (weights.at(-1) !== 0),
        known: X.width,
      },
      review: { ...review, verdict: +(review.z >= cut) },
    };
  };
}

// F1 on both parts, for those of `cs` that have been fitted so far.
export function curveOf(model, cs, penalty, threshold) {
  const cut = logit(threshold);
  const fits = cs.map((c) => model.finished(c, penalty)).filter(Boolean);
  const along = (part) => fits.map(({ scores }) => model.f1(scores, part, cut));
  return { cs: fits.map(({ c }) => c), learned: along("learned"), heldOut: along("heldOut"), ends: [cs[0], cs.at(-1)] };
}
