// Adds, drags and removes the points of a chart. Edits are written as the page's address writes them.
const ERASER = 2;
const NEAR = 0.6; // ems

export class Editor {
  brush = 1;
  isAhead = false; // of Python, which has yet to answer the last edit

  // `host` has redraw(), edited(edits) and refuse(why).
  constructor(chart, host) {
    Object.assign(this, { chart, host });
    const { node } = chart;
    node.onpointerdown = (event) => this.press(event);
    node.onpointermove = (event) => {
      if (!this.drag) return;
      this.drag.place = chart.locate(event).place;
      host.redraw();
    };
    node.onpointerup = (event) => this.release(event);
    node.oncontextmenu = (event) => event.preventDefault();
  }

  // Whether this run answers an edit that a quicker hand has already added to.
  hasOutrun = ({ edits }) => this.isAhead && edits && this.edits.join("~").startsWith(`${edits}~`);

  load(replay) {
    const edits = replay.edits ? replay.edits.split("~") : [];
    Object.assign(this, { replay, edits, points: replay.points, isAhead: false });
  }

  shownPoints() {
    const { points, drag } = this;
    return drag ? points.map((point, index) => (index === drag.index ? [...drag.place, point[2]] : point)) : points;
  }

  press(event) {
    const { place, inside, distanceTo } = this.chart.locate(event);
    if (!inside) return;
    const distances = this.points.map(distanceTo);
    const index = distances.indexOf(Math.min(...distances));
    const point = distances[index] < NEAR && this.points[index];
    if (event.button || event.shiftKey || this.brush === ERASER) {
      const isLastOfItsClass = this.points.filter((each) => each[2] === point[2]).length === 1;
      if (isLastOfItsClass) this.host.refuse(this.replay.words.last_point);
      else if (point) this.edit(index);
    } else if (point) {
      this.drag = { index, place: point.slice(0, 2) };
      this.chart.node.setPointerCapture(event.pointerId);
    } else this.edit([...place, this.brush]);
  }

  release(event) {
    const [{ place, distanceTo }, point] = [this.chart.locate(event), this.points[this.drag?.index]];
    if (point && distanceTo(point) > NEAR) this.edit(this.drag.index, [...place, point[2]]);
    this.drag = null;
    this.host.redraw();
  }

  // A number removes that point, and a point is added.
  edit(...steps) {
    const { maxEdits, words } = this.replay;
    if (this.edits.length + steps.length > maxEdits) return this.host.refuse(words.no_more_edits);
    for (const step of steps) {
      this.points = Array.isArray(step) ? [...this.points, step] : this.points.filter((_, index) => index !== step);
      this.edits.push([step].flat().join("_"));
    }
    this.isAhead = true;
    this.host.edited(this.edits.join("~"));
    this.host.redraw();
  }
}
