// The views, and the transport that they follow. Nothing here waits for the server.
const PANELS = ["data", "loss", "landscape", "rule"];
const CLICKER = { PageDown: "walkOn", ArrowRight: "walkOn", PageUp: "walkBack", ArrowLeft: "walkBack" };

// Where every optimiser is at a position of the transport.
function moment({ runs, frames }, position, leader) {
  const racers = runs.map((run) => {
    const frame = Math.min(Math.floor(position), run.weights.length - 1);
    const [share, next] = [position % 1, run.weights[frame + 1] ?? run.weights[frame]];
    const weights = run.weights[frame].map((weight, index) => mix(weight, next[index], share));
    return { run, frame, share, weights };
  });
  return { racers, lead: racers[leader], step: frames[Math.floor(position)] };
}

class Player {
  leader = 0;

  // `send` reports a change of settings, or the wish for another `scene` of a story, to the page around it.
  constructor(root, editable) {
    this.root = root;
    const redraw = () => this.transport.redraw();
    const edit = (edits) => {
      this.isAhead = true;
      this.send({ edits });
    };
    const startAt = ([x, y]) => this.send({ start: "click", start_x: x, start_y: y });
    this.transport = new Transport(
      this.find(".transport"),
      (at) => this.draw(at),
      (speed) => this.look({ speed }),
    );
    this.views = {
      data: new PointsView(this.find(".data canvas"), redraw, editable && edit, (why) => this.refuse(why)),
      loss: new LossView(this.find(".loss canvas")),
      landscape: new LandscapeView(this.find(".landscape canvas"), redraw, editable ? startAt : null),
      rule: new RuleView(this.find(".rule")),
    };
    root.classList.toggle("editable", editable);
    this.each("[data-view]", (button) => {
      button.onclick = () => this.look({ [button.dataset.view]: !this.view[button.dataset.view] });
    });
    PANELS.forEach((panel) => (this.find(`.${panel} .enlarge`).onclick = () => this.enlarge(panel)));
    this.find(".fullscreen").onclick = () => this.fullscreen();
    this.find(".sequel").onclick = () => this.open(this.replay.story.isCured ? "previous" : "next");
    // After a click, the space bar should play, not press that button again.
    root.onclick = (event) => event.detail && !event.target.matches("select, option") && this.focus();

    this.listeners = new AbortController();
    const listening = { signal: this.listeners.signal, capture: true };
    document.addEventListener("keydown", (event) => this.press(event), listening);
    this.sizes = new ResizeObserver(() => this.measure());
    this.each(".canvas", (box) => this.sizes.observe(box));
    // Rows above the player come and go without a word to it.
    this.watch = setInterval(() => this.fitWindow(), 250);
  }

  find = (selector) => this.root.querySelector(selector);
  each = (selector, act) => this.root.querySelectorAll(selector).forEach(act);
  focus = () => this.root.focus({ preventScroll: true });
  eachView = (act) => Object.values(this.views).forEach(act);

  close() {
    this.listeners.abort();
    this.sizes.disconnect();
    clearInterval(this.watch);
    this.transport.close();
  }

  // `alone`: this is the only run there is. `atEnd`: show how it ends, without playing it.
  load({ run, view, presenting, alone, atEnd }) {
    const [replay, old, { transport }] = [typeof run === "string" ? JSON.parse(run) : run, this.replay, this];
    // The answer to an edit that a quicker hand has already added to.
    if (this.isAhead && replay.edits && this.views.data.edits.join("~").startsWith(`${replay.edits}~`))
      return;
    const isNew = replay.id !== old?.id || (presenting && !this.presenting);
    Object.assign(this, { replay, presenting, alone, isAhead: false });
    transport.end = replay.frames.length - 1;
    // The page echoes this player's own choices late, so only a change in what it says counts.
    if (JSON.stringify(view) !== this.told) [this.view, this.told] = [view, JSON.stringify(view)];
    transport.speeds.value = transport.speed = this.view.speed;
    this.eachView((each) => each.load(replay));
    if (isNew) {
      if (replay.runs.length !== old?.runs.length) this.leader = 0;
      // After an edit the question is where the boundary ends up.
      const isEdit = old && replay.edits && replay.edits !== old.edits;
      if (presenting && !isEdit) transport.first();
      else if (isEdit || atEnd || matchMedia("(prefers-reduced-motion: reduce)").matches) transport.last();
      else transport.play(0);
      this.hasEnded = false;
      // The mouse has just chosen this run, so the next key is meant for the player.
      const isChosen = document.activeElement.matches(":is(button, [type=range]):not(:focus-visible)");
      if (isChosen && !atEnd) this.focus();
    }
    this.find(".save").replaceChildren(
      Slides.buttons(["png", "svg", "gif"], replay.words, (...wish) => saveSlide(this, ...wish)),
    );
    this.label();
    this.fitWindow();
    this.measure();
    this.root.dataset.run = replay.id;
  }

  // In front of a class, nothing tells how a run ends until it has ended.
  get withholds() {
    return Boolean(this.presenting) && !this.hasEnded;
  }

