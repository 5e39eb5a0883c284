// Gradient descent with momentum on scikit-learn's objective: mean cross-entropy + penalty / (C·m), for m reviews.
// The penalty is ‖w‖₁ or ‖w‖²/2. X is a matrix of tfidf.js, and the weights are [w₁, …, wₙ, b].
const FIRST_RATE = 12; // the gradient is a mean over reviews of which few hold any one word, so it is small
const GROWTH = 1.15; // of the rate, at each step that does not overshoot
const TOLERANCE = 1e-3; // the steepest slope that is left at the end, as a share of the penalty's strength
const MOST_STEPS = 50_000; // ten times what long reviews need with the weakest L1 penalty

export const sigmoid = (z) => 1 / (1 + Math.exp(-z));

// z = Xw + b
export function scoresOf({ height, width, starts, columns, values }, weights, scores = new Float64Array(height)) {
  for (let row = 0; row < height; row++) {
    let z = weights[width];
    for (let k = starts[row]; k < starts[row + 1]; k++) z += values[k] * weights[columns[k]];
    scores[row] = z;
  }
  return scores;
}

// Xᵀ(ŷ − y)/m. Each review's curvature, ŷ(1 − ŷ), is kept for `overshoots`.
function findGradient({ height, width, starts, columns, values }, labels, scores, gradient, curvatures) {
  gradient.fill(0);
  for (let row = 0; row < height; row++) {
    const p = sigmoid(scores[row]);
    const error = (p - labels[row]) / height;
    for (let k = starts[row]; k < starts[row + 1]; k++) gradient[columns[k]] += error * values[k];
    gradient[width] += error;
    curvatures[row] = p * (1 - p);
  }
}

// A step from `from` to `to`: downhill, and then the penalty's part, which gives L1 its exact zeros.
// Returns the square of its length.
function stepDown(from, to, gradient, rate, pull, isL1, interceptShare) {
  const last = from.length - 1;
  to[last] = from[last] - rate * interceptShare * gradient[last];
  let squares = (to[last] - from[last]) ** 2 / interceptShare;
  for (let j = 0; j < last; j++) {
    const w = from[j] - rate * gradient[j];
    to[j] = isL1 ? (w > pull ? w - pull : w < -pull ? w + pull : 0) : w / (1 + pull);
    squares += (to[j] - from[j]) ** 2;
  }
  return squares;
}

// Whether the loss may bend up more along a step than `allowed`. Over a distance d, a curvature grows by e^d at most.
function overshoots(from, to, curvatures, allowed) {
  let bend = 0;
  for (let row = 0; row < from.length; row++) {
    const distance = Math.abs(to[row] - from[row]);
    bend += curvatures[row] * Math.exp(distance) * distance ** 2;
  }
  return !(bend / from.length <= allowed);
}

function carryOn(before, now, momentum, ahead) {
  for (let j = 0; j < now.length; j++) ahead[j] = now[j] + momentum * (now[j] - before[j]);
}

// Whether momentum led uphill: the step from `ahead` to `now` undoes part of the move from `before`.
function turnsBack(before, ahead, now) {
  let along = 0;
  for (let j = 0; j < now.length; j++) along += (now[j] - ahead[j]) * (now[j] - before[j]);
  return along < 0;
}

// Every review has the intercept and few share a word, so at the words' rate it would swing far too widely.
function interceptShareOf({ height, width, columns, values }) {
  const mean = new Float64Array(width);
  values.forEach((value, k) => (mean[columns[k]] += value / height));
  return mean.reduce((sum, each) => sum + each ** 2, 0) / 2 || 1;
}

// Yields the weights at the start and after each step. The arrays are used again, so copy one to keep it.
export function* descend(X, labels, c, penalty) {
  const zeros = (count, length) => Array.from({ length: count }, () => new Float64Array(length));
  let [w, wBefore, wAhead, gradient] = zeros(4, X.width + 1);
  let [z, zBefore, zAhead, curvatures] = zeros(4, X.height);
  const [strength, interceptShare] = [1 / (c * X.height), interceptShareOf(X)];
  let [rate, run] = [FIRST_RATE, 0]; // `run` counts the steps since momentum last led uphill
  yield w;
  for (let step = 0; step < MOST_STEPS; step++) {
    carryOn(wBefore, w, run / (run + 3), wAhead);
    carryOn(zBefore, z, run / (run + 3), zAhead);
    findGradient(X, labels, zAhead, gradient, curvatures);
    [w, wBefore, z, zBefore] = [wBefore, w, zBefore, z];
    let squares;
    for (rate *= GROWTH; ; rate /= 2) {
      squares = stepDown(wAhead, w, gradient, rate, rate * strength, penalty === "l1", interceptShare);
      if (!squares || !overshoots(zAhead, scoresOf(X, w, z), curvatures, squares / rate)) break;
    }
    run = turnsBack(wBefore, wAhead, w) ? 0 : run + 1;
    yield w;
    if (Math.sqrt(squares) / rate < TOLERANCE * Math.min(strength, 1e-3)) return;
  }
}
