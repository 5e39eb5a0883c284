// A scene's panels as the text of one SVG, at any size. The screen and the slides use the same picture.
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const short = (value) => Math.round(value * 10) / 10;
const RULER = document.createElement("canvas").getContext("2d");
const GRID = "#8a8f9838";

const polygon = (count, radius, inner = radius) =>
  Array.from({ length: count }, (_, corner) => {
    const [angle, reach] = [(2 * Math.PI * corner) / count, corner % 2 ? inner : radius];
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  });
const CORNERS = {
  square: [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  diamond: polygon(4, 1.25),
  triangle: polygon(3, 1.35),
  star: polygon(10, 1, 0.45),
};

// What follows a move to the symbol's centre, in a path.
function outlineOf(symbol, radius) {
  const r = short(radius);
  if (symbol === "cross") return `m${-r} ${-r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
  if (!CORNERS[symbol]) return `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  const corners = [[0, 0], ...CORNERS[symbol]].map(([x, y]) => [short(r * x), short(r * y)]);
  return `m${corners.slice(1).map(([x, y], before) => `${short(x - corners[before][0])} ${short(y - corners[before][1])}`).join(" ")}z`;
}

// The given ticks, or about `count` round ones, as [value, text].
function ticksOf({ low, high, scale, ticks }, count) {
  if (ticks) return ticks;
  const spell = (value) => {
    if (scale === "percent") return `${Math.round(100 * value)}%`;
    const rounded = Number(value.toPrecision(10));
    return (rounded && Math.abs(rounded) < 1e-3 ? rounded.toExponential() : String(rounded)).replace("-", "−");
  };
  const multiples = (from, to, gap) => {
    const first = Math.ceil(from / gap - 1e-9);
    return Array.from({ length: Math.floor(to / gap + 1e-9) - first + 1 }, (_, place) => (first + place) * gap);
  };
  let values;
  if (scale === "log") {
    const [from, to] = [Math.log10(low), Math.log10(high)];
    values = multiples(from, to, Math.ceil((to - from) / (count + 1))).map((power) => 10 ** power);
    if (to - from < 2) {
      const round = multiples(from - 1, to, 1).flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));
      values = round.filter((value) => low <= value && value <= high);
    }
  } else {
    const rough = (high - low) / Math.max(count, 2.3);
    const gaps = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(rough)));
    values = multiples(low, scale === "percent" ? Math.min(high, 1) : high, gaps.find((gap) => gap >= 0.8 * rough));
  }
  return values.map((value) => [value, spell(value)]);
}

class Picture {
  parts = [];

  // `look` holds width, height and em (the type size) in pixels; ink, paper and font; and say(text).
  constructor(look) {
    Object.assign(this, look);
  }

  // On a narrow screen the first panel stands above the others.
  static rows(panels, width, em) {
    return width < 34 * em && panels.length > 1 ? [panels.slice(0, 1), panels.slice(1)] : [panels];
  }

  // A slide carries its own background, and the scene's sentence.
  svg({ panels, result }, isSlide) {
    const { width, height, em } = this;
    let bottom = height;
    if (isSlide && result) this.text(result, width / 2, (bottom -= 1.8 * em) + 0.8 * em, { most: width - em });
    bottom -= this.legend(panels.flatMap(({ marks }) => marks.filter(({ name }) => name)), bottom);
    const rows = Picture.rows(panels, width, em);
    const heights = rows.map(([{ share }]) => Math.sqrt(share));
    let top = 0;
    rows.forEach((row, line) => {
      const up = (bottom * heights[line]) / heights.reduce((sum, each) => sum + each);
      const shares = row.reduce((sum, { share }) => sum + share, 0);
      const room = width - (row.length - 1) * 0.8 * em;
      const hasTitles = row.some(({ title }) => title);
      let left = 0;
      for (const panel of row) {
        const across = (room * panel.share) / shares;
        this.panel(panel, left, top, across, up, hasTitles);
        left += across + 0.8 * em;
      }
      top += up;
    });
    const backdrop = isSlide ? `<rect width="${width}" height="${height}" fill="${this.paper}"/>` : "";
    const type = `font-family="${escaped(this.font)}" fill="${this.ink}" stroke-linejoin="round"`;
    return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" ${type}>${backdrop}${this.parts.join("")}</svg>`;
  }

