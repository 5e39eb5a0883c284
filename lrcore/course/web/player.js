// Shows one place in the course, { page, topic, values }, and follows the hand. It computes nothing.
//
// Its host has the scenes and the address: film(place) gives a film if it has one yet; visit(place, isSettled)
// hears of every change; go(place) opens a place; has(page) says whether it can; present() starts presenting.
const WALK = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

class Player {
  stage = 0; // of a topic: the question, then its answer. A quiz has two for each question

  constructor(root, host) {
    Object.assign(this, { root, host, scenes: new Scenes() });
    this.transport = new Transport(this.find(".transport"), (position) => this.draw(position));
    this.find(".reveal").onclick = () => this.setStage(1);
    this.find(".present").onclick = () => host.present();
    this.find(".previous").onclick = () => this.move(-1);
    this.find(".next").onclick = () => this.move(1);
    root.onclick = (event) => {
      const href = event.target.closest("a")?.getAttribute("href");
      if (href?.startsWith("/")) {
        event.preventDefault();
        host.go(placeOfLink(href));
      }
      // After the mouse, the next key is meant for the lesson and not for the control that was clicked.
      if (event.detail && !event.target.closest("select, .text") && !getSelection().toString()) root.focus({ preventScroll: true });
    };
    this.listeners = new AbortController();
    document.addEventListener("keydown", (event) => this.press(event), { signal: this.listeners.signal });
    this.sizes = new ResizeObserver(() => this.outline && this.transport.redraw());
    this.sizes.observe(this.find(".picture"));
  }

  find = (selector) => this.root.querySelector(selector);
  say = (text) => this.scenes.say(text, this.outline);
  defaults = () => Object.fromEntries(this.topic.controls.map((control) => [control.key, control.default]));

  close() {
    this.listeners.abort();
    this.sizes.disconnect();
    this.transport.close();
  }

  // Sets the HTML of a part, unless it is that already.
  fill(selector, html = "") {
    const node = this.find(selector);
    if (node.shown !== html) node.innerHTML = node.shown = html;
  }

  open(outline, presenting, { page, topic, values }) {
    const topics = outline.lessons[page] ?? {};
    if (!Object.hasOwn(topics, topic)) [topic] = Object.keys(topics);
    const isNew = page !== this.place?.page || topic !== this.place?.topic || presenting !== this.presenting;
    Object.assign(this, { outline, presenting, topic: topics[topic] ?? { controls: [] } });
    this.place = { page, topic, values: { ...this.defaults(), ...values } };
    if (isNew) Object.assign(this, { stage: 0, film: null, start: presenting ? "first" : "last" });
    const view = this.topic.questions ? "quiz" : topic ? "topic" : "overview";
    Object.assign(this.root, { className: `course shows-${view} ${presenting ? "presenting" : ""}`, lang: outline.lang });
    this.label();
    this.setControls();
    this.find(".quiz").replaceChildren(...quizPage(this.topic.questions ?? [], outline.words));
    this.find(".overview").replaceChildren(...(view === "overview" ? overviewPage(outline) : []));
    // A line that leads only to pages which the host lacks is left out.
    for (const line of this.root.querySelectorAll(".overview :is(tr, li), .link")) {
      const links = [...line.querySelectorAll("a")];
      line.hidden = links.length > 0 && !links.some((link) => this.host.has(placeOfLink(link.getAttribute("href")).page));
    }
    this.find(".caption").style.minHeight = "";
    this.showStage();
    this.refresh();
    this.transport.show();
  }

  label() {
    const { words, titles, lessons, transport, slides } = this.outline;
    const { page, topic } = this.place;
    this.find("h1").textContent = titles[page];
    const tab = ([name, { name: innerHTML }]) =>
      element("a", { href: `/${page}?topic=${name}`, innerHTML, ariaCurrent: name === topic ? "page" : null });
    const hadFocus = this.find(".topics").matches(":focus-within");
    this.find(".topics").replaceChildren(...Object.entries(lessons[page] ?? {}).map(tab));
    const current = this.find("[aria-current]");
    if (hadFocus) current?.focus();
    this.find(".topics").scrollLeft = current?.offsetLeft - this.root.clientWidth / 3;
    this.fill(".words", this.topic.words);
    this.fill(".question", this.topic.try && `<b>${words.try}</b> ${this.topic.try}`);
    this.fill(".answer", this.topic.answer && `<b>${words.answer}</b> ${this.topic.answer}`);
    this.fill(".link", this.topic.link);
    for (const name of ["reveal", "previous", "next"]) this.fill(`.${name}`, words[name]);
    this.fill(".present", this.presenting ? words.leave : words.present);
    this.fill("summary", words.source);
    this.find("pre").textContent = this.topic.source;
    this.find(".source").hidden = !this.topic.source;
    this.transport.label(transport);
    this.find(".save").replaceChildren(Slides.buttons(["png", "svg", "gif"], slides, (...how) => this.save(...how)));
  }

  setControls() {
    this.controls = this.topic.controls.map((control) => ({
      key: control.key,
      ...CONTROLS[control.kind](control, (value, isSettled) => this.set({ [control.key]: value }, isSettled)),
    }));
    this.find(".controls").replaceChildren(...this.controls.map(({ node }) => node));
  }

  set(values, isSettled = true) {
    this.place = { ...this.place, values: { ...this.place.values, ...values } };
    this.host.visit(this.place, isSettled);
    this.refresh();
  }

