// The explorer's host in the pack.
import { placeOf } from "../../web/controls.js";
import { Explorer } from "./explorer.js";

const LONGEST_WORD = 8;

export class PackedExplorer {
  // `onVisit(values)` hears of the settings that differ from the defaults.
  constructor(parent, { onVisit, present, leave }) {
    Object.assign(this, { onVisit, present, leave, player: new Explorer(parent, this) });
  }

  // A link's value that is none of its control's gives the nearest one, or the default.
  open(screen, corpus, presenting, asked) {
    const pick = ([key, control]) => {
      const value = asked[key] ?? control.default;
      if (control.kind === "text") return [key, value.slice(0, control.longest)];
      return [key, control.options[placeOf(control, value)] ?? control.default];
    };
    this.player.open(screen, corpus, presenting, Object.fromEntries(Object.entries(screen.controls).map(pick)));
  }

  visit(values) {
    const usual = this.player.defaults();
    this.onVisit(Object.fromEntries(Object.entries(values).filter(([key, value]) => value !== usual[key])));
  }

  // The pack has no jieba, so it takes the longest known word at each place.
  cut(text) {
    const words = [];
    for (let rest of text.normalize("NFKC").toLowerCase().match(/[a-z\d]+|\p{Script=Han}+/gu) ?? []) {
      while (rest) {
        const letters = [...rest].slice(0, LONGEST_WORD);
        while (letters.length > 1 && !this.player.ids.has(letters.join(""))) letters.pop();
        words.push(/^[a-z\d]/.test(rest) ? rest : letters.join(""));
        rest = rest.slice(words.at(-1).length);
      }
    }
    return words;
  }
}