  label() {
    const { words, runs, classes, colours, frames } = this.replay;
    const [{ data }, { panel }] = [this.views, this.view];
    const button = (pressed, onclick, sign, color, text) => {
      const mark = element("i", { ariaHidden: true }, sign);
      mark.style.color = color ?? "";
      return element("button", { ariaPressed: pressed, onclick, title: text }, mark, text);
    };
    this.transport.label(words);
    this.each("[data-word]", (node) => (node.textContent = words[node.dataset.word]));
    this.each("[data-title]", (node) => (node.title = words[node.dataset.title]));
    this.each("[data-label]", (node) => (node.ariaLabel = words[node.dataset.label]));
    this.each("[data-view]", (node) => (node.ariaPressed = this.view[node.dataset.view]));
    this.find(".views").toggleAttribute("data-panel", Boolean(panel));
    for (const name of PANELS) {
      this.find(`.${name}`).classList.toggle("enlarged", name === panel);
      this.find(`.${name} .enlarge`).ariaPressed = name === panel;
    }

    const brushes = (data.onEdit ? [...classes, words.eraser] : classes).map((name, brush) => {
      const pressed = Boolean(data.onEdit) && brush === data.brush;
      const choose = () => this.choose(data, { brush });
      return button(pressed, choose, "■●✕"[brush], colours.classes[brush] ?? colours.grey, name);
    });
    this.find(".brushes").replaceChildren(...brushes);

    const racers = runs.map((run, leader) => {
      const result = this.withholds ? "" : ` · ${run.fine ? "✓ " : ""}${frames[run.weights.length - 1]}`;
      return button(
        leader === this.leader,
        () => this.choose(this, { leader }),
        "●",
        run.colour,
        run.name + result,
      );
    });
    this.find(".racers").replaceChildren(...racers);
    this.find(".racers").hidden = runs.length < 2;
    this.tell();
  }

  tell() {
    const { words, story, runs } = this.replay;
    this.find(".story").hidden = !story;
    this.find(".story p").textContent = this.withholds ? story?.question : story?.caption;
    // The advice would name the cure, so a class is asked for it instead.
    const asks = this.presenting && story?.cure;
    const onward = story?.cure && `${asks ? words.ask_cure : story.cure} →`;
    const sequel = story?.isCured ? words.before_cure : onward;
    Object.assign(this.find(".sequel"), {
      hidden: !sequel || this.alone || this.withholds,
      textContent: sequel,
    });
    const { fine, verdict, advice } = runs[this.leader];
    // What to try after a success needs the dashboard's controls.
    const advises = !asks && !this.withholds && (!fine || this.views.data.onEdit);
    this.say(this.withholds ? "" : verdict, advises ? advice : "", fine);
  }

  say(verdict, advice, fine) {
    this.find(".verdict").classList.toggle("fine", fine);
    this.find(".verdict").classList.toggle("withheld", !verdict);
    this.find(".verdict b").textContent = verdict || "\u00a0";
    this.find(".verdict span").textContent = advice;
  }

  refuse = (why) => this.say(why, "", false);

  choose(owner, choice) {
    Object.assign(owner, choice);
    this.label();
    this.transport.redraw();
  }

  look(choice) {
    this.choose(this, { view: { ...this.view, ...choice } });
    this.send(this.view);
  }

  enlarge = (panel) => this.look({ panel: panel === this.view.panel ? "" : panel });
  fullscreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen?.();

  open(way) {
    const scene = this.replay.story?.[way];
    if (scene) this.send({ scene });
  }

  // A clicker's two buttons: question, run, ending, and on to the cure or the next story.
  walkOn() {
    if (this.hasEnded) this.open("next");
    else if (this.transport.playing) this.transport.last();
    else this.transport.play(this.transport.position);
  }

  walkBack() {
    if (!this.transport.position && !this.hasEnded) return this.open("previous");
    this.transport.first();
    this.choose(this, { hasEnded: false });
  }

  fitWindow() {
    if (document.fullscreenElement) return;
    let above = this.root.getBoundingClientRect().top;
    for (let node = this.root; node; node = node.parentNode ?? node.host) above += node.scrollTop ?? 0;
    this.root.style.setProperty("--above", `${Math.round(above)}px`);
  }

  measure() {
    if (!this.root.clientWidth) return; // not in the page yet, or no longer
    this.eachView((view) => view.measure());
    this.transport.show();
  }

  draw(position) {
    const { frames, words } = this.replay;
    if (position === this.transport.end && !this.hasEnded) this.choose(this, { hasEnded: true });
    const state = {
      ...moment(this.replay, position, this.leader),
      view: this.view,
      withholds: this.withholds,
    };
    // A hidden canvas has no width, but the update rule is more than its canvas.
    this.eachView((view) => (view.width || (view.section && view.pen)) && view.draw(state));
    return `${words.step} ${state.step}${this.withholds ? "" : ` / ${frames.at(-1)}`}`;
  }

  press(event) {
    const { key } = event;
    const path = event.composedPath();
    const widgets = path.includes(this.root) ? "select" : "input, textarea, select, button, a, [role]";
    // A clicker must work whatever was pressed last.
    const isClicker = this.presenting && key.startsWith("Page");
    const isTaken =
      !isClicker && (path[0].closest?.(widgets) || (key === " " && path[0].matches?.("button")));
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    if (this.presenting && CLICKER[key]) this[CLICKER[key]]();
    else if (Transport.KEYS[key]) this.transport[Transport.KEYS[key]]();
    else if (PANELS[key - 1]) this.enlarge(PANELS[key - 1]);
    else if (key === "f") this.fullscreen();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}

export default function show({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".player");
  root.player ??= new Player(root, Boolean(data.editable));
  root.player.send = (values) => setTriggerValue("change", values);
  root.player.load(data);
  return () => root.player.close();
}