  // Lays the names out in rows that end at `bottom`, and returns their height.
  legend(marks, bottom) {
    const { em } = this;
    const rows = [];
    for (const [name, mark] of new Map(marks.map((each) => [this.say(each.name), each]))) {
      const entry = { mark, width: this.measure(name, 0.92 * em) + 2.9 * em };
      if (!rows.length || rows.at(-1).width + entry.width > this.width) rows.push({ entries: [], width: 0 });
      rows.at(-1).entries.push(entry);
      rows.at(-1).width += entry.width;
    }
    rows.forEach(({ entries, width }, row) => {
      let x = (this.width - width) / 2 + 0.4 * em;
      const y = bottom - (rows.length - row - 0.5) * 1.4 * em;
      for (const { mark, width } of entries) {
        const at = (across, up) => [x + 1.4 * em * across, y + 0.4 * em * up];
        if (mark.is === "Dots") this.Dots({ ...mark, x: [0.5], y: [0], size: clamp(mark.size, 11, 18) }, at);
        else this.Path({ ...mark, upto: null, ...(mark.fill ? { x: [0, 1, 1, 0], y: [-1, -1, 1, 1] } : { x: [0, 1], y: [0, 0] }) }, at);
        this.text(mark.name, x + 1.75 * em, y, { anchor: "start", size: 0.92 * em });
        x += width;
      }
    });
    return rows.length * 1.4 * em;
  }

  panel({ x, y, marks, title, square }, left, top, width, height, hasTitle) {
    const { em } = this;
    const small = 0.9 * em;
    const isShown = ({ ticks }) => !ticks || ticks.some(([, name]) => name);
    const [above, below] = [hasTitle ? 1.7 * em : 0.6 * em, (0.4 + 1.1 * isShown(x) + 1.3 * Boolean(x.title)) * em];
    const yTicks = ticksOf(y, (height - above - below) / em / 3.2);
    const names = Math.min(Math.max(...yTicks.map(([, name]) => this.measure(this.say(name), small))), 0.4 * width);
    const before = (y.ticks ? names : Math.max(names, 1.3 * em)) + (y.title ? 1.8 : 0.5) * em;
    const box = { left: left + before, top: top + above, width: width - before - 0.6 * em, height: height - above - below };
    if (square) {
      const side = Math.min(box.width, box.height);
      Object.assign(box, { left: box.left + (box.width - side) / 2, width: side, height: side });
    }
    const share = ({ low, high, scale }, value) =>
      scale === "log" ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
    const at = (across, up) => [box.left + box.width * share(x, across), box.top + box.height * (1 - share(y, up))];
    const [middle, foot] = [box.left + box.width / 2, box.top + box.height];

    let grid = "";
    const xTicks = ticksOf(x, box.width / em / 4);
    for (const [value, name] of xTicks) {
      const [across] = at(value, y.low);
      if (!x.ticks) grid += `M${short(across)} ${short(box.top)}V${short(foot)}`;
      this.text(name, across, foot + 0.8 * em, { size: small, most: (1.05 * box.width) / xTicks.length });
    }
    for (const [value, name] of yTicks) {
      const [, up] = at(x.low, value);
      if (!y.ticks) grid += `M${short(box.left)} ${short(up)}h${short(box.width)}`;
      this.text(name, box.left - 0.4 * em, up, { anchor: "end", size: small, most: names });
    }
    this.parts.push(`<path d="${grid}" stroke="${GRID}" fill="none"/>`);
    this.text(title, middle, top + 0.7 * em, { bold: true, most: Math.min(width, box.width + 1.2 * em) });
    this.text(x.title, middle, foot + 2 * em, { size: 0.95 * em, most: box.width + 1.2 * em });
    this.text(y.title, box.left - before + 0.65 * em, box.top + box.height / 2, { size: 0.95 * em, most: box.height + em, turned: true });

    Object.assign(this, { box, placed: [] });
    for (const kind of ["Path", "Dots", "Label"]) marks.forEach((mark) => mark.is === kind && this[kind](mark, at));
  }

