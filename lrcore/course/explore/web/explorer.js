// One model, seen four ways. It is trained here in the browser, so that every view can follow a drag.
//
// Its host has the address and the words of a text: visit(values) hears of a settled change; cut(text) gives the
// words if it has them yet; present() starts or ends presenting; leave(way) takes a clicker past either end.
import { Chart } from "../../../charts/web/chart.js";
import { element, escapeHtml, fill } from "../../../charts/web/dom.js";
import { Player } from "../../../charts/web/player.js";
import { mix } from "../../../charts/web/scales.js";
import { slideSvg } from "../../../charts/web/slide.js";
import { CONTROLS, describe } from "../../web/controls.js";
import { sigmoid } from "./descent.js";
import { curveFigure, descentFigure, matrixFigure, percent, wordsFigure } from "./figures.js";
import { Model } from "./model.js";
import { curveOf, momentsOf } from "./moment.js";
import { ReviewList, writeReview } from "./reading.js";

const FIGURES = { descent: descentFigure, words: wordsFigure, curve: curveFigure, matrix: matrixFigure };
const ON_SLIDE = {
  descent: [0, 0, 0.43, 1],
  words: [0.43, 0, 0.19, 1],
  curve: [0.63, 0, 0.37, 0.62],
  matrix: [0.63, 0.62, 0.37, 0.38],
};
const SLICE_MS = 8; // of fitting the curve, in each frame
const DRAG_MS = 15; // that a drag waits for its fit. The views keep the last one until it is ready
const chart = (name) => `<div class="chart" role="img" data-chart="${name}"></div>`;
const slot = (key) => `<div data-control="${key}"></div>`;
const HTML = `
  <header><h1 data-word="title"></h1><p class="told"></p><span class="save"></span><button class="present"></button></header>
  <section class="descent">
    <header><h2 data-word="descent"></h2><div class="transport"></div></header>
    <div class="pair"><div class="over">${chart("descent")}<p class="tip" hidden></p></div>${chart("words")}</div>
  </section>
  <section class="curve">
    <header><h2 data-word="curve"></h2>${slot("reviews")}${slot("penalty")}</header>
    <div class="over">${chart("curve")}<div class="overlay">${slot("c")}<b class="handle"></b></div></div>
  </section>
  <section class="matrix">
    <header><h2 data-word="matrix"></h2>${slot("threshold")}</header>
    <div class="pair">
      <div class="over">${chart("matrix")}<div class="overlay cells">${"<button></button>".repeat(4)}</div></div>
      <div class="listed"></div>
    </div>
  </section>
  <section class="live">
    <header><h2 data-word="live"></h2><span class="examples"></span></header>
    ${slot("review")}<p class="parts"></p><p class="judged" role="status"></p>
  </section>`;

const between = (from, to, share) => (Array.isArray(to) ? to.map((each, k) => mix(from[k], each, share)) : mix(from, to, share));

export class Explorer extends Player {
  name = "logitlab-explore";
  pointed = -1;
  typed = [];

  constructor(parent, host) {
    super(parent, "explorer", HTML);
    this.host = host;
    this.transport.isSmooth = true;
    this.charts = Object.fromEntries(this.all(".chart").map((node) => [node.dataset.chart, new Chart(node)]));
    this.list = new ReviewList(this.find(".listed"), (row) => this.point(row));
    this.find(".present").onclick = () => host.present();
    this.all(".cells button").forEach((button, cell) => {
      button.onclick = () => this.set({ cell: cell === this.cell ? "" : this.screen.controls.cell.options[cell + 1] });
    });
    const { node } = this.charts.descent;
    node.onpointermove = node.onpointerdown = (event) => this.point(this.nearestDot(event), true);
    node.onpointerleave = ({ pointerType }) => pointerType === "mouse" && this.point(-1);
  }

  get cell() {
    return this.screen.controls.cell.options.indexOf(this.values.cell) - 1;
  }

  defaults = () => Object.fromEntries(Object.entries(this.screen.controls).map(([key, control]) => [key, control.default]));

  // `values` are strings, as in the address.
  open(screen, corpus, presenting, values) {
    const isNew = corpus !== this.corpus || presenting !== this.presenting;
    if (corpus !== this.corpus) {
      const ids = new Map(corpus.words.map((word, id) => [word, id]));
      Object.assign(this, { corpus, ids, models: {}, places: null, pointed: -1 });
    }
    Object.assign(this, { screen, presenting });
    this.opening = this.values = { ...this.defaults(), ...values };
    Object.assign(this, { stage: 0, trail: null, isOnTour: presenting });
    this.root.classList.toggle("presenting", presenting);
    this.label();
    this.refresh();
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const isUsual = JSON.stringify(this.values) === JSON.stringify(this.defaults());
    if (presenting) this.transport.first();
    else if (isNew && isUsual && !isStill) this.transport.play(0);
    else this.transport.last();
    this.fitWindow();
    this.transport.show();
  }