  // The host calls this too, when films arrive. Until then the last picture stays.
  refresh() {
    this.controls.forEach(({ key, show }) => show(this.place.values[key]));
    const film = this.topic.words === undefined ? [] : this.host.film(this.place);
    this.root.ariaBusy = !film;
    const { transport } = this;
    if (film && (film !== this.film || this.start)) {
      // A film that had ended shows its new ending, so that a slider moves the outcome.
      const start = this.start ?? (transport.position >= transport.end ? "last" : null);
      Object.assign(this, { film, start: null });
      transport.end = Math.max(film.length - 1, 0);
      if (start === "play" && transport.end) transport.play(0);
      else if (start) transport[start === "last" ? "last" : "first"]();
    }
    transport.redraw();
  }

  draw(position) {
    const scene = this.film?.[Math.min(Math.floor(position), this.film.length - 1)];
    const { panels = [], result = "", formulas = [], notes = [], details = "", step = null } = scene ?? {};
    const cells = (tag, row) => `<tr>${row.map((cell) => `<${tag}>${this.say(cell)}</${tag}>`).join("")}</tr>`;
    const blocks = (texts) => texts.map((text) => `<div>${this.say(text)}</div>`).join("");
    this.fill(".result", scene ? this.say(result) : this.outline.words.working);
    this.fill(".formulas", blocks(formulas));
    this.fill(".notes", blocks(notes));
    this.fill(".details", details.rows ? `<table>${cells("th", details.head)}${details.rows.map((row) => cells("td", row)).join("")}</table>` : this.say(details));
    this.root.classList.toggle("moves", step !== null);
    this.root.classList.toggle("drawn", panels.length > 0);
    // The caption only grows within a topic, or the picture would jump whenever a sentence wraps.
    const [caption, frame] = [this.find(".caption"), this.find(".picture")];
    if (panels.length) caption.style.minHeight = `${caption.offsetHeight}px`;
    const { fontSize, fontFamily: font, backgroundColor: paper } = getComputedStyle(this.root);
    const em = parseFloat(fontSize);
    frame.style.setProperty("--rows", Picture.rows(panels, frame.clientWidth, em).length);
    const look = { width: frame.clientWidth, height: frame.clientHeight, em, ink: "currentColor", paper, font, say: this.say };
    this.fill(".picture", panels.length && look.width ? new Picture(look).svg({ panels: panels.map(this.heldBack) }) : "");
    frame.ariaLabel = this.find(".result").textContent || this.find("[aria-current]")?.textContent;
    return step === null ? "" : `${this.outline.words.step} ${step} / ${this.film.at(-1).step}`;
  }

  // While a class is being asked, a panel that would give the answer away shows only where the controls stand.
  heldBack = (panel) =>
    panel.tells && this.presenting && this.stage === 0
      ? { ...panel, marks: panel.marks.filter((mark) => mark.symbol === "circle") }
      : panel;

  async save(format, progress) {
    const [film, name] = [this.film, `${this.place.page}-${this.place.topic}`];
    const look = { width: Slides.WIDTH, height: Slides.HEIGHT, em: Slides.TYPE, ink: Slides.INK, paper: "white", font: Slides.FONT, say: this.say };
    const svg = (frame) => new Picture(look).svg(film[frame], true);
    if (format !== "gif") return Slides.savePicture(svg(Math.min(Math.floor(this.transport.position), film.length - 1)), format, name);
    const seconds = (frame) => 1 / Transport.pace(frame);
    return Slides.saveAnimation(film.length, (frame) => Slides.canvas(svg(frame), 1280), name, { seconds, progress });
  }

  stages = () => 2 * this.topic.questions?.length || (this.topic.answer ? 2 : 1);

  setStage(stage) {
    if (this.topic.answer) {
      // An answer sets the controls to show itself, and a step back restores what the class saw before.
      if (stage) this.asked = this.place.values;
      this.start = stage ? "play" : "first";
      this.set(stage ? { ...this.defaults(), ...this.topic.revealed } : this.asked);
    }
    this.stage = stage;
    this.showStage();
  }

  showStage() {
    this.root.classList.toggle("revealed", this.stage % 2 === 1);
    this.find(".ask").hidden = !this.topic.try;
    this.root.querySelectorAll(".quiz section").forEach((question, number) => {
      question.hidden = this.presenting && number !== this.stage >> 1;
      if (!this.presenting || question.hidden) return;
      if (this.stage % 2) question.querySelector("button[data-right=true]").onclick();
      else question.replaceWith(quizPage(this.topic.questions, this.outline.words)[number]);
    });
  }

  // One step on or back. Presenting, that is first the answer and then the next topic.
  move(way) {
    const stage = this.stage + way;
    if (this.presenting && stage >= 0 && stage < this.stages()) return this.setStage(stage);
    const { order, lessons } = this.outline;
    const { page, topic } = this.place;
    const topics = Object.keys(lessons[page] ?? {});
    const [neighbour, lesson] = [topics[topics.indexOf(topic) + way], order[order.indexOf(page) + way]];
    if (neighbour) this.host.go({ page, topic: neighbour });
    else this.host.go({ page: lesson ?? "course", topic: lesson && way < 0 ? "quiz" : undefined });
  }

  press(event) {
    const [target] = event.composedPath();
    // A clicker's Page Down works wherever the focus is. The other keys belong to a control that has it.
    const isTaken =
      !event.key.startsWith("Page") && target.closest?.(event.key === " " ? "input, select, button, summary" : "input, select, textarea, [role=combobox]");
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !this.root.offsetParent) return;
    if (this.presenting && WALK[event.key]) this.move(WALK[event.key]);
    else if (this.root.matches(".moves") && Transport.KEYS[event.key]) this.transport[Transport.KEYS[event.key]]();
    else return;
    event.preventDefault();
  }
}
