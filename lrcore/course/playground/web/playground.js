// Plays one run of replay.py. Nothing here waits for the server.
import { Chart } from "../../../charts/web/chart.js";
import { element } from "../../../charts/web/dom.js";
import { Player } from "../../../charts/web/player.js";
import { clamp } from "../../../charts/web/scales.js";
import { Editor } from "./editor.js";
import { writeRule } from "./rule.js";
import { momentOf, slideOf, VIEWS } from "./views.js";

const PANELS = ["data", "loss", "landscape", "rule"];
const icon = (name, outline) =>
  `<button class="${name}" data-title="${name}"><svg viewBox="0 0 16 16"><path d="${outline}"/></svg></button>`;
const ENLARGE = icon("enlarge", "M9 2h5v5l-2-2-2 2-1-1 2-2zM7 14H2V9l2 2 2-2 1 1-2 2z");
const chart = (name) => `<div class="chart" role="img" data-chart="${name}"></div>`;
const HTML = `
  <div class="story"><p></p><button class="sequel primary"></button></div>
  <div class="top">
    <div class="transport"></div>
    <span class="tools">
      <span class="save"></span>
      ${icon("fullscreen", "M2 2h5v2H4v3H2zM9 2h5v5h-2V4H9zM2 9h2v3h3v2H2zM12 9h2v5H9v-2h3z")}
    </span>
  </div>
  <div class="views">
    <section class="data">
      <header><span class="brushes"></span><button data-view="test_points" data-word="test_points"></button>${ENLARGE}</header>
      ${chart("data")}
    </section>
    <section class="loss">
      <header><b data-word="loss"></b><button data-view="log_steps" data-word="log" data-title="log_help"></button>${ENLARGE}</header>
      ${chart("loss")}
    </section>
    <section class="landscape">
      <header><b data-word="landscape" data-title="landscape_help"></b><button data-view="surface" data-word="surface"></button>${ENLARGE}</header>
      ${chart("landscape")}
    </section>
    <section class="rule"><header><p class="formula"></p>${ENLARGE}</header><table></table>${chart("weights")}</section>
  </div>
  <div class="racers"></div>
  <p class="ending" role="status"><b></b> <span></span></p>`;

export class Playground extends Player {
  leader = 0;
  camera = { turn: -0.6, tilt: 0.5 };

  // `send` reports changed settings, or the wish for another `scene` of a story. Only Python can answer an edit.
  constructor(parent, send, isEditable) {
    super(parent, `playground ${isEditable ? "editable" : ""}`, HTML);
    this.send = send;
    Object.assign(this.transport, { isSmooth: true, onSpeed: (speed) => this.setView({ speed }) });
    this.charts = Object.fromEntries(this.all(".chart").map((node) => [node.dataset.chart, new Chart(node)]));
    this.editor = isEditable ? new Editor(this.charts.data, this) : null;
    this.followPointer(this.charts.landscape);
    for (const button of this.all("[data-view]")) {
      button.onclick = () => this.setView({ [button.dataset.view]: !this.view[button.dataset.view] });
    }
    PANELS.forEach((panel, place) => {
      const enlarge = () => this.setView({ panel: panel === this.view.panel ? "" : panel });
      this.find(`.${panel} .enlarge`).onclick = this.keys[place + 1] = enlarge;
    });
    this.find(".fullscreen").onclick = this.keys.f = () =>
      document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen?.();
    this.find(".sequel").onclick = () => this.open(this.replay.story.isCured ? "previous" : "next");
    addEventListener("resize", () => this.pin(false), this.listening);
  }

  // On the contours a click chooses the start. The surface is turned by dragging.
  followPointer(landscape) {
    let last;
    landscape.node.onpointerdown = (event) => {
      last = event;
      if (this.view.surface) return landscape.node.setPointerCapture(event.pointerId);
      const { place, inside } = landscape.locate(event);
      if (!inside || !this.editor) return;
      this.pin(true);
      this.send({ start: "click", start_x: clamp(place[0], -1e6, 1e6), start_y: clamp(place[1], -1e6, 1e6) });
    };
    landscape.node.onpointermove = (event) => {
      if (!landscape.node.hasPointerCapture(event.pointerId) || !this.view.surface) return;
      const tilt = clamp(this.camera.tilt + (event.clientY - last.clientY) / 150, 0.1, 1.3);
      this.camera = { turn: this.camera.turn + (event.clientX - last.clientX) / 80, tilt };
      last = event;
      this.redraw();
    };
  }

