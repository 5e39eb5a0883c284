// A field is a square grid of numbers, row by row from the top. It is drawn as bands, or as its zero line.
const BLENDS = 8;

const channels = (colour) => [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));

// Colours as [red, green, blue, opacity], one for each band, to pixels with the blends between them.
function paletteOf(colours) {
  const shades = Array.from({ length: (colours.length - 1) * BLENDS + 1 }, (_, shade) => {
    const [below, over] = [Math.floor, Math.ceil].map((round) => colours[round(shade / BLENDS)]);
    return below.map((channel, index) => mix(channel, over[index], (shade / BLENDS) % 1));
  });
  return new Uint32Array(new Uint8ClampedArray(shades.flat()).buffer);
}

// `levels` count bands from 0. Where one band meets the next, the pixel is shared, so edges stay smooth.
function paintBands(canvas, levels, palette) {
  const side = Math.sqrt(levels.length);
  if (canvas.width !== side) canvas.width = canvas.height = side;
  const image = new ImageData(side, side);
  const pixels = new Uint32Array(image.data.buffer);
  const last = (palette.length - 1) / BLENDS;
  for (let cell = 0; cell < levels.length; cell++) {
    const level = levels[cell];
    const beside = levels[cell % side ? cell - 1 : cell + 1];
    const above = levels[cell >= side ? cell - side : cell + side];
    const edge = level < 1 ? 1 : level > last ? last : (level + 0.5) | 0;
    const past = (level - edge) / (Math.abs(level - beside) + Math.abs(level - above) + 1e-9);
    const share = past < -0.5 ? 0 : past > 0.5 ? 1 : past + 0.5;
    pixels[cell] = palette[((edge - 1 + share) * BLENDS) | 0];
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

// Marching squares. Returns lines of [across, down], each from 0 to 1, joined so that they can be dashed.
function zeroLines(field) {
  const side = Math.sqrt(field.length);
  const neighbours = new Map();
  const join = (from, to) => neighbours.set(from, [...(neighbours.get(from) ?? []), to]);
  // An edge of the grid is named 2 × cell if it leads right from that cell, and 2 × cell + 1 if down.
  const ends = (edge) => [field[edge >> 1], field[(edge >> 1) + (edge & 1 ? side : 1)]];
  for (let row = 0; row < side - 1; row++) {
    for (let cell = row * side; cell < (row + 1) * side - 1; cell++) {
      const sign = field[cell] > 0;
      if (
        sign === field[cell + 1] > 0 &&
        sign === field[cell + side] > 0 &&
        sign === field[cell + side + 1] > 0
      )
        continue;
      const crossed = [2 * cell, 2 * cell + 3, 2 * (cell + side), 2 * cell + 1].filter((edge) => {
        const [from, to] = ends(edge);
        return from > 0 !== to > 0;
      });
      crossed.forEach((edge, place) => join(edge, crossed[place ^ 1]));
    }
  }

  function crossing(edge) {
    const [from, to] = ends(edge);
    const [cell, along] = [edge >> 1, from / (from - to)];
    const place = [(cell % side) + (edge & 1 ? 0 : along), Math.floor(cell / side) + (edge & 1 ? along : 0)];
    return place.map((value) => value / (side - 1));
  }

  // Open lines are followed from an end; what is left are loops.
  const lines = [];
  for (const start of [...neighbours.keys()].sort(
    (a, b) => neighbours.get(a).length - neighbours.get(b).length,
  )) {
    const line = [];
    const isLoop = neighbours.get(start)?.length === 2;
    for (let edge = start; neighbours.has(edge);) {
      const next = neighbours.get(edge);
      neighbours.delete(edge);
      line.push(crossing(edge));
      edge = next.find((each) => neighbours.has(each));
    }
    if (line.length) lines.push(isLoop ? [...line, line[0]] : line);
  }
  return lines;
}
