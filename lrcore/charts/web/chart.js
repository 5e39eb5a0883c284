// A figure on the screen, in an element whose size the page's style decides.
import { Picture } from "./picture.js";
import { clamp } from "./scales.js";

export class Chart {
  shown = [];

  constructor(node) {
    this.node = node;
    node.innerHTML = '<svg fill="currentColor" stroke-linejoin="round"></svg>';
    this.svg = node.firstChild;
  }

  // Measure every chart before drawing any, or the browser lays the page out again for each.
  measure() {
    const { fontSize, fontFamily: font } = getComputedStyle(this.node);
    const paper = getComputedStyle(this.node.closest(".player")).backgroundColor;
    const { clientWidth: width, clientHeight: height } = this.node;
    return { width, height, em: parseFloat(fontSize), ink: "currentColor", paper, font };
  }

  // Only the parts that have changed are drawn again.
  show(figure, look) {
    const { parts = [], frames = [] } = figure ? new Picture(look).figure(figure) : {};
    const changed = [...parts.keys()].filter((place) => parts[place] !== this.shown[place]);
    const [old, parser] = [[...this.svg.children], this.svg.cloneNode()];
    Object.assign(this, { frames, em: look.em });
    if (!changed.length && parts.length === old.length) return;
    parser.innerHTML = changed.map((place) => parts[place]).join("");
    for (const place of changed) {
      if (old[place]) old[place].replaceWith(parser.firstChild);
      else this.svg.append(parser.firstChild);
    }
    for (const surplus of old.slice(parts.length)) surplus.remove();
    this.shown = parts;
  }

  // Where a pointer is in a panel: `place` in the units of its axes, and `distanceTo` another place, in ems.
  locate({ clientX, clientY }, panel = 0) {
    const [corner, { left, top, width, height, x, y }] = [this.node.getBoundingClientRect(), this.frames[panel]];
    const [across, down] = [clientX - corner.left, clientY - corner.top];
    // A place is kept within the axes, and has no more digits than a pixel needs.
    const valueAt = (scale, pixel, start, length) => {
      const within = clamp(pixel, start + 0.01 * length, start + 0.99 * length);
      const step = Math.abs(scale.invert(within + 1) - scale.invert(within));
      return Number(scale.invert(within).toFixed(clamp(Math.ceil(-Math.log10(step)), 0, 100)));
    };
    return {
      place: [valueAt(x, across, left, width), valueAt(y, down, top, height)],
      inside: across >= left && across <= left + width && down >= top && down <= top + height,
      distanceTo: (place) => Math.hypot(x(place[0]) - across, y(place[1]) - down) / this.em,
    };
  }
}