  label() {
    const { lang, words, controls, buttons } = this.screen;
    this.root.lang = lang;
    this.labelButtons(buttons);
    for (const node of this.all("[data-word]")) node.textContent = words[node.dataset.word];
    for (const node of this.all("[data-chart]")) node.ariaLabel = words[node.dataset.chart] ?? words.strongest;
    this.all(".cells button").forEach((button, cell) => (button.ariaLabel = words[controls.cell.options[cell + 1]]));
    this.find(".present").textContent = this.presenting ? words.leave : words.present;
    this.controls = this.all("[data-control]").map((place) => {
      const key = place.dataset.control;
      const made = CONTROLS[controls[key].kind](controls[key], (value, isSettled) => this.set({ [key]: value }, isSettled));
      place.replaceChildren(made.node);
      return { key, ...made };
    });
    Object.assign(this.find(".text input"), { ariaLabel: words.live, placeholder: words.type_here });
    const example = (review) => element("button", { onclick: () => this.set({ review }) }, review);
    this.find(".examples").replaceChildren(...controls.review.options.map(example));
  }

  // A change by hand, after which the tour's caption may no longer be true.
  set(values, isSettled = true) {
    Object.assign(this, { values: { ...this.values, ...values }, isOnTour: false });
    if (isSettled) this.host.visit(this.values);
    this.refresh(isSettled ? Infinity : DRAG_MS);
  }

  // The host calls this too, when a text's words arrive. Until then the last ones stay.
  refresh(milliseconds = Infinity) {
    const { values, transport, corpus } = this;
    for (const { key, show } of this.controls) show(values[key]);
    const model = (this.models[values.reviews] ??= new Model(corpus, Number(values.reviews)));
    const fit = model.fit(Number(values.c), values.penalty, performance.now() + milliseconds);
    if (!fit) return this.inNextFrame(() => this.refresh(milliseconds));
    const words = Object.hasOwn(corpus.examples, values.review) ? corpus.examples[values.review] : this.host.cut(values.review);
    const typed = words?.map((word) => ({ word, id: this.ids.get(word) })) ?? this.typed;
    const [isRetrained, isRetyped] = [fit !== this.fit, JSON.stringify(typed) !== JSON.stringify(this.typed)];
    if (isRetrained || isRetyped) {
      const from = this.places;
      const hasMovedAlone = !isRetrained && transport.position === transport.end && this.moment?.review.isKnown;
      this.trail = hasMovedAlone && this.moment.places.typed;
      this.glide = from && { from, start: performance.now(), ms: isRetrained ? 160 : 600 };
    }
    Object.assign(this, { model, fit, typed, momentAt: momentsOf(model, fit, Number(values.threshold), typed) });
    transport.end = fit.frames.length - 1;
    // Another model is shown as it ends, so that a drag moves the outcome.
    if (isRetrained) transport.last();
    this.fitCurve(0);
    transport.redraw();
  }

  // The other fits of the curve, nearest first, in slices that leave the screen time to move.
  fitCurve(milliseconds) {
    const [{ model, fit }, deadline] = [this, performance.now() + milliseconds];
    const cs = this.screen.controls.c.options.map(Number);
    const distance = (c) => Math.abs(Math.log(c / fit.c));
    const missing = cs.filter((c) => !model.finished(c, fit.penalty)).sort((a, b) => distance(a) - distance(b));
    const isWhole = missing.every((c) => model.fit(c, fit.penalty, deadline));
    const shown = this.curve?.cs.length;
    this.curve = curveOf(model, cs, fit.penalty, Number(this.values.threshold));
    if (this.curve.cs.length !== shown) this.transport.redraw();
    this.root.ariaBusy = !isWhole;
    this.inNextFrame(() => isWhole || this.fitCurve(SLICE_MS));
  }

  // Only the latest work is carried on.
  inNextFrame(work) {
    cancelAnimationFrame(this.nextSlice);
    if (this.root.isConnected) this.nextSlice = requestAnimationFrame(work);
  }

  nearestDot(event) {
    const [{ x, y }, { distanceTo }] = [this.places, this.charts.descent.locate(event)];
    // While a cell is lit, only its dots answer.
    const lit = this.cell;
    const distances = this.moment.cells.map((cell, row) => (lit < 0 || cell === lit ? distanceTo([x[row], y[row]]) : Infinity));
    const least = Math.min(...distances);
    return least < 1 ? distances.indexOf(least) : -1;
  }

  point(row, hasTip = false) {
    if (row === this.pointed) return;
    Object.assign(this, { pointed: row, hasTip });
    this.transport.redraw();
  }

  // The dots move to a new model's places instead of jumping there.
  glided(places) {
    const share = this.glide ? Math.min((performance.now() - this.glide.start) / this.glide.ms, 1) : 1;
    if (share === 1) return places;
    this.transport.redraw();
    const moved = ([key, to]) => [key, between(this.glide.from[key], to, 1 - (1 - share) ** 2)];
    return Object.fromEntries(Object.entries(places).map(moved));
  }

