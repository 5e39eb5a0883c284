// A corpus of corpus.py, learned from its first `size` reviews after the held-out ones: fits, runs and what they say.
import { mix } from "../../../charts/web/scales.js";
import { descend, scoresOf } from "./descent.js";
import { TfIdf } from "./tfidf.js";

const FRAMES = 64;

// Each row's evidence for the two classes: the sum of its words' positive parts, and that of their negative parts.
// Its score is x − y + b, so the boundary between the classes is a straight line in x and y.
export function evidenceOf({ height, starts, columns, values }, weights) {
  const [x, y] = [new Array(height).fill(0), new Array(height).fill(0)];
  for (let row = 0; row < height; row++) {
    for (let k = starts[row]; k < starts[row + 1]; k++) {
      const part = values[k] * weights[columns[k]];
      if (part > 0) x[row] += part;
      else y[row] -= part;
    }
  }
  return { x, y };
}

// Each review's cell of the confusion matrix, 2 × label + verdict. A score of `cut` or more counts as class 1.
export const cellsOf = (scores, labels, cut) => labels.map((label, row) => 2 * label + (scores[row] >= cut));

export function countsOf(scores, labels, cut) {
  const counts = [0, 0, 0, 0];
  for (let row = 0; row < labels.length; row++) counts[2 * labels[row] + (scores[row] >= cut ? 1 : 0)]++;
  return counts;
}

// The mean of the two classes' F1.
export const f1Of = ([tn, fp, fn, tp]) => (tn / (2 * tn + fp + fn) || 0) + (tp / (2 * tp + fp + fn) || 0);

// The steps worth showing: all the early ones, where the movement is, then ever fewer.
function framesOf(last) {
  const count = Math.min(FRAMES, last);
  const steps = Array.from({ length: count + 1 }, (_, frame) => frame + (last - count) * (frame / count) ** 5);
  return steps.map(Math.round);
}

export class Model {
  fits = new Map();
  unfinished = new Map();

  constructor({ texts, labels, documents, words }, size) {
    const part = (start, end) => ({ documents: documents.slice(start, end), labels: labels.slice(start, end) });
    const [heldOut, learned] = [part(0, texts.length), part(texts.length, texts.length + size)];
    this.tfidf = new TfIdf(learned.documents);
    this.words = this.tfidf.words.map((word) => words[word]);
    this.heldOut = { X: this.tfidf.matrix(heldOut.documents), labels: heldOut.labels };
    this.learned = { X: this.tfidf.matrix(learned.documents), labels: learned.labels };
  }

  descend = (c, penalty) => descend(this.learned.X, this.learned.labels, c, penalty);
  finished = (c, penalty) => this.fits.get(`${penalty} ${c}`);

  // The end of a run. With a `deadline` the work may stop there, and the next call takes it up.
  fit(c, penalty, deadline = Infinity) {
    const key = `${penalty} ${c}`;
    if (this.fits.has(key)) return this.fits.get(key);
    const work = this.unfinished.get(key) ?? { run: this.descend(c, penalty), steps: -1 };
    this.unfinished.set(key, work);
    for (let next = work.run.next(); !next.done; next = work.run.next()) {
      Object.assign(work, { weights: next.value, steps: work.steps + 1 });
      if (performance.now() > deadline) return undefined;
    }
    const { weights, steps } = work;
    this.unfinished.delete(key);
    this.fits.set(key, { c, penalty, weights, frames: framesOf(steps), scores: this.scores(weights) });
    return this.fits.get(key);
  }

  scores = (weights) => ({ learned: scoresOf(this.learned.X, weights), heldOut: scoresOf(this.heldOut.X, weights) });
  f1 = (scores, part, cut) => f1Of(countsOf(scores[part], this[part].labels, cut));

  // The weights at a position among a fit's frames. Only the last run that was watched is kept.
  weightsAt(fit, position) {
    if (position >= fit.frames.length - 1) return fit.weights;
    if (this.film?.fit !== fit) {
      const [frames, shown] = [[], new Set(fit.frames)];
      let step = 0;
      for (const weights of this.descend(fit.c, fit.penalty)) if (shown.has(step++)) frames.push(weights.slice());
      this.film = { fit, frames };
    }
    const [from, to] = this.film.frames.slice(Math.floor(position));
    return from.map((weight, column) => mix(weight, to[column], position % 1));
  }
}
