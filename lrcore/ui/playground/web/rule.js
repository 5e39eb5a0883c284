// The update that led to this step, with its numbers; and with many terms, every weight as a bar.
class RuleView extends Plot {
  constructor(section) {
    super(section.querySelector("canvas"));
    this.formula = section.querySelector(".formula");
    this.table = section.querySelector("table");
  }

  load(replay) {
    const { words, shrinks, optimum, plane, terms } = (this.replay = replay);
    this.shown = [0, ...plane];
    this.canvas.parentElement.hidden = terms.length <= 2;
    const columns = [
      [""],
      [words.before],
      ["", "sign"],
      ["α", "rate"],
      ["", "sign"],
      ["d"],
      ["", "sign"],
      ...(shrinks ? [[words.moved], ["", "sign"]] : []),
      [shrinks ? words.shrunk : words.now, "result"],
      ...(optimum ? [[optimum.solver]] : []),
    ];
    const row = (tag) =>
      element("tr", {}, ...columns.map(([text, className = ""]) => element(tag, { className }, text)));
    this.rows = this.shown.map(() => row("td"));
    this.table.replaceChildren(row("th"), ...this.rows);
    this.written = null;
  }

  draw({ lead }) {
    if (this.written?.run !== lead.run || this.written.frame !== lead.frame) this.write(lead);
    if (this.replay.terms.length > 2) this.bars(lead);
  }

  write({ run, frame }) {
    const { names, shrinks, optimum, gradient, words } = this.replay;
    const formula = [shrinks ? words.update_l1 : words.update, run.rule, gradient];
    this.formula.textContent = formula.map((part) => part.replaceAll(" ", "\u00a0")).join("      ");
    const decimals = shrinks ? 4 : 5;
    this.shown.forEach((index, place) => {
      let update = Array(shrinks ? 8 : 6).fill("");
      if (frame) {
        const [before, rate, direction] = [
          run.before[frame - 1][place],
          run.rates[frame - 1],
          run.directions[frame - 1][place],
        ];
        update = [
          figure(before, decimals),
          "−",
          tickLabel(Number(rate.toPrecision(3))),
          "×",
          figure(direction, decimals),
          "=",
        ];
        if (shrinks) update.push(figure(before - rate * direction, decimals), "→");
      }
      const cells = [names[index], ...update, figure(run.weights[frame][index], decimals)];
      if (optimum) cells.push(figure(optimum.weights[index], decimals));
      cells.forEach((text, column) => (this.rows[place].children[column].firstChild.data = text));
    });
    this.written = { run, frame };
  }

  bars({ weights, run }) {
    const { terms, colours } = this.replay;
    const { pen, em } = this;
    const largest = Math.max(
      1e-9,
      ...[weights, run.weights.at(-1)].flatMap((each) => each.slice(1).map(Math.abs)),
    );
    const [width, middle] = [this.width / terms.length, (this.height - em) / 2];
    const hasRoom = terms.every((term) => pen.measureText(term).width < width);
    this.clear();
    terms.forEach((term, place) => {
      const [weight, x] = [weights[place + 1], (place + 0.5) * width];
      const height = Math.max((Math.abs(weight) / largest) * (middle - 1), 1);
      pen.fillStyle = colours[Number(weight > 0)];
      if (weight) pen.fillRect(x - 0.3 * width, middle, 0.6 * width, -Math.sign(weight) * height);
      else this.text("0", [x, middle]);
      // Where names would collide, the powers of x₁ mark where each degree begins.
      if (hasRoom || !term.includes("x₂")) this.text(term, [x, this.height - 0.5 * em]);
    });
  }
}
