// A canvas with axes. Views draw in their own units; sizes are in ems, so that they grow with the type.
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const mix = (from, to, share) => from + (to - from) * share;
const minus = (text) => text.replace("-", "−");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function figure(value, decimals = 4) {
  const size = Math.abs(value);
  if (size < 1e-14) return "0"; // Rounding noise.
  if (size >= 1e5 || size < 10 ** -decimals) return minus(value.toExponential(1));
  return minus(size >= 100 ? value.toFixed(1) : value.toFixed(decimals));
}

function ticks(low, high, count, log, least = 0) {
  if (log) {
    const powers = Array.from({ length: Math.floor(Math.log10(high)) + 1 }, (_, power) => 10 ** power);
    return [0, ...powers.filter((_, power) => power % Math.ceil(powers.length / 5) === 0)];
  }
  const rough = Math.max((high - low) / count, least);
  const gap = [1, 2, 5, 10]
    .map((digit) => digit * 10 ** Math.floor(Math.log10(rough)))
    .find((g) => g >= rough);
  const first = Math.ceil(low / gap);
  return Array.from({ length: Math.floor(high / gap) - first + 1 }, (_, place) => (first + place) * gap);
}

function tickLabel(value) {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(10));
  return minus(size >= 1e6 || (size && size < 1e-3) ? rounded.toExponential() : String(rounded));
}

// Without a canvas, a view draws on the sheet that `measure` is given, for a slide.
class Plot {
  constructor(canvas) {
    this.canvas = canvas;
    this.side = canvas ? 150 : 400; // of the fields that it shades
  }

  // After a change of size or theme. A sheet is { pen, width, height, em, ink, paper, font }.
  measure(sheet = this.screen()) {
    Object.assign(this, sheet);
    this.pen.font = `${0.8 * this.em}px ${this.font}`;
    this.pen.lineJoin = "round";
  }

  screen() {
    const { canvas } = this;
    const { fontSize, color: ink, fontFamily: font } = getComputedStyle(canvas);
    const { clientWidth: width, clientHeight: height } = canvas;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    const paper = getComputedStyle(canvas.closest(".player")).backgroundColor;
    return { pen, width, height, em: parseFloat(fontSize), ink, paper, font };
  }

  // The box made wider or taller, `most` times at most, so that it is drawn with `shape` = width / height.
  widened([left, bottom, right, top], shape, most) {
    const room = Math.max(this.width - 3.5 * this.em, 1) / Math.max(this.height - 2.55 * this.em, 1);
    const [across, up] = [room / shape, shape / room].map((factor) => (1 + clamp(factor, 1, most)) / 2);
    return [mix(right, left, across), mix(top, bottom, up), mix(left, right, across), mix(bottom, top, up)];
  }

  clear() {
    if (this.canvas) this.pen.clearRect(0, 0, this.width, this.height);
  }

  // Draws the axes for box = [left, bottom, right, top], then `content`, clipped to them.
  axes(box, [xTitle, yTitle], content, { logX, logY, wholeX } = {}) {
    const { pen, em } = this;
    const yTicks = ticks(box[1], box[3], this.height / em / 4, logY);
    const widest = Math.max(em, ...yTicks.map((tick) => pen.measureText(tickLabel(tick)).width));
    const [left, top] = [widest + (yTitle ? 1.4 : 0.5) * em, 0.45 * em];
    const [width, height] = [this.width - left - 0.7 * em, this.height - top - 2.1 * em];
    const scale = (low, high, log) => (value) =>
      clamp(log ? Math.log1p(value) / Math.log1p(high) : (value - low) / (high - low), -1e3, 1e3);
    const [across, up] = [scale(box[0], box[2], logX), scale(box[1], box[3], logY)];
    Object.assign(this, { box, area: [left, top, width, height] });
    this.at = (x, y) => [left + width * across(x), top + height * (1 - up(y))];

    this.clear();
    for (const tick of ticks(box[0], box[2], width / em / 3, logX, wholeX ? 1 : 0)) {
      this.text(tickLabel(tick), [this.at(tick, 0)[0], top + height + 0.65 * em]);
    }
    for (const tick of yTicks) this.text(tickLabel(tick), [left - 0.3 * em, this.at(0, tick)[1]], "right");
    this.text(xTitle, [left + width / 2, top + height + 1.55 * em]);
    pen.save();
    pen.rotate(-Math.PI / 2);
    this.text(yTitle ?? "", [-top - height / 2, 0.5 * em]);
    pen.restore();

    pen.save();
    pen.beginPath();
    pen.rect(...this.area.map(Math.round));
    this.stroke(this.replay.colours.grey, 0.05);
    pen.clip();
    content();
    pen.restore();
  }

