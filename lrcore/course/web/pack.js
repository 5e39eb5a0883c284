// The player's host in the pack. The address is `#lesson/topic?key=value`, or `#playground/story`.
class Pack {
  bundles = new Map();
  presenting = false;

  constructor() {
    this.player = new Player(document.querySelector(".course"), this);
    this.frame = document.querySelector("iframe");
    this.menu = document.querySelector(".bar select");
    this.switch = document.querySelector(".bar button");
    this.lang = navigator.language.startsWith("zh") ? "zh" : "en";
    this.menu.onchange = () => this.go({ page: this.menu.value });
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
    const turn = (this.turn = {});
    const [path, query] = location.hash.slice(1).split("?");
    const { lang, ...asked } = Object.fromEntries(new URLSearchParams(query));
    if (["zh", "en"].includes(lang)) this.lang = lang;
    const outline = (this.outline = await this.unzip(`outline/${this.lang}`));
    let [page, topic] = path.split("/");
    if (!this.has(page)) page = "course";
    const topics = outline.lessons[page] ?? {};
    if (page !== "playground" && !Object.hasOwn(topics, topic)) [topic] = Object.keys(topics);
    const bundle = page === "playground" ? `playground/${this.lang}` : `${page}/${topic}`;
    const content = document.getElementById(bundle) && (await this.unzip(bundle));
    if (turn !== this.turn) return;

    document.documentElement.lang = this.lang;
    document.title = `${outline.titles[page]} – ${outline.words.app}`;
    document.body.className = page === "playground" ? "stories" : this.presenting ? "bare" : "";
    this.switch.textContent = outline.words.other_language;
    this.menu.ariaLabel = outline.titles.course;
    this.menu.replaceChildren(...Object.entries(outline.titles).map(([name, title]) => new Option(title, name, false, name === page)));
    // A frame takes its name once, so each story gets a new one.
    const stories = page === "playground" ? { name: topic ?? "", srcdoc: content } : {};
    const frame = element("iframe", { title: outline.titles.playground, allow: "fullscreen", ...stories });
    this.frame.replaceWith(frame);
    this.frame = frame;
    if (page === "playground") return;

    Object.assign(this, { controls: topics[topic]?.controls ?? [], films: [], unpack: content && this.player.scenes.add(content) });
    this.player.open(outline, this.presenting, { page, topic, values: this.nearest(asked) });
  }

  // The pack holds fewer values than the dashboard, so a link gets the nearest that it has.
  nearest(values) {
    const pick = (control) => control.options[placeOf(control, values[control.key] ?? control.default)] ?? control.default;
    return Object.fromEntries(this.controls.map((control) => [control.key, pick(control)]));
  }

  film({ values }) {
    const number = this.controls.reduce((sum, { key, options }) => sum * options.length + options.indexOf(values[key]), 0);
    return (this.films[number] ??= this.unpack(number));
  }

  has = (page) => Object.hasOwn(this.outline.titles, page);

  hash({ page, topic, values = {} }) {
    if (page === "playground") return `#playground/${values.story ?? ""}`;
    const query = String(new URLSearchParams(values));
    return `#${page}${topic ? `/${topic}` : ""}${query && `?${query}`}`;
  }

  go(place) {
    if (this.has(place.page)) location.hash = this.hash(place);
  }

  visit({ page, topic, values }, isSettled) {
    const changed = this.controls.filter(({ key, default: usual }) => values[key] !== usual).map(({ key }) => [key, values[key]]);
    if (isSettled) history.replaceState(null, "", this.hash({ page, topic, values: Object.fromEntries(changed) }));
  }

  present() {
    this.presenting = !this.presenting;
    this.open();
  }
}

if (window.DecompressionStream) {
  document.querySelector(".unable").remove();
  new Pack().open();
}
