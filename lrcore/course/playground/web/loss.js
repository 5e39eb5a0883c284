// Training and test loss against the step. What is still to come is drawn faintly.
const DOTTED = [0.15, 0.2];

class LossView extends Plot {
  load(replay) {
    this.replay = replay;
  }

  draw({ racers, lead, view, withholds }) {
    const { frames, optimum, words } = this.replay;
    // While the ending is held back, the axis grows with the run, for its length would give the ending away.
    const now = Math.max(
      ...racers.map(({ frame, share }) => mix(frames[frame], frames[frame + 1] ?? frames[frame], share)),
    );
    const end = withholds ? Math.max(10, 1.25 * now) : Math.max(frames.at(-1), 1);
    const curve = (losses) => losses.map((loss, frame) => this.at(frames[frame], loss));

    const soFar = ({ frame, share, run }, losses, ...look) => {
      const pixels = curve(losses);
      const tip = pixels[frame].map((value, axis) =>
        mix(value, (pixels[frame + 1] ?? pixels[frame])[axis], share),
      );
      this.pen.globalAlpha = 0.15;
      if (!withholds) this.line(pixels.slice(frame), run.colour, 0.06);
      this.pen.globalAlpha = 1;
      this.line([...pixels.slice(0, frame + 1), tip], run.colour, ...look);
      return tip;
    };

    const content = () => {
      const lines = [
        [[lead.run.colour, 0.14], `${words.train} ${figure(lead.run.train[lead.frame])}`],
        [[lead.run.colour, 0.12, DOTTED], `${words.test} ${figure(lead.run.test[lead.frame])}`],
      ];
      if (optimum) {
        const look = [this.replay.colours.grey, 0.08, DASHED];
        this.line([this.at(0, optimum.loss), this.at(end, optimum.loss)], ...look);
        lines.push([look, `${optimum.solver} ${figure(optimum.loss)}`]);
      }
      if (lead.run.objective)
        lines.push([null, `${words.objective} ${figure(lead.run.objective[lead.frame])}`]);
      soFar(lead, lead.run.test, 0.12, DOTTED);
      for (const racer of racers) {
        this.dot(soFar(racer, racer.run.train, racer === lead ? 0.14 : 0.1), racer.run.colour, 0.26);
      }
      this.legend(lines);
    };
    const seen = (run, losses) =>
      withholds ? losses.slice(0, racers.find((each) => each.run === run).frame + 2) : losses;
    const highest =
      1.08 *
      Math.max(1e-3, ...racers.flatMap(({ run }) => [...seen(run, run.train), ...seen(run, run.test)]));
    // The legend gets room of its own above curves that end high.
    const high = Math.max(seen(lead.run, lead.run.test).at(-1), ...seen(lead.run, lead.run.train).slice(-20));
    const logY = highest > 12;
    const top = Math.max(highest, logY ? (1 + high) ** 1.4 : 1.5 * high);
    this.axes([0, 0, 1.02 * end, top], [words.step], content, { logX: view.log_steps, logY, wholeX: true });
  }
}
