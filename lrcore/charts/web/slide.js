// A slide: a title, the settings that were used, figures, a legend that they share, and a sentence.
import { Picture, wrap } from "./picture.js";
import { SLIDE } from "./save.js";

// Each of `figures` is [draw, [left, top, width, height]], in shares of the room. `draw(look)` gives the figure.
export function slideSvg({ title, settings, figures, legend = [], caption, say }) {
  const picture = new Picture(say ? { ...SLIDE, say } : SLIDE);
  const { width, height, em, paper } = SLIDE;
  const [left, room] = [em, width - 2 * em];
  picture.parts.push(`<rect width="${width}" height="${height}" fill="${paper}"/>`);
  picture.text(title, width / 2, 1.2 * em, { size: 1.2, bold: true, most: room });
  let [top, bottom] = [2.1 * em, height - 0.3 * em];

  const entries = settings.map((text) => ({ text, width: picture.measure(picture.say(`${text} · `), 0.8) }));
  for (const row of wrap(entries, room)) {
    picture.text(row.map(({ text }) => text).join(" · "), width / 2, top + 0.5 * em, { size: 0.8, most: room });
    top += 1.1 * em;
  }
  if (caption) {
    bottom -= 1.6 * em;
    picture.text(caption, width / 2, bottom + 0.8 * em, { most: room });
  }
  const rows = picture.legendRows(legend, room);
  bottom -= rows.length * 1.4 * em;
  picture.legend(rows, { left, top: bottom, width: room });

  top += 0.3 * em;
  for (const [draw, [x, y, across, down]] of figures) {
    const tall = bottom - top;
    const area = { left: left + x * room, top: top + y * tall, width: across * room, height: down * tall };
    picture.figure(draw({ ...SLIDE, ...area }), area);
  }
  return String(picture);
}
