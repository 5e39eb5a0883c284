// The transport, and the views that follow it. Nothing here waits for the server.
const KEYS = {
  " ": "toggle",
  ArrowLeft: "back",
  PageUp: "back",
  ArrowRight: "forward",
  PageDown: "forward",
  Home: "first",
  End: "last",
  "+": "faster",
  "=": "faster",
  "-": "slower",
  f: "fullscreen",
};

class Player {
  position = 0; // in frames; between two of them while playing
  leader = 0;

  // `send` reports a change of settings to the page. The downloaded player has none.
  constructor(root, send) {
    Object.assign(this, { root, send });
    const redraw = () => this.redraw();
    const startAt = ([x, y]) => this.send({ start: "click", start_x: x, start_y: y });
    this.data = new PointsView(this.find(".data canvas"), redraw, send && ((edits) => this.send({ edits })));
    this.views = [
      this.data,
      new LossView(this.find(".loss canvas")),
      new LandscapeView(this.find(".landscape canvas"), redraw, send && startAt),
      new RuleView(this.find(".rule")),
    ];
    root.classList.toggle("editable", Boolean(send));
    this.each("[data-do]", (button) => (button.onclick = () => this[button.dataset.do]()));
    this.each("[data-view]", (button) => {
      button.onclick = () => this.look({ [button.dataset.view]: !this.view[button.dataset.view] });
    });
    this.find(".scrub").oninput = ({ target }) => this.go(target.valueAsNumber);
    this.find(".speed").onchange = ({ target }) => this.look({ speed: Number(target.value) });
    this.find(".sequel").onclick = () => this.send({ sequel: true });
    this.find(".show-test").onclick = () => this.choose(this.data, { showsTest: !this.data.showsTest });
    // After a click, the space bar should play, not press that button again.
    root.onclick = (event) => event.detail && !event.target.matches("select, option") && this.focus();

    this.listeners = new AbortController();
    document.addEventListener("keydown", (event) => this.press(event), { signal: this.listeners.signal });
    this.sizes = new ResizeObserver(() => this.measure());
    this.each(".canvas", (box) => this.sizes.observe(box));
    // Rows above the player come and go without a word to it.
    this.watch = setInterval(() => this.fitWindow(), 250);
  }

  find = (selector) => this.root.querySelector(selector);
  each = (selector, act) => this.root.querySelectorAll(selector).forEach(act);
  focus = () => this.root.focus({ preventScroll: true });

  close() {
    this.listeners.abort();
    this.sizes.disconnect();
    clearInterval(this.watch);
    cancelAnimationFrame(this.request);
  }

  load({ run, view, speeds }) {
    const [replay, old] = [JSON.parse(run), this.replay];
    // The answer to an edit that a quicker hand has already added to.
    if (replay.edits && this.data.edits?.join("~").startsWith(`${replay.edits}~`)) return;
    Object.assign(this, { replay, speeds, end: replay.frames.length - 1 });
    // The page echoes this player's own choices late, so only a change in what it says counts.
    if (JSON.stringify(view) !== this.told) [this.view, this.told] = [view, JSON.stringify(view)];
    this.views.forEach((each) => each.load(replay));
    if (replay.id !== old?.id) {
      if (replay.runs.length !== old?.runs.length) this.leader = 0;
      // After an edit the question is where the boundary ends up.
      const isEdit = old && replay.edits && replay.edits !== old.edits;
      if (isEdit || matchMedia("(prefers-reduced-motion: reduce)").matches) this.last();
      else this.play(0);
      // The mouse has just chosen this run, so the next key is meant for the player.
      if (document.activeElement.matches(":is(button, [type=range]):not(:focus-visible)")) this.focus();
    }
    this.label();
    this.fitWindow();
    this.measure();
    this.root.dataset.run = replay.id;
  }

