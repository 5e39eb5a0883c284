// The overview of the course: every topic, the ready-made routes, and a route of one's own.
import { element } from "../../charts/web/dom.js";

const withoutSettings = (stop) => stop.split("?")[0];

export class Overview {
  ticked = null; // the stops of the route that is being made

  // `addressOf(values)` gives the overview's whole address with these keys.
  constructor(node, addressOf) {
    Object.assign(this, { node, addressOf });
  }

  show({ order, titles, lessons, stories, overview }, route) {
    const { named, words } = route.book;
    const button = (name, onclick, className = "") => element("button", { onclick, className }, words[name]);
    // A link to one's own route opens with its stops ticked.
    if (route.name !== this.route?.name && route.stops.length && !Object.hasOwn(named, route.name)) this.ticked = route.stops;
    this.route = route;

    const line = (stop, href, innerHTML) => {
      const box = element("input", { type: "checkbox", value: stop, onchange: () => this.tick(stop, box.checked) });
      const link = element("a", { href, innerHTML });
      box.ariaLabel = link.textContent;
      return element("p", {}, element("label", {}, box, element("b")), link);
    };
    const card = (page, ...lines) => element("section", {}, element("h2", {}, titles[page]), ...lines);
    const topics = (page) => Object.entries(lessons[page]).map(([topic, { name }]) => line(`${page}.${topic}`, `/${page}?topic=${topic}`, name));
    const told = Object.entries(stories).map(([story, name]) => line(`playground.${story}`, `/playground?story=${story}`, name));
    const shows = card("playground", ...told, line("explore", "/explore", titles.explore));
    shows.lastChild.className = "apart";

    const parts = Object.entries(overview).map(([className, innerHTML]) => element("section", { className, innerHTML }));
    for (const name of Object.keys(named)) {
      const start = button("start", () => route.go(name, 1, true), "primary");
      const adapt = button("adapt", () => this.setTicked(route.stopsOf(name)));
      const part = parts.find(({ className }) => className === `route_${name}`);
      part.firstChild.after(element("p", { className: "actions" }, start, adapt));
    }
    parts[0].append(button("make", () => this.setTicked([]), "make"));
    this.link = element("input", { type: "text", className: "text", readOnly: true, ariaLabel: words.link, onfocus: () => this.link.select() });
    this.count = element("span");
    this.start = button("start", () => route.go(this.ticked.join(" "), 1, true), "primary");
    const isOver = route.stops.length > 0 && route.stop > route.stops.length;
    this.node.replaceChildren(
      element("p", { className: "finished", hidden: !isOver }, words.finished),
      element("div", { className: "routes" }, ...parts),
      element("p", { className: "actions own" }, this.count, this.link, this.start, button("discard", () => this.setTicked(null))),
      element("div", { className: "cards" }, ...order.map((page) => card(page, ...topics(page))), shows),
    );
    this.setTicked(this.ticked);
  }

  tick(stop, isTicked) {
    const others = this.ticked.filter((each) => withoutSettings(each) !== stop);
    this.setTicked(isTicked ? [...others, stop] : others);
  }

  setTicked(ticked) {
    const { words } = this.route.book;
    this.ticked = ticked;
    this.node.classList.toggle("ticking", ticked !== null);
    if (!ticked) return;
    for (const box of this.node.querySelectorAll("[type=checkbox]")) {
      const number = ticked.map(withoutSettings).indexOf(box.value) + 1;
      box.checked = number > 0;
      box.nextSibling.textContent = number || "";
    }
    this.count.textContent = ticked.length ? words.ticked.replace("{stops}", ticked.length) : words.tick;
    this.link.value = this.addressOf({ route: ticked.join(" ") });
    this.link.hidden = this.start.hidden = !ticked.length;
  }
}
