// What the player shows, drawn afresh at 16:9 for a slide: the enlarged panel, or the three charts.
const FILM_SECONDS = 0.08;

class Slide {
  constructor(player, pen) {
    const { replay, view, views } = player;
    const { WIDTH, HEIGHT } = Slides;
    const top = replay.runs.length > 1 ? 58 : 36;
    const [height, half] = [HEIGHT - top - 6, (HEIGHT - top - 6) / 2];
    const boxes = view.panel
      ? { [view.panel]: [16, top, WIDTH - 32, height] }
      : {
          data: [10, top, 440, height],
          loss: [455, top, 335, half],
          landscape: [455, top + half, 335, half],
        };
    const look = {
      pen,
      em: Slides.TYPE / 0.8,
      ink: Slides.INK,
      paper: "rgb(255, 255, 255)",
      font: Slides.FONT,
    };
    this.heading = new Plot();
    this.heading.measure({ ...look, width: WIDTH, height: top });
    this.panels = Object.entries(boxes).map(([name, [left, top, width, height]]) => {
      const { constructor: View, turn, tilt } = views[name];
      const panel = Object.assign(new View(), { turn, tilt });
      panel.load(replay);
      panel.measure({ ...look, width, height });
      return [panel, left, top];
    });
    Object.assign(this, { pen, replay, showsPoints: "data" in boxes });
  }

  draw(state) {
    const { pen, replay } = this;
    pen.fillStyle = "white";
    pen.fillRect(0, 0, Slides.WIDTH, Slides.HEIGHT);
    const classes = replay.classes.map((name, label) => ["■●"[label], replay.colours.classes[label], name]);
    this.heading.text(
      `${state.lead.run.name} · ${replay.words.step} ${state.step}`,
      [Slides.WIDTH - 24, 20],
      "right",
    );
    if (this.showsPoints) this.key(classes, 20);
    if (replay.runs.length > 1)
      this.key(
        replay.runs.map(({ colour, name }) => ["━", colour, name]),
        44,
      );
    for (const [panel, left, top] of this.panels) {
      pen.save();
      pen.translate(left, top);
      panel.draw(state);
      pen.restore();
    }
  }

  key(entries, y) {
    let x = 50;
    for (const [sign, colour, name] of entries) {
      Object.assign(this.pen, { textAlign: "left", fillStyle: colour ?? Slides.INK });
      this.pen.fillText(sign, x, y);
      this.heading.text(name, [x + 18, y], "left");
      x += this.pen.measureText(name).width + 36;
    }
  }
}

function saveSlide(player, format, progress) {
  const { replay, view, leader, transport } = player;
  const name = [replay.name, view.panel].filter(Boolean).join("-");
  if (format !== "gif") {
    const pen = new SvgPen(Slides.WIDTH, Slides.HEIGHT);
    new Slide(player, pen).draw({
      ...moment(replay, transport.position, leader),
      view,
      withholds: player.withholds,
    });
    return Slides.savePicture(String(pen), format, name);
  }
  const canvas = element("canvas", { width: 1280, height: 720 });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.scale(canvas.width / Slides.WIDTH, canvas.width / Slides.WIDTH);
  const [slide, positions] = [new Slide(player, pen), transport.film(FILM_SECONDS)];
  const frame = (index) => {
    slide.draw({ ...moment(replay, positions[index], leader), view });
    return canvas;
  };
  return Slides.saveAnimation(positions.length, frame, name, { seconds: () => FILM_SECONDS, progress });
}
