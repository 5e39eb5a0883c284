// The update that led to this step, with its numbers; and with many terms, every weight as a bar.
class RuleView extends Plot {
  constructor(section) {
    super(section?.querySelector("canvas"));
    this.section = section;
  }

  load(replay) {
    const { words, shrinks, optimum, terms } = (this.replay = replay);
    this.columns = [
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
    if (!this.section) return;
    this.canvas.parentElement.hidden = terms.length <= 2;
    const row = (tag) =>
      element("tr", {}, ...this.columns.map(([text, className = ""]) => element(tag, { className }, text)));
    this.rows = [row("td"), row("td"), row("td")];
    this.section.querySelector("table").replaceChildren(row("th"), ...this.rows);
    this.written = null;
  }

  draw({ lead }) {
    if (!this.section) return this.drawAll(lead);
    if (this.written?.run !== lead.run || this.written.frame !== lead.frame) this.write(lead);
    if (this.replay.terms.length > 2) this.bars(lead, 0);
  }

  formula({ run }) {
    const { shrinks, gradient, words } = this.replay;
    return [shrinks ? words.update_l1 : words.update, run.rule, gradient];
  }

  // A row for b and for each weight of the contours.
  cells({ run, frame }) {
    const { names, shrinks, optimum, plane } = this.replay;
    const number = (value) => figure(value, shrinks ? 4 : 5);
    return [0, ...plane].map((index, place) => {
      let update = Array(shrinks ? 8 : 6).fill("");
      if (frame) {
        const [before, direction] = [run.before[frame - 1][place], run.directions[frame - 1][place]];
        const rate = run.rates[frame - 1];
        update = [number(before), "−", tickLabel(Number(rate.toPrecision(3))), "×", number(direction), "="];
        if (shrinks) update.push(number(before - rate * direction), "→");
      }
      const best = optimum ? [number(optimum.weights[index])] : [];
      return [names[index], ...update, number(run.weights[frame][index]), ...best];
    });
  }

  write(lead) {
    const parts = this.formula(lead).map((part) => part.replaceAll(" ", "\u00a0"));
    this.section.querySelector(".formula").textContent = parts.join("      ");
    this.cells(lead).forEach((cells, place) => {
      cells.forEach((text, column) => (this.rows[place].children[column].firstChild.data = text));
    });
    this.written = lead;
  }

  // On a slide the formula and the table are drawn as well.
  drawAll(lead) {
    const hasBars = this.replay.terms.length > 2;
    const line = this.height / (hasBars ? 10 : 6);
    const widths = this.columns.map(([text, kind]) => (!text ? 1 : kind === "rate" ? 2 : 4));
    const unit = (this.width - this.em) / widths.reduce((sum, width) => sum + width);
    this.text(this.formula(lead).join("\u2003\u2003"), [this.width / 2, 0.7 * line]);
    [this.columns.map(([text]) => text), ...this.cells(lead)].forEach((cells, row) => {
      let right = 0;
      cells.forEach((text, column) =>
        this.text(text, [(right += unit * widths[column]), (row + 2) * line], "right"),
      );
    });
    if (hasBars) this.bars(lead, 6 * line);
  }

  bars({ weights, run }, top) {
    const { terms, colours } = this.replay;
    const { pen, em } = this;
    const largest = Math.max(
      1e-9,
      ...[weights, run.weights.at(-1)].flatMap((each) => each.slice(1).map(Math.abs)),
    );
    const [width, reach] = [this.width / terms.length, (this.height - top - em) / 2];
    const middle = top + reach;
    const hasRoom = terms.every((term) => pen.measureText(term).width < width);
    this.clear();
    terms.forEach((term, place) => {
      const [weight, x] = [weights[place + 1], (place + 0.5) * width];
      const height = Math.max((Math.abs(weight) / largest) * (reach - 1), 1);
      pen.fillStyle = colours.classes[Number(weight > 0)];
      if (weight) pen.fillRect(x - 0.3 * width, middle, 0.6 * width, -Math.sign(weight) * height);
      else this.text("0", [x, middle]);
      // Where names would collide, the powers of x₁ mark where each degree begins.
      if (hasRoom || !term.includes("x₂")) this.text(term, [x, this.height - 0.5 * em]);
    });
  }
}
