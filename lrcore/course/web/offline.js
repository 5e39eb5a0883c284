// The page that needs no server: the student pack, or one run of the playground.
// The pack's address is `#lesson/topic?key=value`, `#explore?key=value` or `#playground/story?key=value`.
import { Route } from "../../charts/web/route.js";
import { PackedExplorer } from "../explore/web/packed.js";
import { Playground } from "../playground/web/playground.js";
import { Stories } from "../playground/web/stories.js";
import { placeOf } from "./controls.js";
import { Lesson } from "./lesson.js";

const main = document.querySelector("main");

function hashOf({ page, topic, values = {} }) {
  const query = String(new URLSearchParams(values));
  return `#${page}${topic ? `/${topic}` : ""}${query && `?${query}`}`;
}

// A route of one's own may hold further question marks.
function readHash() {
  const [, path, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  return [path, Object.fromEntries(new URLSearchParams(query))];
}

class Pack {
  bundles = new Map();
  presenting = false;
  position = {}; // on a route
  lang = navigator.language.startsWith("zh") ? "zh" : "en";

  constructor() {
    [this.menu, this.switch] = document.querySelector(".bar").children;
    this.menu.onchange = () => this.show({ page: this.menu.value });
    this.switch.onclick = () => {
      this.lang = this.lang === "zh" ? "en" : "zh";
      history.replaceState(null, "", location.hash.replace(/\blang=\w+/, `lang=${this.lang}`) || "#");
      this.open();
    };
    addEventListener("hashchange", () => this.open().then(() => scrollTo(0, 0)));
  }

  unzip(name) {
    const unzipped = async () => {
      const text = document.getElementById(name).textContent;
      const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
      return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
    };
    if (!this.bundles.has(name)) this.bundles.set(name, unzipped());
    return this.bundles.get(name);
  }

  async open() {
    const turn = {};
    this.turn = turn;
    const [path, { lang, route, stop, present, ...asked }] = readHash();
    if (["zh", "en"].includes(lang)) this.lang = lang;
    if (route) this.presenting = present === "1";
    const outline = await this.unzip(`outline/${this.lang}`);
    let [page, topic] = path.split("/");
    if (!Object.hasOwn(outline.titles, page)) page = "course";
    const topics = outline.lessons[page] ?? {};
    if (page !== "playground" && !Object.hasOwn(topics, topic)) [topic] = Object.keys(topics);
    const bundle = { playground: page, explore: `${page}/${this.lang}` }[page] ?? `${page}/${topic}`;
    const content = document.getElementById(bundle) && (await this.unzip(bundle));
    const corpus = page === "explore" && (await this.unzip("explore/corpus"));
    if (turn !== this.turn) return;

    Object.assign(this, { outline, position: route ? { route, ...(stop && { stop }) } : {} });
    const way = new Route(outline.routes, this.position, (place) => this.show({ ...place, values: { ...place.values, lang: this.lang } }));
    document.documentElement.lang = this.lang;
    document.title = `${outline.titles[page]} – ${outline.words.app}`;
    // The stories have no button that leaves presenting, so they keep the bar.
    document.body.classList.toggle("bare", this.presenting && page !== "playground");
    this.switch.textContent = outline.words.other_language;
    this.menu.ariaLabel = outline.titles.course;
    const options = Object.entries(outline.titles).map(([name, title]) => new Option(title, name, false, name === page));
    this.menu.replaceChildren(...options);

    if (page === "explore") {
      const onVisit = (values) => this.remember({ page, values });
      const host = { onVisit, present: () => this.present(), leave: () => this.show({ page: "course" }) };
      if (!(this.shown instanceof PackedExplorer)) this.shown = new PackedExplorer(main, host);
      this.shown.player.setRoute(way);
      return this.shown.open(content, corpus, this.presenting, asked);
    }
    if (page === "playground") {
      const visit = (story, values) => this.remember({ page, topic: story, values });
      if (!(this.shown instanceof Stories)) this.shown = new Stories(main, visit);
      this.shown.player.setRoute(way);
      return this.shown.open({ ...content, ...content.told[this.lang] }, topic, asked, this.presenting && way.isUnderWay);
    }
    if (!(this.shown instanceof Lesson)) this.shown = new Lesson(main, this);
    this.shown.setRoute(way);
    const unpack = content && this.shown.scenes.add(content);
    Object.assign(this, { controls: topics[topic]?.controls ?? [], films: [], unpack });
    this.shown.open(outline, this.presenting, { page, topic, values: this.nearest(asked) });
  }

  // The pack holds fewer values than the dashboard, so a link gets the nearest that it has.
  nearest(values) {
    const pick = (control) => control.options[placeOf(control, values[control.key] ?? control.default)] ?? control.default;
    return Object.fromEntries(this.controls.map((control) => [control.key, pick(control)]));
  }

  film({ values }) {
    const number = this.controls.reduce((sum, { key, options }) => sum * options.length + options.indexOf(values[key]), 0);
    this.films[number] ??= this.unpack(number);
    return this.films[number];
  }

  has = (page) => Object.hasOwn(this.outline.titles, page);

  overviewAddress = (values) => String(new URL(hashOf({ page: "course", values }), location.href));

  // On a route, the address holds all that a reload needs.
  onRoute({ values, ...place }) {
    const kept = this.position.route && { ...this.position, lang: this.lang, ...(this.presenting && { present: "1" }) };
    return { ...place, values: { ...values, ...kept } };
  }

  remember = (place) => history.replaceState(null, "", hashOf(this.onRoute(place)));

  show({ page, topic, values: { story, ...values } = {} }) {
    if (this.has(page)) location.hash = hashOf({ page, topic: story ?? topic, values });
  }

  // A link in a lesson is a detour from the route. One in the overview leaves it.
  go(place) {
    this.show(this.shown.place.page === "course" ? place : this.onRoute(place));
  }

  visit({ page, topic, values }, isSettled) {
    const changed = this.controls.filter(({ key, default: usual }) => values[key] !== usual);
    const kept = Object.fromEntries(changed.map(({ key }) => [key, values[key]]));
    if (isSettled) this.remember({ page, topic, values: kept });
  }

  present() {
    this.presenting = !this.presenting;
    const [path, { present, ...values }] = readHash();
    this.remember({ page: path, values });
    this.open();
  }
}

async function start() {
  const run = document.getElementById("run");
  if (run) new Playground(main, () => {}, false).load(JSON.parse(run.textContent));
  else await new Pack().open();
  // The notice goes last, so that no failure leaves a blank page.
  document.querySelector(".unable").remove();
  main.querySelector(".player").player.fitWindow();
}

document.body.classList.toggle("no-mathml", !window.MathMLElement);
start();