  label() {
    const { words, story, runs, classes, colours } = this.replay;
    const button = (pressed, onclick, sign, color, text) => {
      const mark = element("i", { ariaHidden: true }, sign);
      mark.style.color = color ?? "";
      return element("button", { ariaPressed: pressed, onclick, title: text }, mark, text);
    };
    this.each("[data-word]", (node) => (node.textContent = words[node.dataset.word]));
    this.each("[data-title]", (node) => (node.title = words[node.dataset.title]));
    this.each("[data-label]", (node) => (node.ariaLabel = words[node.dataset.label]));
    this.each("[data-view]", (node) => (node.ariaPressed = this.view[node.dataset.view]));
    this.find(".show-test").ariaPressed = this.data.showsTest;
    this.find(".scrub").max = this.end;
    this.find(".speed").replaceChildren(
      ...this.speeds.map((each) => new Option(`${each}×`, each, false, each === this.view.speed)),
    );

    this.find(".story").hidden = !story;
    this.find(".story p").textContent = story?.caption;
    Object.assign(this.find(".sequel"), { hidden: !story?.sequel || !this.send, textContent: story?.sequel });

    const brushes = (this.send ? [...classes, words.eraser] : classes).map((name, brush) => {
      const pressed = Boolean(this.send) && brush === this.data.brush;
      return button(pressed, () => this.choose(this.data, { brush }), "■●✕"[brush], colours[brush], name);
    });
    this.find(".brushes").replaceChildren(...brushes);

    const racers = runs.map((run, leader) => {
      const text = `${run.name} · ${run.fine ? "✓ " : ""}${this.replay.frames[run.weights.length - 1]}`;
      return button(leader === this.leader, () => this.choose(this, { leader }), "●", run.colour, text);
    });
    this.find(".racers").replaceChildren(...racers);
    this.find(".racers").hidden = runs.length < 2;

    const lead = runs[this.leader];
    this.find(".verdict").classList.toggle("fine", lead.fine);
    this.find(".verdict b").textContent = lead.verdict;
    this.find(".verdict span").textContent = lead.advice;
  }

  choose(owner, choice) {
    Object.assign(owner, choice);
    this.label();
    this.redraw();
  }

  look(choice) {
    this.choose(this, { view: { ...this.view, ...choice } });
    this.send?.(this.view);
  }

  fitWindow() {
    if (document.fullscreenElement) return;
    let above = this.root.getBoundingClientRect().top;
    for (let node = this.root; node; node = node.parentNode ?? node.host) above += node.scrollTop ?? 0;
    this.root.style.setProperty("--above", `${Math.round(above)}px`);
  }

  measure() {
    this.views.forEach((view) => view.measure());
    this.draw();
  }

  redraw() {
    this.request ??= requestAnimationFrame((now) => {
      this.request = null;
      if (this.playing) this.advance(now);
      this.draw();
    });
  }

  advance(now) {
    // Frames a second: slow at first, where each step is large enough to follow.
    const pace = Math.min(2 + this.position / 2, 36) * this.view.speed;
    // A tab that was hidden carries on from where it was.
    const seconds = Math.min((now - (this.then ?? now)) / 1000, 0.25);
    this.then = now;
    this.position += pace * seconds;
    if (this.position >= this.end) this.last();
    else this.redraw();
  }

  draw() {
    if (!this.root.clientWidth) return;
    const { runs, frames, words } = this.replay;
    const racers = runs.map((run) => {
      const frame = Math.min(Math.floor(this.position), run.weights.length - 1);
      const [share, next] = [this.position % 1, run.weights[frame + 1] ?? run.weights[frame]];
      return {
        run,
        frame,
        share,
        weights: run.weights[frame].map((weight, index) => mix(weight, next[index], share)),
      };
    });
    this.views.forEach((view) => view.draw({ racers, lead: racers[this.leader], view: this.view }));
    const frame = Math.floor(this.position);
    this.root.classList.toggle("playing", this.playing);
    this.find(".scrub").value = frame;
    this.find(".step").textContent = `${words.step} ${frames[frame]} / ${frames.at(-1)}`;
  }

  press(event) {
    const path = event.composedPath();
    const isButton = event.key === " " && path[0].matches?.("button");
    const isWidget = path[0].closest?.(
      path.includes(this.root) ? "select" : "input, textarea, button, a, [role]",
    );
    if (!KEYS[event.key] || isButton || isWidget || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this[KEYS[event.key]]();
  }

  play(position) {
    this.go(position);
    Object.assign(this, { playing: true, then: null });
  }

  go(frame) {
    Object.assign(this, { playing: false, position: clamp(frame, 0, this.end) });
    this.redraw();
  }

  shiftSpeed(places) {
    this.look({ speed: this.speeds[this.speeds.indexOf(this.view.speed) + places] ?? this.view.speed });
  }

  toggle = () =>
    this.playing
      ? this.go(Math.floor(this.position))
      : this.play(this.position < this.end ? this.position : 0);
  first = () => this.go(0);
  last = () => this.go(this.end);
  back = () => this.go(Math.ceil(this.position) - 1);
  forward = () => this.go(Math.floor(this.position) + 1);
  faster = () => this.shiftSpeed(1);
  slower = () => this.shiftSpeed(-1);
  fullscreen = () => (document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen());
}

export default function show({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".player");
  const send = setTriggerValue && ((values) => setTriggerValue("change", values));
  root.player ??= new Player(root, send);
  root.player.send = send;
  root.player.load(data);
  return () => root.player.close();
}
