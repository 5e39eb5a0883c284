// Shows one place in the course, { page, topic, values }, and follows the hand. It computes nothing.
//
// Its host has the scenes and the address: film(place) gives a film if it has one yet; visit(place, isSettled)
// hears of every change; go(place) opens a place; has(page) says whether it can; present() starts presenting;
// overviewAddress(values) gives a link to the overview.
import { Chart } from "../../charts/web/chart.js";
import { element, fill } from "../../charts/web/dom.js";
import { label } from "../../charts/web/marks.js";
import { panelRows } from "../../charts/web/picture.js";
import { Player } from "../../charts/web/player.js";
import { slideSvg } from "../../charts/web/slide.js";
import { CONTROLS, describe } from "./controls.js";
import { Overview } from "./overview.js";
import { quizPage } from "./quiz.js";
import { Scenes } from "./scenes.js";

const HTML = `
  <div class="screen">
    <header><h1></h1><nav class="topics"></nav></header>
    <div class="topic">
      <div class="stage">
        <div class="transport"></div>
        <div class="picture chart" role="img"></div>
        <div class="caption"><p class="result" role="status"></p><div class="notes"></div><div class="formulas"></div></div>
      </div>
      <aside>
        <div class="controls"></div>
        <div class="words"></div>
        <div class="ask"><p class="question"></p><p class="answer"></p><button class="reveal"></button></div>
        <p class="link"></p>
      </aside>
    </div>
    <div class="quiz"></div>
    <div class="overview"></div>
    <footer><button class="previous"></button><span class="save"></span><button class="present"></button><button class="next primary"></button></footer>
  </div>
  <div class="details"></div>
  <details class="source"><summary></summary><pre></pre></details>`;

// A link within the product, `/loss?topic=mistake&p=0.01`, as a place: { page, topic, values }.
function placeOfLink(href) {
  const [page, query] = href.slice(1).split("?");
  const { topic, ...values } = Object.fromEntries(new URLSearchParams(query));
  return { page, topic, values };
}

// A panel that would give the answer away keeps only the dot that shows where the controls stand.
function heldBack(panel) {
  if (!panel.spoiler) return panel;
  const middle = ({ low, high, scale }) => (scale === "log" ? Math.sqrt(low * high) : (low + high) / 2);
  const mark = label(middle(panel.x), middle(panel.y), "?", { size: 72, colour: "#8a8f98", bold: true });
  return { ...panel, marks: [...panel.marks.filter(({ symbol }) => symbol === "circle"), mark] };
}

export class Lesson extends Player {
  stage = 0; // of a topic: the question, then its answer. A quiz has two for each question
  scenes = new Scenes();

  constructor(parent, host) {
    super(parent, "course", HTML);
    Object.assign(this, { host, chart: new Chart(this.find(".picture")) });
    this.overview = new Overview(this.find(".overview"), (values) => host.overviewAddress(values));
    this.find(".reveal").onclick = () => this.setStage(1);
    this.find(".present").onclick = () => host.present();
    this.find(".previous").onclick = () => this.walk(-1);
    this.find(".next").onclick = () => this.walk(1);
    this.root.onclick = (event) => {
      const href = event.target.closest("a")?.getAttribute("href");
      if (!href?.startsWith("/")) return;
      event.preventDefault();
      host.go(placeOfLink(href));
    };
  }

  fill = (selector, html) => fill(this.find(selector), html);
  say = (text) => this.scenes.say(text, this.outline);
  defaults = () => Object.fromEntries(this.topic.controls.map((control) => [control.key, control.default]));

  get name() {
    return `${this.place.page}-${this.place.topic}`;
  }

