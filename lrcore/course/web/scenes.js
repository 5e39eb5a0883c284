// Films as encoding.py sends them, and their sentences in the reader's language.
import { escapeHtml } from "../../charts/web/dom.js";

export class Scenes {
  phrases = {};

  // A function from a film's number to the film. Parts are unpacked when they are first needed, and once.
  add({ films, parts, phrases }) {
    Object.assign(this.phrases, phrases);
    const unpacked = [];
    const part = (number) =>
      (unpacked[number] ??=
        typeof parts[number] === "string" ? parts[number].split(" ").filter(Boolean).map(Number) : unpack(parts[number]));
    const unpack = (value) => {
      if (Array.isArray(value)) return value.map(unpack);
      if (value === null || typeof value !== "object") return value;
      if ("@" in value) return part(value["@"]);
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, unpack(each)]));
    };
    return (number) => unpack(films[number]);
  }

  // HTML for a text. Only phrases hold markup: every other string may be a user's, and is escaped.
  say(text, { lang, comma }) {
    const say = (each) => {
      if (typeof each === "string") return escapeHtml(each);
      if (Array.isArray(each)) return each.map(say).join(comma);
      return this.phrases[each.say][lang].replace(/⟦(\d+)⟧/g, (_, hole) => say(each.values[hole]));
    };
    return say(text);
  }
}