  draw(position) {
    const { screen, cell, pointed, curve, fit, transport } = this;
    const moment = (this.moment = this.momentAt(position));
    this.places = this.glided(moment.places);
    const state = { cell, pointed, curve, c: fit.c, trail: position === transport.end && this.trail };
    const measured = Object.entries(this.charts).map(([name, each]) => [name, each, each.measure()]);
    if (!measured[0][2].width) return "";
    this.listReviews(moment);
    for (const [name, each, look] of measured) each.show(FIGURES[name](screen, { ...moment, places: this.places }, state), look);
    writeReview(this.find(".live"), screen, moment.review);
    this.tell(position);
    this.placeOverlays();
    this.showTip();
    return `${screen.words.step} ${moment.step} / ${fit.frames.at(-1)}`;
  }

  tell(position) {
    // The run may be started by its own button too, and a clicker then goes on from there.
    if (position && !this.stage) this.stage = 1;
    const { stops, words } = this.screen;
    this.find(".told").classList.toggle("narrating", this.isOnTour);
    fill(this.find(".told"), escapeHtml(this.isOnTour ? stops[this.stage].caption : words.source));
  }

  // The lit cell's reviews, or else all mistakes: the surest first. A list that changed with every step could not be read.
  listReviews({ cells, scores }) {
    const { cell, corpus, screen, transport } = this;
    const { words, colours, controls } = screen;
    const isWaiting = cell < 0 && (transport.playing || !transport.position);
    const isListed = (row) => (cell < 0 ? cells[row] === 1 || cells[row] === 2 : cells[row] === cell);
    const final = transport.playing ? this.fit.scores.heldOut : scores;
    const rows = isWaiting ? [] : [...cells.keys()].filter(isListed).sort((a, b) => Math.abs(final[b]) - Math.abs(final[a]));
    const title = isWaiting ? words.click : cell < 0 ? words.mistakes : words[controls.cell.options[cell + 1]];
    const reviews = rows.map((row) => ({ row, text: corpus.texts[row], colour: colours.classes[corpus.labels[row]] }));
    this.list.show(title, reviews, words);
  }

  // The slider of C and the matrix's buttons lie, unseen, on their figures.
  placeOverlays() {
    for (const name of ["curve", "matrix"]) {
      const [{ left, top, width, height }] = this.charts[name].frames;
      this.find(`.${name} .overlay`).style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
    }
    const [{ x, left }] = this.charts.curve.frames;
    const handle = this.find(".handle");
    handle.style.left = `min(${x(this.fit.c) - left}px, 100% - 2.4em)`;
    if (handle.c !== this.fit.c) handle.textContent = `‹ C = ${(handle.c = this.fit.c)} ›`;
    this.all(".cells button").forEach((button, cell) => (button.ariaPressed = cell === this.cell));
  }

  showTip() {
    const { pointed: row, places, corpus, screen } = this;
    const tip = this.find(".tip");
    tip.hidden = row < 0 || !this.hasTip;
    if (tip.hidden) return;
    const [{ x, y, left, top, width, height }] = this.charts.descent.frames;
    const [label, across, down] = [corpus.labels[row], x(places.x[row]), y(places.y[row])];
    const chance = percent(sigmoid(this.moment.scores[row]));
    const truth = `${screen.words.really} ${screen.classes[label]}`;
    tip.replaceChildren(corpus.texts[row], element("small", {}, `${truth} · ${screen.words.chance} ${chance}`));
    const shift = `${(-100 * (across - left)) / width}% ${down - top > height / 2 ? "calc(-100% - 1em)" : "1em"}`;
    tip.style.cssText = `left: ${across}px; top: ${down}px; translate: ${shift}; --mark: ${screen.colours.classes[label]}`;
  }

  // A clicker's two buttons: the start, the run, each stop of the tour, and out.
  walk(way) {
    const { transport, screen, opening } = this;
    if (way > 0 && transport.playing) return transport.last();
    const stage = this.stage + way;
    if (stage < 0 || stage >= (opening.tour === "1" ? screen.stops.length : 2)) return this.followRoute(way) || this.host.leave(way);
    const values = stage < 2 ? opening : { ...this.defaults(), ...screen.stops[stage].values };
    Object.assign(this, { stage, values, isOnTour: true });
    this.refresh();
    if (stage === 1 && way > 0) transport.play(0);
    else transport[stage ? "last" : "first"]();
  }

  slides() {
    const { screen, momentAt, values, curve, cell, fit } = this;
    const { words, controls, classes } = screen;
    const setting = (key) => describe(controls[key], values[key]);
    const settings = ["c", "reviews", "penalty", "threshold"].map(setting);
    return (position) => {
      const moment = momentAt(position);
      const { review, step } = moment;
      const figure = (name) => () => FIGURES[name](screen, moment, { cell, curve, c: fit.c, pointed: -1 });
      const figures = Object.entries(ON_SLIDE).map(([name, area]) => [figure(name), area]);
      const verdict = `★ ${values.review} → ${classes[review.verdict]} · ${words.chance} ${percent(review.p)}`;
      return slideSvg({ title: `${words.title} · ${words.step} ${step}`, settings, figures, caption: review.isKnown && verdict });
    };
  }
}
