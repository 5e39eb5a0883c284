// Contours of a function over a box, [left, bottom, right, top], by marching squares.
//
// The grid reaches past the box and is walled in by very low values, so every contour is a closed ring.
// Draw them in a panel with `clip`, which hides the parts that run along the wall.
const SIDE = 104;
const WALL = -1e300;

// `rowAt(y)` gives the function of x along that row. Returns a function from a level to the places of a Path.
export function contoursOf([left, bottom, right, top], rowAt) {
  const xAt = (column) => left + ((right - left) * (column - 2)) / (SIDE - 5);
  const yAt = (row) => bottom + ((top - bottom) * (row - 2)) / (SIDE - 5);
  const grid = new Float64Array(SIDE * SIDE).fill(WALL);
  for (let row = 1; row < SIDE - 1; row++) {
    const valueAt = rowAt(yAt(row));
    for (let column = 1; column < SIDE - 1; column++) grid[row * SIDE + column] = valueAt(xAt(column));
  }

  return (level) => {
    const next = crossings(grid, level);
    const [x, y] = [[], []];
    const add = (edge) => {
      const [node, isUp] = [edge >> 1, edge & 1];
      const along = (level - grid[node]) / (grid[node + (isUp ? SIDE : 1)] - grid[node]);
      const [across, up] = [xAt((node % SIDE) + (isUp ? 0 : along)), yAt(Math.floor(node / SIDE) + (isUp ? along : 0))];
      // A straight stretch along the wall needs only its ends.
      const last = x.length - 1;
      const isStraight = (x[last] === across && x[last - 1] === across) || (y[last] === up && y[last - 1] === up);
      x[isStraight ? last : last + 1] = across;
      y[isStraight ? last : last + 1] = up;
    };
    for (const start of next.keys()) {
      add(start);
      for (let edge = start; next.has(edge); ) {
        const following = next.get(edge);
        next.delete(edge);
        add(following);
        edge = following;
      }
      x.push(NaN);
      y.push(NaN);
    }
    return { x, y };
  };
}

// From each edge by which a contour enters a cell to the edge by which it leaves.
// An edge is named 2 × node if it leads right from that node of the grid, and 2 × node + 1 if up.
function crossings(grid, level) {
  const next = new Map();
  let corners = 0; // a bit for each that is above the level, anticlockwise from the cell's node
  const isHigh = (corner) => (corners >> (corner % 4)) & 1;
  for (let node = 0; node < grid.length - SIDE - 1; node++) {
    // A cell's left corners were the last one's right corners.
    const left = ((corners & 2) >> 1) | ((corners & 4) << 1);
    corners = left | (grid[node + 1] > level ? 2 : 0) | (grid[node + SIDE + 1] > level ? 4 : 0);
    if (corners === 0 || corners === 15) continue;
    const edges = [2 * node, 2 * node + 3, 2 * (node + SIDE), 2 * node + 1];
    for (let entry = 0; entry < 4; entry++) {
      if (isHigh(entry) || !isHigh(entry + 1)) continue;
      let exit = entry + 1;
      while (isHigh(exit + 1)) exit++;
      next.set(edges[entry], edges[exit % 4]);
    }
  }
  return next;
}

// The places of filled Paths: below the first level, between each two, and above the last.
export function bandsOf(contours, levels) {
  const rings = [...[WALL / 1e20, ...levels].map(contours), { x: [], y: [] }];
  return rings.slice(1).map(({ x, y }, band) => ({ x: rings[band].x.concat(x), y: rings[band].y.concat(y) }));
}
