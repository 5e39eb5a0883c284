// The playground's host in the pack: every story, its cure, and one slider.
//
// A story's values are `part` (1 is the cure), or the slider's setting, such as { rate: "10" }.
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
  open(told, name, values) {
    Object.assign(this, { told, story: null });
    this.menu.ariaLabel = told.title;
    this.menu.replaceChildren(...Object.entries(told.stories).map(([key, { title }]) => new Option(title, key)));
    this.show(Object.hasOwn(told.stories, name) ? name : this.menu.value, values);
  }

  go(name, values) {
    this.visit(name, values);
    this.show(name, values);
  }

  show(name, values) {
    const { stories, runs, pieces, view, other } = this.told;
    const { parts, control, along } = stories[name];
    if (stories[name] !== this.story) {
      this.story = stories[name];
      this.slider = control && CONTROLS.slider(control, (value) => this.go(name, { [control.key]: value }));
      this.slot.replaceChildren(this.slider?.node ?? "");
    }
    const slid = control && values[control.key] && along[placeOf(control, values[control.key])];
    const index = Number.isInteger(slid) ? slid : parts.at(values.part === "1" ? -1 : 0);
    this.menu.value = name;
    this.slot.hidden = !along.includes(index);
    if (!this.slot.hidden) this.slider.show(control.options[along.indexOf(index)]);
    const run = Object.fromEntries(Object.entries(runs[index]).map(([key, piece]) => [key, pieces[piece]]));
    // A run that only the slider leads to keeps the story's row, so that nothing moves under the hand.
    run.story ??= { caption: other, isCured: true, previous: [name, 0] };
    this.player.load({ run, view, atEnd: Number.isInteger(slid) });
  }
}