  open(outline, presenting, { page, topic, values }) {
    const topics = outline.lessons[page] ?? {};
    if (!Object.hasOwn(topics, topic)) [topic] = Object.keys(topics);
    const isNew = page !== this.place?.page || topic !== this.place?.topic || presenting !== this.presenting;
    Object.assign(this, { outline, presenting, topic: topics[topic] ?? { controls: [] } });
    this.place = { page, topic, values: { ...this.defaults(), ...values } };
    if (isNew) {
      const isUntouched = this.topic.controls.every(({ key, default: usual }) => this.place.values[key] === usual);
      // Where the answer moves no control, the film's ending is the answer.
      const waits = presenting || (isUntouched && !Object.keys(this.topic.revealed ?? {}).length);
      Object.assign(this, { stage: 0, film: null, isUntouched, start: waits ? "first" : "last" });
    }
    const view = this.topic.questions ? "quiz" : topic ? "topic" : "overview";
    this.root.className = `player course shows-${view} ${presenting ? "presenting" : ""}`;
    this.root.lang = outline.lang;
    this.label();
    this.setControls();
    this.find(".quiz").replaceChildren(...quizPage(this.topic.questions ?? [], outline.words));
    if (view === "overview") this.overview.show(outline, this.route);
    else this.find(".overview").replaceChildren();
    // A line that leads only to pages which the host lacks is left out.
    for (const line of this.all(".overview :is(tr, li), .link")) {
      const links = [...line.querySelectorAll("a")];
      line.hidden = links.length > 0 && !links.some((link) => this.host.has(placeOfLink(link.getAttribute("href")).page));
    }
    this.find(".caption").style.minHeight = "";
    this.showStage();
    this.fitWindow();
    this.refresh();
    this.transport.show();
  }

  label() {
    const { words, titles, lessons, buttons } = this.outline;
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
    this.labelButtons(buttons);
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
    this.isUntouched = false;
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
    // A class waits for the answer. A reader alone needs only to try a control.
    const isAsking = this.stage === 0 && (this.presenting || this.isUntouched);
    const style = ({ spoiler }) => (spoiler && isAsking ? ' style="visibility: hidden"' : "");
    const blocks = (texts) => texts.map((text) => `<div${style(text)}>${this.say(text)}</div>`).join("");
    this.fill(".result", scene ? this.say(result) : this.outline.words.working);
    this.fill(".formulas", blocks(formulas));
    this.fill(".notes", blocks(notes));
    this.fill(".details", details.rows ? `<table>${cells("th", details.head)}${details.rows.map((row) => cells("td", row)).join("")}</table>` : this.say(details));
    this.root.classList.toggle("moves", step !== null);
    this.root.classList.toggle("drawn", panels.length > 0);
    // The caption only grows within a topic, or the picture would jump whenever a sentence wraps.
    const [caption, frame] = [this.find(".caption"), this.find(".picture")];
    if (panels.length) caption.style.minHeight = `${caption.offsetHeight}px`;
    frame.style.setProperty("--rows", panelRows(panels, this.chart.measure()).length);
    const look = { ...this.chart.measure(), say: this.say };
    this.chart.show(panels.length && look.width && { panels: isAsking ? panels.map(heldBack) : panels }, look);
    frame.ariaLabel = this.find(".result").textContent || this.find("[aria-current]")?.textContent;
    return step === null ? "" : `${this.outline.words.step} ${step} / ${this.film.at(-1).step}`;
  }

  slides() {
    const { film, say, outline, place } = this;
    const title = `${outline.titles[place.page]} · ${this.find("[aria-current]").textContent}`;
    const settings = this.topic.controls.map((control) => describe(control, place.values[control.key]));
    return (position) => {
      const { panels, result, step } = film[Math.min(Math.floor(position), film.length - 1)];
      const heading = step === null ? title : `${title} · ${outline.words.step} ${step}`;
      const figures = [[() => ({ panels }), [0, 0, 1, 1]]];
      return slideSvg({ title: heading, settings: settings.filter(Boolean), figures, caption: result, say });
    };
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
    this.all(".quiz section").forEach((question, number) => {
      question.hidden = this.presenting && number !== this.stage >> 1;
      if (!this.presenting || question.hidden) return;
      if (this.stage % 2) question.querySelector("button[data-right=true]").onclick();
      else question.replaceWith(quizPage(this.topic.questions, this.outline.words)[number]);
    });
  }

  // One step on or back. Presenting, that is first the answer and then the next topic, or the route's next stop.
  walk(way) {
    const stage = this.stage + way;
    if (this.presenting && stage >= 0 && stage < this.stages()) return this.setStage(stage);
    if (this.followRoute(way)) return;
    const { order, lessons } = this.outline;
    const { page, topic } = this.place;
    const topics = Object.keys(lessons[page] ?? {});
    const [neighbour, lesson] = [topics[topics.indexOf(topic) + way], order[order.indexOf(page) + way]];
    if (neighbour) this.host.go({ page, topic: neighbour });
    else this.host.go({ page: lesson ?? "course", topic: lesson && way < 0 ? "quiz" : undefined });
  }
}
