// The playground's host in the pack: every story, its cure, and one slider.
//
// A story's values are `part` (1 is the cure), the slider's setting, such as { rate: "10" }, and switches of the view.
import { element } from "../../../charts/web/dom.js";
import { CONTROLS, placeOf } from "../../web/controls.js";
import { Playground } from "./playground.js";

export class Stories {
  // `visit(story, values)` hears of every change.
  constructor(parent, visit) {
    const [menu, slot, place] = [element("select"), element("div"), element("div")];
    parent.replaceChildren(element("div", { className: "chooser" }, menu, slot), place);
    const send = ({ scene }) => scene && this.go(scene[0], scene[1] ? { part: String(scene[1]) } : {});
    Object.assign(this, { menu, slot, visit, player: new Playground(place, send, false) });
    menu.onchange = () => this.go(menu.value, {});
  }

  // `told` comes from playground/offline.py.
  open(told, name, values, presenting) {
    const isOn = ([key, usual]) => [key, usual === false ? values[key] === "1" : usual];
    Object.assign(this, { told, presenting, story: null, view: Object.fromEntries(Object.entries(told.view).map(isOn)) });
    // A story's name may be its ending.
    this.menu.hidden = presenting;
    this.menu.ariaLabel = told.title;
    this.menu.replaceChildren(...Object.entries(told.stories).map(([key, { title }]) => new Option(title, key)));
    this.show(Object.hasOwn(told.stories, name) ? name : this.menu.value, values);
  }

  go(name, values) {
    this.visit(name, values);
    this.show(name, values);
  }

  show(name, values) {
    const { stories, runs, pieces, other } = this.told;
    const { parts, control, along } = stories[name];
    if (stories[name] !== this.story) {
      this.story = stories[name];
      this.slider = CONTROLS.slider(control, (value) => this.go(name, { ...(this.part && { part: "1" }), [control.key]: value }));
      this.slot.replaceChildren(this.slider.node);
    }
    this.part = values.part === "1" ? parts.length - 1 : 0;
    const slid = values[control.key] && along[this.part][placeOf(control, values[control.key])];
    const index = Number.isInteger(slid) ? slid : parts[this.part];
    this.menu.value = name;
    this.slider.show(control.options[along[this.part].indexOf(index)]);
    const joined = (record) =>
      Object.fromEntries(Object.entries(record).map(([key, piece]) => [key, Array.isArray(piece) ? piece.map(joined) : pieces[piece]]));
    const run = joined(runs[index]);
    // A run that only the slider leads to keeps the story's row, so that nothing moves under the hand.
    run.story ??= { caption: other, isCured: true, previous: [name, 0] };
    const atEnd = Number.isInteger(slid);
    this.player.load({ run, view: this.view, atEnd, presenting: this.presenting && !atEnd });
  }
}