  Path({ x, y, colour, width, dashed, fill, upto }, at) {
    const [unit, close] = [this.em / 16, fill ? "z" : ""];
    let [path, pen] = ["", "M"];
    for (let point = 0; point < (upto ?? x.length); point++) {
      if (Number.isNaN(x[point])) [path, pen] = [path + close, "M"];
      else [path, pen] = [path + pen + at(x[point], y[point]).map(short).join(" "), "L"];
    }
    const dash = dashed ? ` stroke-dasharray="${short(7 * unit)} ${short(5 * unit)}"` : "";
    const inside = fill ? `fill="${colour}" fill-opacity="${fill}" fill-rule="evenodd"` : 'fill="none"';
    if (path) this.parts.push(`<path d="${path + close}" ${inside} stroke="${colour}" stroke-width="${short(width * unit)}"${dash}/>`);
  }

  Dots({ x, y, colour, size, symbol }, at) {
    const unit = this.em / 16;
    const radius = Math.min((size * unit) / 2, symbol === "node" ? this.box.width / 11 : Infinity);
    const shape = outlineOf(symbol, radius);
    const path = x.map((across, point) => `M${at(across, y[point]).map(short).join(" ")}${shape}`).join("");
    const paint = {
      ring: `fill="none" stroke="${colour}" stroke-width="${2 * unit}"`,
      cross: `stroke="${colour}" stroke-width="${4 * unit}"`,
      node: `fill="${this.paper}" stroke="${colour}" stroke-width="${3 * unit}"`,
      star: `fill="${colour}" stroke="${this.ink}"`,
    };
    this.parts.push(`<path d="${path}" ${paint[symbol] ?? `fill="${colour}"`}/>`);
  }

  Label({ x, y, text, colour, size, anchor, lift, bold, room, dodge }, at) {
    const [across, up] = at(x, y);
    const pixels = (size * this.em) / 16;
    const gap = { start: 0.3, middle: 0, end: -0.3 }[anchor] * this.em;
    this.text(text, across + gap, up - lift * pixels, { size: pixels, most: room * this.box.width || Infinity, colour, anchor, bold, dodge });
  }

  measure(html, size, bold) {
    RULER.font = `${bold ? 700 : 400} 100px ${this.font}`;
    const lines = html.replace(/&#?\w+;/g, "n").split("<br>");
    return (Math.max(...lines.map((line) => RULER.measureText(line).width)) * size) / 100;
  }

  // Shrinks to the width `most`, and never leaves the picture.
  text(words, x, y, { size = this.em, most = Infinity, anchor = "middle", colour, bold, turned, dodge }) {
    const html = this.say(words).replace(/<(?!br>)[^>]*>/g, "");
    if (!html) return;
    const natural = this.measure(html, size, bold);
    const width = Math.min(natural, most, turned ? this.height : this.width);
    const lines = html.split("<br>");
    size *= width / natural;
    const [behind, half] = [width * { start: 0, middle: 0.5, end: 1 }[anchor], 0.6 * size * lines.length];
    if (!turned) x = clamp(x, behind, this.width - width + behind);
    if (dodge) y = this.clearOfOthers({ left: x - behind, right: x - behind + width, y, half });
    if (!turned) y = clamp(y, half, this.height - half);
    const style = `font-size="${short(size)}" text-anchor="${anchor}"${bold ? ' font-weight="700"' : ""}${colour ? ` fill="${colour}"` : ""}`;
    lines.forEach((line, row) => {
      const drop = (1.2 * (row - (lines.length - 1) / 2) + 0.35) * size;
      const place = turned
        ? `transform="translate(${short(x + drop)} ${short(y)}) rotate(-90)"`
        : `x="${short(x)}" y="${short(y + drop)}"`;
      this.parts.push(`<text ${place} ${style}>${line}</text>`);
    });
  }

  clearOfOthers(label) {
    const { top, height } = this.box;
    const touches = (y) => (other) =>
      other.left < label.right && label.left < other.right && Math.abs(other.y - y) < other.half + label.half;
    const tries = Array.from({ length: 40 }, (_, turn) => label.y + ((turn % 2 ? -1 : 1) * turn * label.half) / 4);
    const y = tries.find((each) => each > top && each < top + height && !this.placed.some(touches(each))) ?? label.y;
    this.placed.push({ ...label, y });
    return y;
  }
}