  redraw = () => this.transport.redraw();

  edited(edits) {
    this.pin(true);
    this.send({ edits });
  }

  // While the mouse works in a picture, nothing may move it: not the story's row going, nor a longer sentence
  // below, nor axes that follow a new point. Other settings, or another window, let go again.
  pin(isPinned) {
    if (isPinned === Boolean(this.pinned)) return;
    const rows = this.all(".story, .views");
    const heights = rows.map((row) => `0 0 ${row.getBoundingClientRect().height}px`);
    rows.forEach((row, place) => (row.style.flex = isPinned ? heights[place] : ""));
    this.pinned = isPinned && { box: this.replay.box, hasStory: !rows[0].hidden };
    if (!isPinned) this.load(this.message);
  }

  // `alone`: this is the only run there is. `atEnd`: show how it ends, without playing it.
  load(message) {
    const { run, view, presenting = false, alone, atEnd } = message;
    const { replay: old, transport } = this;
    if (this.editor?.hasOutrun(run)) return;
    this.message = message;
    const isAnother = run.origin !== old?.origin || presenting !== this.presenting || (run.story && run.id !== old.id);
    if (this.pinned && isAnother) return this.pin(false);

    const isNew = run.id !== old?.id || (presenting && !this.presenting);
    const replay = { ...run, box: this.pinned?.box ?? run.box };
    Object.assign(this, { replay, presenting, alone, views: {} });
    this.editor?.load(run);
    transport.end = run.frames.length - 1;
    // The page echoes this player's own choices late, so only a change in what it says counts.
    if (JSON.stringify(view) !== this.told) [this.view, this.told] = [view, JSON.stringify(view)];
    transport.speeds.value = transport.speed = this.view.speed;
    if (isNew) {
      if (run.runs.length !== old?.runs.length) this.leader = 0;
      // After an edit the question is where the boundary ends up.
      const isEdit = old && run.edits && run.edits !== old.edits;
      if (presenting && !isEdit) transport.first();
      else if (isEdit || atEnd || matchMedia("(prefers-reduced-motion: reduce)").matches) transport.last();
      else transport.play(0);
      this.hasEnded = false;
      // The mouse has just chosen this run, so the next key is meant for the player.
      if (!atEnd && document.activeElement.matches(":is(button, [type=range]):not(:focus-visible)")) this.focus();
    }
    this.label();
    this.fitWindow();
    transport.show();
    this.root.dataset.run = run.id;
  }

  // In front of a class, nothing tells how a run ends until it has ended.
  get withholds() {
    return this.presenting && !this.hasEnded;
  }

  get name() {
    return [this.replay.name, this.view.panel].filter(Boolean).join("-");
  }

  label() {
    const { words, runs, classes, colours, frames, terms } = this.replay;
    const [{ editor }, { panel }] = [this, this.view];
    this.labelButtons(words);
    for (const node of this.all("[data-word]")) node.textContent = words[node.dataset.word];
    for (const node of this.all("[data-title]")) node.title = words[node.dataset.title];
    if (editor) this.find(".landscape b").title += ` ${words.start_help}`;
    for (const node of this.all("[data-chart]")) node.ariaLabel = words[node.dataset.chart];
    for (const node of this.all("[data-view]")) node.ariaPressed = this.view[node.dataset.view];
    this.find(".views").toggleAttribute("data-panel", Boolean(panel));
    for (const name of PANELS) {
      this.find(`.${name}`).classList.toggle("enlarged", name === panel);
      this.find(`.${name} .enlarge`).ariaPressed = name === panel;
    }
    this.charts.weights.node.hidden = terms.length <= 2;
    this.charts.landscape.node.classList.toggle("turns", this.view.surface);

    const button = (ariaPressed, onclick, sign, colour, title, ...more) => {
      const mark = element("i", { ariaHidden: true }, sign);
      mark.style.color = colour ?? "";
      return element("button", { ariaPressed, onclick, title }, mark, title, ...more);
    };
    const brushes = (editor ? [...classes, words.eraser] : classes).map((name, brush) => {
      const choose = () => editor && this.change(editor, { brush });
      return button(brush === editor?.brush, choose, "■●✕"[brush], colours.classes[brush] ?? colours.grey, name);
    });
    this.find(".brushes").replaceChildren(...brushes);
    const racers = runs.map((run, leader) => {
      const result = this.withholds ? "" : ` · ${run.fine ? "✓ " : ""}${frames[run.weights.length - 1]}`;
      const choose = () => this.change(this, { leader });
      return button(leader === this.leader, choose, "●", run.colour, run.name, element("span", {}, result));
    });
    this.find(".racers").replaceChildren(...racers);
    this.find(".racers").hidden = runs.length < 2;
    this.tellStory();
  }

