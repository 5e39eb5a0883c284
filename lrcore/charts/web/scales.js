// An axis is { low, high, title, scale, ticks, whole }. Its scale is linear, percent, log or log1p.
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const mix = (from, to, share) => from + (to - from) * share;
export const minus = (text) => text.replace("-", "−");
export const blankAxis = (low = 0, high = 1) => ({ low, high, ticks: [] });

const WARPS = { log: [Math.log, Math.exp], log1p: [Math.log1p, Math.expm1] };

// From an axis's values to the pixels between `start` and `end`. Its `invert` leads back.
export function scaleOf({ low, high, scale }, start, end) {
  const [warp, unwarp] = WARPS[scale] ?? [Number, Number];
  const [from, to] = [warp(low), warp(high)];
  // A run that diverges would lead further than a browser can draw.
  const place = (value) => mix(start, end, clamp((warp(value) - from) / (to - from), -1e3, 1e3));
  return Object.assign(place, { invert: (pixel) => unwarp(mix(from, to, (pixel - start) / (end - start))) });
}

export function formatTick(value) {
  const rounded = Number(value.toPrecision(10));
  const size = Math.abs(rounded);
  return minus(size >= 1e6 || (size && size < 1e-3) ? rounded.toExponential() : String(rounded));
}

function multiples(from, to, gap) {
  const first = Math.ceil(from / gap - 1e-9);
  return Array.from({ length: Math.floor(to / gap + 1e-9) - first + 1 }, (_, place) => (first + place) * gap);
}

function roundValues({ low, high, scale, whole }, count) {
  if (scale in WARPS) {
    const [from, to] = [scale === "log" ? Math.log10(low) : 0, Math.log10(high)];
    const powers = multiples(from, to, Math.ceil((to - from) / (count + 1)) || 1).map((power) => 10 ** power);
    if (scale === "log1p") return [0, ...powers.filter((power) => Math.log1p(power) > Math.log1p(high) / 12)];
    if (to - from >= 2) return powers;
    const steps = multiples(from - 1, to, 1).flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));
    return steps.filter((value) => low <= value && value <= high);
  }
  const rough = Math.max((high - low) / Math.max(count, 2.3), whole ? 1 : 0);
  const gaps = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(rough)));
  const gap = gaps.find((each) => each >= 0.8 * rough);
  return multiples(low, scale === "percent" ? Math.min(high, 1) : high, gap);
}

// The axis's own ticks, or about `count` round ones, as [value, text].
export function ticksOf(axis, count) {
  const format = axis.scale === "percent" ? (value) => `${Math.round(100 * value)}%` : formatTick;
  return axis.ticks ?? roundValues(axis, count).map((value) => [value, format(value)]);
}

// A box, [left, bottom, right, top], made up to `most` times wider or taller, so that it is drawn with
// `shape` = width / height in a figure of this size. The margins are those of titled axes and a row of legend.
export function widen([left, bottom, right, top], shape, most, { width, height, em }) {
  const room = Math.max(width - 3.9 * em, 1) / Math.max(height - 4.8 * em, 1);
  const [across, up] = [room / shape, shape / room].map((factor) => (1 + clamp(factor, 1, most)) / 2);
  return [mix(right, left, across), mix(top, bottom, up), mix(left, right, across), mix(bottom, top, up)];
}

export const axesOf = ([left, bottom, right, top], [xTitle, yTitle]) => ({
  x: { low: left, high: right, title: xTitle },
  y: { low: bottom, high: top, title: yTitle },
});