  // Where a pointer is, in pixels and in the view's units.
  locate({ offsetX, offsetY }) {
    const [left, top, width, height] = this.area;
    const [across, up] = [(offsetX - left) / width, 1 - (offsetY - top) / height];
    const value = (low, high, share) => {
      const decimals = clamp(Math.ceil(-Math.log10((high - low) / 300)), 0, 100);
      return Number(mix(low, high, clamp(share, 0.01, 0.99)).toFixed(decimals));
    };
    return {
      pixel: [offsetX, offsetY],
      place: [value(this.box[0], this.box[2], across), value(this.box[1], this.box[3], up)],
      inside: across >= 0 && across <= 1 && up >= 0 && up <= 1,
    };
  }

  text(words, [x, y], textAlign = "center") {
    Object.assign(this.pen, { textAlign, textBaseline: "middle", fillStyle: this.ink });
    this.pen.fillText(words, x, y);
  }

  // Lines of [sample, words] in a corner of the axes, on paper so that they can be read over anything.
  legend(lines, side = "right") {
    const { pen, em, area } = this;
    const width = Math.max(...lines.map(([, words]) => pen.measureText(words).width)) + 2 * em;
    const left = side === "right" ? area[0] + area[2] - width - 1 : area[0] + 1;
    Object.assign(pen, { globalAlpha: 0.8, fillStyle: this.paper });
    pen.fillRect(left, area[1] + 1, width, (lines.length + 0.3) * em);
    pen.globalAlpha = 1;
    lines.forEach(([sample, words], place) => {
      const y = area[1] + (place + 0.7) * em;
      if (sample === "star") this.star([left + 0.9 * em, y]);
      else if (sample)
        this.line(
          [
            [left + 0.3 * em, y],
            [left + 1.5 * em, y],
          ],
          ...sample,
        );
      this.text(words, [left + 1.75 * em, y], "left");
    });
  }

  stroke(colour, width, dash = []) {
    Object.assign(this.pen, { strokeStyle: colour ?? this.ink, lineWidth: width * this.em });
    this.pen.setLineDash(dash.map((length) => length * this.em));
    this.pen.stroke();
  }

  trace(pixels) {
    pixels.forEach((pixel, place) => (place ? this.pen.lineTo(...pixel) : this.pen.moveTo(...pixel)));
  }

  line(pixels, ...look) {
    this.pen.beginPath();
    this.trace(pixels);
    this.stroke(...look);
  }

  fill(colour) {
    this.pen.fillStyle = colour ?? this.ink;
    this.pen.fill();
    this.stroke(this.paper, 0.06);
  }

  dot(pixel, colour, radius = 0.32) {
    this.pen.beginPath();
    this.pen.arc(...pixel, radius * this.em, 0, 2 * Math.PI);
    this.fill(colour);
  }

  star([x, y]) {
    this.pen.beginPath();
    for (let corner = 0; corner <= 10; corner++) {
      const [angle, radius] = [(corner * Math.PI) / 5, (corner % 2 ? 0.33 : 0.75) * this.em];
      this.pen.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
    }
    this.pen.fillStyle = this.replay.colours.best;
    this.pen.fill();
    this.stroke("#1d2733", 0.06);
  }
}
