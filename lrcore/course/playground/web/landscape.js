// The path over the objective: as contours, where a click chooses the start, or as a surface that turns.
const CONTOURS = 12;
const TILES = 24;

class LandscapeView extends Plot {
  bands = element("canvas");
  surface = element("canvas");
  turn = -0.6;
  tilt = 0.5;

  constructor(canvas, redraw, onStart) {
    super(canvas);
    if (!canvas) return;
    canvas.onpointerdown = (event) => {
      this.held = event;
      if (this.isSurface) return canvas.setPointerCapture(event.pointerId);
      const { place, inside } = this.locate(event);
      if (inside) onStart?.(place.map((value) => clamp(value, -1e6, 1e6)));
    };
    canvas.onpointermove = (event) => {
      if (!this.isSurface || !canvas.hasPointerCapture(event.pointerId)) return;
      this.turn += (event.clientX - this.held.clientX) / 80;
      this.tilt = clamp(this.tilt + (event.clientY - this.held.clientY) / 150, 0.1, 1.3);
      this.held = event;
      this.isPainted = false;
      redraw();
    };
  }

  load(replay) {
    this.replay = replay;
    const shares = Array.from({ length: 101 }, (_, place) => place / 100);
    const heights = shares.flatMap((across) => shares.map((up) => this.objectiveAt(across, up)));
    this.lowest = Math.min(...heights);
    this.range = Math.max(...heights) - this.lowest || 1;
  }

  measure(sheet) {
    super.measure(sheet);
    const { side } = this;
    const { box, spare } = this.replay.landscape;
    this.box = this.widened(box, 1, spare);
    const [left, bottom, right, top] = this.widened([0, 0, 1, 1], 1, spare);
    const levels = new Float64Array(side * side).map((_, cell) => {
      const [across, down] = [cell % side, Math.floor(cell / side)].map((place) => place / (side - 1));
      return CONTOURS * Math.sqrt(this.heightAt(mix(left, right, across), mix(top, bottom, down)));
    });
    // Every other band is a little stronger, which draws the contours without lines.
    const tint = (band) => [...channels(this.replay.colours.loss), 8 + 11 * band + (band % 2) * 20];
    paintBands(this.bands, levels, paletteOf(Array.from({ length: CONTOURS + 4 }, (_, band) => tint(band))));
    this.isPainted = false;
  }

  // A place is given as shares of the landscape's box.
  objectiveAt(...place) {
    const { heights, spare } = this.replay.landscape;
    const last = heights.length - 1;
    const [across, up] = place.map((share) => clamp(0.5 + (share - 0.5) / spare, 0, 1 - 1e-9) * last);
    const along = (row) => mix(row[Math.floor(across)], row[Math.floor(across) + 1], across % 1);
    return mix(along(heights[Math.floor(up)]), along(heights[Math.floor(up) + 1]), up % 1);
  }

  // From 0 at the lowest place in the box to 1 at the highest.
  heightAt(across, up) {
    return Math.max(0, this.objectiveAt(across, up) - this.lowest) / this.range;
  }

  draw(state) {
    const { plane, names, terms, optimum } = this.replay;
    const titles = plane.map((index) =>
      terms.length > 2 ? `${names[index]} (${terms[index - 1]})` : names[index],
    );
    this.isSurface = state.view.surface;
    this.canvas?.classList.toggle("turns", this.isSurface);
    if (this.isSurface) return this.drawSurface(state, titles);
    this.axes(this.box, titles, () => {
      this.pen.drawImage(this.bands, ...this.area);
      this.paths(state, this.at);
      if (optimum) this.legend([["star", optimum.solver]]);
    });
  }

  paths({ racers, lead }, at) {
    const { plane, optimum } = this.replay;
    const pixel = (weights) => at(weights[plane[0]], weights[plane[1]]);
    if (optimum) this.star(pixel(optimum.weights));
    for (const { run, frame, weights } of [...racers.filter((racer) => racer !== lead), lead]) {
      const path = [...run.weights.slice(0, frame + 1), weights].map(pixel);
      this.line(path, run.colour, 0.1);
      if (run === lead.run) path.slice(0, 12).forEach((step) => this.dot(step, run.colour, 0.17));
      this.dot(path.at(-1), run.colour, 0.28);
    }
  }

  project(across, up, height = this.heightAt(across, up)) {
    const [x, y] = [across - 0.5, up - 0.5];
    const side = x * Math.cos(this.turn) - y * Math.sin(this.turn);
    const depth = x * Math.sin(this.turn) + y * Math.cos(this.turn);
    const rise = depth * Math.sin(this.tilt) + 0.75 * (height - 0.45) * Math.cos(this.tilt);
    return [this.width * (0.5 + 0.68 * side), this.height * (0.5 - 0.68 * rise), depth];
  }

  drawSurface(state, titles) {
    this.clear();
    if (this.isPainted) this.pen.drawImage(this.surface, 0, 0, this.width, this.height);
    else this.paintSurface(titles);
    const [left, bottom, right, top] = this.replay.landscape.box;
    const share = (value, low, high) => clamp((value - low) / (high - low), 0, 1);
    this.paths(state, (x, y) => this.project(share(x, left, right), share(y, bottom, top)).slice(0, 2));
  }

  // Far tiles first. The picture is kept until it is turned.
  paintSurface(titles) {
    const [paper, loss] = [this.paper.match(/[\d.]+/g).map(Number), channels(this.replay.colours.loss)];
    const shade = (depth) =>
      `rgb(${loss.map((channel, index) => Math.round(mix(paper[index], channel, depth)))})`;
    const floor = (across, up) => this.project(across, up, 0).slice(0, 2);
    const square = [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
      [0, 0],
    ];
    this.line(
      square.map((corner) => floor(...corner)),
      this.replay.colours.grey,
      0.07,
    );
    const tiles = Array.from({ length: TILES ** 2 }, (_, tile) => {
      const corners = square.map(([x, y]) => [
        ((tile % TILES) + x) / TILES,
        (Math.floor(tile / TILES) + y) / TILES,
      ]);
      return {
        level: Math.sqrt(this.heightAt(...corners[0])),
        corners: corners.map((corner) => this.project(...corner)),
      };
    });
    for (const { level, corners } of tiles.sort((a, b) => b.corners[0][2] - a.corners[0][2])) {
      this.pen.beginPath();
      this.trace(corners.map((corner) => corner.slice(0, 2)));
      this.pen.fillStyle = shade(0.15 + 0.7 * level);
      this.pen.fill();
      this.stroke(shade(0.75), 0.04);
    }
    this.text(titles[0], floor(0.5, Math.cos(this.turn) > 0 ? -0.14 : 1.14));
    this.text(titles[1], floor(Math.sin(this.turn) > 0 ? -0.14 : 1.14, 0.5));
    if (!this.canvas) return;
    Object.assign(this.surface, { width: this.canvas.width, height: this.canvas.height });
    this.surface.getContext("2d").drawImage(this.canvas, 0, 0);
    this.isPainted = true;
  }
}
