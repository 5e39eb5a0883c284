// The points, the probability in ten bands, and the boundary. Points can be added, dragged and removed.
const ERASER = 2;
const DASHED = [0.5, 0.3];

class PointsView extends Plot {
  brush = 1;
  bands = element("canvas");
  levels = new Float64Array(this.side ** 2);
  field = new Float64Array(this.side ** 2);

  // `onEdit` gets the edits as the page's address spells them; without it the points are fixed.
  constructor(canvas, redraw, onEdit, onRefusal) {
    super(canvas);
    Object.assign(this, { onEdit, onRefusal });
    if (!onEdit) return;
    const handle = (act) => (event) => {
      act(this.locate(event), event);
      redraw();
    };
    canvas.onpointerdown = handle((spot, event) => this.press(spot, event));
    canvas.onpointermove = (event) => this.drag && handle(({ place }) => (this.drag.place = place))(event);
    canvas.onpointerup = handle((spot) => this.release(spot));
    canvas.oncontextmenu = (event) => event.preventDefault();
  }

  load(replay) {
    this.replay = replay;
    this.points = [...replay.points];
    this.edits = replay.edits ? replay.edits.split("~") : [];
    const [negative, positive] = replay.colours.classes.map(channels);
    const tint = (band) => [...(band < 5 ? negative : positive), 22 * Math.abs(band - 4.5)];
    this.palette = paletteOf(Array.from({ length: 10 }, (_, band) => tint(band)));
  }

  measure(sheet) {
    super.measure(sheet);
    const { box, optimum } = this.replay;
    // Circles stay round, unless the two features are on different scales.
    const shape = (box[2] - box[0]) / (box[3] - box[1]);
    this.box = this.widened(box, shape, shape > 1 / 3 && shape < 3 ? 1.5 : 1);
    this.optimumLines = optimum && zeroLines(this.scores(optimum.weights));
    this.stamps = [0, 1].map((label) => [true, false].map((solid) => this.stamp(label, solid)));
  }

  // Copying a point is faster than drawing it.
  stamp(label, solid) {
    const side = Math.ceil(0.7 * this.em * devicePixelRatio) + 2;
    const stamp = element("canvas", { width: side, height: side });
    const pen = stamp.getContext("2d");
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, side / 2, side / 2);
    this.symbol(pen, [0, 0], label, solid);
    return stamp;
  }

  // Squares and circles, so that the classes differ in more than colour.
  symbol(pen, [x, y], label, solid) {
    const radius = (this.points.length > 300 ? 0.2 : 0.26) * this.em;
    const colour = this.replay.colours.classes[label];
    pen.beginPath();
    if (label) pen.arc(x, y, radius, 0, 2 * Math.PI);
    else pen.rect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
    pen.lineWidth = radius / (solid ? 4 : 2.5);
    Object.assign(pen, { fillStyle: solid ? colour : this.paper, strokeStyle: solid ? this.paper : colour });
    pen.setLineDash([]);
    pen.fill();
    pen.stroke();
  }

  // z over the whole picture. Along a row it is a polynomial in x₁ alone.
  scores(weights) {
    const { box, side } = this;
    const { powers, mean, spread } = this.replay;
    const degree = powers.at(-1)[1];
    for (let row = 0; row < side; row++) {
      const y = mix(box[3], box[1], row / (side - 1));
      const factors = new Float64Array(degree + 1);
      factors[0] = weights[0];
      powers.forEach(([i, j], term) => {
        factors[i] += (weights[term + 1] * y ** j) / spread[term];
        factors[0] -= (weights[term + 1] * mean[term]) / spread[term];
      });
      for (let column = 0; column < side; column++) {
        const x = mix(box[0], box[2], column / (side - 1));
        let z = 0;
        for (let power = degree; power >= 0; power--) z = z * x + factors[power];
        this.field[row * side + column] = z;
      }
    }
    return this.field;
  }

  draw({ racers, lead, view, withholds }) {
    const { axes, test, words } = this.replay;
    const optimum = !withholds && this.replay.optimum;
    this.axes(this.box, axes, () => {
      const { field, levels } = this;
      this.scores(lead.weights);
      for (let cell = 0; cell < field.length; cell++) levels[cell] = 10 / (1 + Math.exp(-field[cell]));
      paintBands(this.bands, levels, this.palette);
      this.pen.drawImage(this.bands, ...this.area);
      const leadLines = zeroLines(field);

      if (view.test_points) test.forEach((point) => this.mark(point, 1));
      this.points.forEach((point, index) => {
        this.mark(index === this.drag?.index ? [...this.drag.place, point[2]] : point, 0);
      });
      if (optimum) this.boundary(this.optimumLines, null, 0.09, DASHED);
      for (const { weights, run } of racers.filter((racer) => racer !== lead)) {
        this.boundary(zeroLines(this.scores(weights)), run.colour, 0.11);
      }
      this.boundary(leadLines, lead.run.colour, 0.19);

      const [train, unseen] = lead.run.accuracy[lead.frame].map((share) => `${(100 * share).toFixed(1)}%`);
      const lines = [[[lead.run.colour, 0.19], `${words.accuracy} ${train} · ${words.test} ${unseen}`]];
      if (optimum) lines.push([[null, 0.09, DASHED], optimum.solver]);
      this.legend(lines, "left");
    });
  }

  mark([x, y, label], hollow) {
    if (!this.canvas) return this.symbol(this.pen, this.at(x, y), label, !hollow);
    const stamp = this.stamps[label][hollow];
    const side = stamp.width / devicePixelRatio;
    const corner = this.at(x, y).map(
      (value) => Math.round((value - side / 2) * devicePixelRatio) / devicePixelRatio,
    );
    this.pen.drawImage(stamp, ...corner, side, side);
  }

  boundary(lines, ...look) {
    const [left, top, width, height] = this.area;
    this.pen.beginPath();
    for (const line of lines)
      this.trace(line.map(([across, down]) => [left + across * width, top + down * height]));
    this.stroke(...look);
  }

  distance([x, y], pixel) {
    const [across, down] = this.at(x, y);
    return Math.hypot(across - pixel[0], down - pixel[1]) / this.em;
  }

  press({ pixel, place, inside }, event) {
    if (!inside) return;
    const distances = this.points.map((point) => this.distance(point, pixel));
    const index = distances.indexOf(Math.min(...distances));
    const point = distances[index] < 0.55 && this.points[index];
    if (event.button || event.shiftKey || this.brush === ERASER) {
      const isLastOfItsClass = this.points.filter((each) => each[2] === point[2]).length === 1;
      if (isLastOfItsClass) this.onRefusal(this.replay.words.last_point);
      else if (point) this.edit(index);
    } else if (point) {
      this.drag = { index, place: point.slice(0, 2) };
      this.canvas.setPointerCapture(event.pointerId);
    } else this.edit([...place, this.brush]);
  }

  release({ pixel, place }) {
    const point = this.points[this.drag?.index];
    if (point && this.distance(point, pixel) > 0.55) this.edit(this.drag.index, [...place, point[2]]);
    this.drag = null;
  }

  // A number removes that point, and a point is added.
  edit(...steps) {
    if (this.edits.length + steps.length > this.replay.maxEdits)
      return this.onRefusal(this.replay.words.no_more_edits);
    for (const step of steps) {
      if (Array.isArray(step)) this.points.push(step);
      else this.points.splice(step, 1);
      this.edits.push([step].flat().join("_"));
    }
    this.onEdit(this.edits.join("~"));
  }
}