  tellStory() {
    const { words, story, runs } = this.replay;
    this.find(".story").hidden = !story && !this.pinned?.hasStory;
    this.find(".story p").textContent = story ? story[this.withholds ? "question" : "caption"] : words.own_run;
    // The advice would name the cure, so a class is asked for it instead.
    const asks = this.presenting && story?.cure;
    const onward = story?.cure && `${asks ? words.ask_cure : story.cure} →`;
    const sequel = story?.isCured ? words.before_cure : onward;
    Object.assign(this.find(".sequel"), { hidden: !sequel || this.alone || this.withholds, textContent: sequel });
    const { fine, verdict, reason, advice } = runs[this.leader];
    // The advice is about the dashboard's controls.
    const more = asks || this.withholds ? "" : this.editor ? `${reason} ${advice}` : reason;
    this.say(this.withholds ? "\u00a0" : verdict, more, fine ? "fine" : "");
  }

  say(verdict, more, className) {
    this.find(".ending").className = `ending ${className}`;
    this.find(".ending b").textContent = verdict;
    this.find(".ending span").textContent = more;
  }

  refuse = (why) => this.say(why, "", "refusal");

  change(owner, choice) {
    Object.assign(owner, choice);
    this.label();
    this.redraw();
  }

  setView(choice) {
    this.change(this, { view: { ...this.view, ...choice } });
    this.send(this.view);
  }

  open(way) {
    const scene = this.replay.story?.[way];
    if (scene) this.send({ scene });
  }

  // A story and its cure are one stop of a route.
  leave(way) {
    const { cure, isCured } = this.replay.story ?? {};
    if ((way > 0 ? cure : isCured) || !this.followRoute(way)) this.open(way > 0 ? "next" : "previous");
  }

  // A clicker's two buttons: question, run, ending, and on to the cure or the next story.
  walk(way) {
    const { transport } = this;
    // A quick press may come before the ending is drawn.
    const hasEnded = this.hasEnded || transport.position === transport.end;
    if (way > 0 ? hasEnded : !hasEnded && !transport.position) this.leave(way);
    else if (way < 0) {
      transport.first();
      this.change(this, { hasEnded: false });
    } else if (transport.playing) transport.last();
    else transport.play(transport.position);
  }

  // The state at any position, with everything else as it is now.
  states() {
    const { replay, leader, view, camera, withholds } = this;
    const points = this.editor?.shownPoints() ?? replay.points;
    return (position) => {
      const moment = momentOf(replay, position, leader);
      return { ...moment, points, view, camera, withholds: withholds && position < replay.frames.length - 1 };
    };
  }

  draw(position) {
    const { replay } = this;
    if (position === this.transport.end && !this.hasEnded) this.change(this, { hasEnded: true });
    const state = this.states()(position);
    const measured = Object.entries(this.charts).map(([name, each]) => [name, each, each.measure()]);
    for (const [name, each, look] of measured) {
      const key = JSON.stringify(look);
      if (this.views[name]?.key !== key) this.views[name] = { key, figureAt: look.width && VIEWS[name](replay, look) };
      each.show(look.width && this.views[name].figureAt(state), look);
    }
    writeRule(this.find(".rule"), replay, state);
    // How a run ends is told when it gets there. Until then the words keep their room.
    this.find(".ending").classList.toggle("waiting", !state.lead.hasArrived || this.withholds);
    this.all(".racers span").forEach((result, racer) => result.classList.toggle("waiting", !state.racers[racer].hasArrived));
    return `${replay.words.step} ${state.step}${this.withholds ? "" : ` / ${replay.frames.at(-1)}`}`;
  }

  slides() {
    const [{ replay }, stateAt] = [this, this.states()];
    return (position) => slideOf(replay, stateAt(position));
  }
}
