// The marks of course/scene.py, with its fields and units, and how a Path and Dots become SVG.
// Only here: a mark without a colour takes the ink's, either may have an `edge` of another colour,
// a Path may be dotted or have an opacity, and Dots may be hollow. A `still` mark over moving ones gets a layer
// of its own, so that the browser paints it once.
export const path = (places, colour, look) => ({ is: "Path", ...places, colour, width: 3, ...look });
export const dots = (places, colour, look) => ({ is: "Dots", ...places, colour, size: 14, ...look });
export const label = (x, y, text, look) => ({ is: "Label", x, y, text, size: 16, anchor: "middle", lift: 0, ...look });
// From [x, y] pairs to the places of a mark.
export const through = (points) => ({ x: points.map(([x]) => x), y: points.map(([, y]) => y) });

export const short = (pixels) => Math.round(pixels * 10) / 10;

const polygon = (count, radius, inner = radius, turn = 0) =>
  Array.from({ length: count }, (_, corner) => {
    const [angle, length] = [(2 * Math.PI * (corner + turn)) / count, corner % 2 ? inner : radius];
    return [length * Math.sin(angle), -length * Math.cos(angle)];
  });
const CORNERS = {
  square: polygon(4, 1.27, 1.27, 0.5),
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
  const moves = corners.slice(1).map(([x, y], last) => `${short(x - corners[last][0])} ${short(y - corners[last][1])}`);
  return `m${moves.join(" ")}z`;
}

// Each gives the attributes of one <path>, however many points it has. `frame` holds the scales x and y.
export const SHAPES = {
  Path({ x, y, colour, width, dashed, dotted, fill, edge, opacity, upto }, frame, { em, ink }) {
    const [unit, close] = [em / 16, fill ? "z" : ""];
    let [outline, pen] = ["", "M"];
    for (let point = 0; point < (upto ?? x.length); point++) {
      const isGap = Number.isNaN(x[point]);
      if (!isGap) outline += `${pen}${short(frame.x(x[point]))} ${short(frame.y(y[point]))}`;
      pen = !isGap ? "L" : outline ? `${close}M` : "M";
    }
    const dashes = dashed ? [7, 5] : dotted ? [2.5, 3.5] : [];
    return {
      d: outline && outline + close,
      fill: fill ? (colour ?? ink) : "none",
      "fill-opacity": fill,
      "fill-rule": "evenodd",
      stroke: width && (edge ?? colour ?? ink),
      "stroke-width": short(width * unit),
      "stroke-opacity": opacity,
      "stroke-dasharray": dashes.map((length) => short(length * unit)).join(" "),
    };
  },

  Dots({ x, y, colour, size, symbol, edge, hollow }, frame, { em, ink, paper }) {
    const [unit, own] = [em / 16, colour ?? ink];
    const shape = outlineOf(symbol, Math.min((size * unit) / 2, symbol === "node" ? frame.width / 11 : Infinity));
    const paints = {
      hollow: [paper, own, 1.4],
      ring: ["none", own, 2],
      cross: ["none", own, 4],
      node: [paper, own, 3],
      star: [own, ink, 1],
    };
    const [fill, stroke, width] = paints[hollow ? "hollow" : symbol] ?? [own, edge, 1];
    const d = x.map((across, point) => `M${short(frame.x(across))} ${short(frame.y(y[point]))}${shape}`).join("");
    return { d, fill, stroke, "stroke-width": short(width * unit) };
  },
};
