// A lesson's host in the dashboard. It asks Python, ahead of the hand, for every film that is one control away.
import { component } from "../../charts/web/player.js";
import { placeOf } from "./controls.js";
import { Lesson } from "./lesson.js";

const keyOf = ({ topic, values }) => `${topic}?${new URLSearchParams(Object.entries(values).sort())}`;
const MOST_FILMS = 5000;

class Dashboard {
  films = new Map();
  asked = 0;

  constructor(parent, send) {
    Object.assign(this, { send, player: new Lesson(parent, this) });
  }

  has = () => true;
  overviewAddress = (values) => String(new URL(`course?${new URLSearchParams(values)}`, location.href));
  film = (place) => this.films.get(keyOf(place))?.();
  present = () => this.ask({ present: !this.player.presenting });

  go(place) {
    if (place.page !== this.player.place.page) return this.ask({ go: place });
    this.player.open(this.player.outline, this.player.presenting, place);
    this.visit(this.player.place, true);
  }

  visit(place, isSettled) {
    clearTimeout(this.pause);
    if (isSettled) this.address = place;
    if (isSettled) this.ask();
    else if (!this.film(place)) this.pause = setTimeout(() => this.ask(), 40);
  }

  // The missing films, nearest first. Python sends as many as it can in a moment, and is then asked again.
  missing() {
    const { place, topic } = this.player;
    const near = topic.controls.flatMap((control) => {
      const here = placeOf(control, place.values[control.key]);
      const options = control.kind === "text" ? [] : control.options;
      return options.map((value, at) => [Math.abs(at - here) / options.length, { ...place.values, [control.key]: value }]);
    });
    const all = topic.words === undefined ? [] : [place.values, ...near.sort(([a], [b]) => a - b).map(([, values]) => values)];
    return all.filter((values) => !this.film({ topic: place.topic, values }));
  }

  ask(more) {
    this.send({ number: ++this.asked, address: this.address, topic: this.player.place.topic, wanted: this.missing(), ...more });
  }

  receive({ outline, presenting, address, answers, topic, wanted, encoded }) {
    if (this.films.size > MOST_FILMS) this.films.clear();
    const unpack = this.player.scenes.add(encoded);
    wanted.forEach((values, number) => {
      let film;
      if (!this.film({ topic, values })) this.films.set(keyOf({ topic, values }), () => (film ??= unpack(number)));
    });
    // An answer that is no reply to the player comes from a link, the Back button or the language switch.
    const isMoved = !this.address || (!answers && keyOf(address) !== keyOf(this.address));
    if (isMoved) this.address = address;
    if (isMoved || presenting !== this.player.presenting || outline.lang !== this.player.outline.lang) {
      this.player.open(outline, presenting, this.address);
    } else this.player.refresh();
    const isAhead = !this.missing().length;
    this.player.root.dataset.ahead = isAhead;
    if (!isAhead && (!answers || answers === this.asked)) this.ask();
  }
}

export default component((parent, send) => {
  const dashboard = new Dashboard(parent, send);
  return (message) => dashboard.receive(message);
});
