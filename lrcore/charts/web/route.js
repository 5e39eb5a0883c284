// A route: stops on several pages, which a clicker follows in order. The address holds `route` and `stop`.
//
// `route` is a name in `book.named`, or stops with spaces between them. A stop is `page`, `page.topic` or
// `playground.story`, perhaps with `?settings`. Stops count from 1; before the first and after the last is the overview.
import { element } from "./dom.js";

function placeOfStop(stop) {
  const [, page, topic, query] = stop.match(/^([^.?]*)\.?([^?]*)\??(.*)$/);
  const values = Object.fromEntries(new URLSearchParams(query));
  return page === "playground" && topic ? { page, values: { story: topic, ...values } } : { page, topic, values };
}

export class Route {
  // `book` comes from course/routes.py. `open(place)` shows a place, { page, topic, values }.
  constructor(book, { route = "", stop }, open) {
    Object.assign(this, { book, name: route, open });
    this.stops = this.stopsOf(route);
    this.stop = Number.parseInt(stop, 10) || 0;
    this.isUnderWay = this.stop >= 1 && this.stop <= this.stops.length;
  }

  // A pack may lack some lessons, and the route then passes them by.
  stopsOf(name) {
    const { named, pages } = this.book;
    const stops = Object.hasOwn(named, name) ? named[name] : name.split(/\s+/);
    return stops.filter((stop) => pages.includes(placeOfStop(stop).page));
  }

  go(name, stop, presenting) {
    const place = placeOfStop(this.stopsOf(name)[stop - 1] ?? "course");
    this.open({ ...place, values: { ...place.values, route: name, stop: String(stop), ...(presenting && { present: "1" }) } });
  }

  step(way, presenting) {
    const stop = Math.min(this.stop, this.stops.length + 1) + way;
    if (stop >= 0 && stop <= this.stops.length + 1) this.go(this.name, stop, presenting);
  }

  // “7 of 22”, between two buttons that do what a clicker does.
  badge(walk) {
    const { words } = this.book;
    const button = (way, sign, title) => element("button", { onclick: () => walk(way), title, ariaLabel: title }, sign);
    const count = words.count.replace("{stop}", this.stop).replace("{stops}", this.stops.length);
    return [button(-1, "‹", words.back), element("b", {}, count), button(1, "›", words.onward)];
  }
}
