// A topic's controls. Values are strings, written as in the address.
import { element } from "../../charts/web/dom.js";

// The place of a value among a control's options. A link may name a number between two of them.
export function placeOf({ options, kind }, value) {
  if (options.includes(value) || !["slider", "scale"].includes(kind)) return options.indexOf(value);
  const distances = options.map((option) => Math.abs(option - value) || (option - value === 0 ? 0 : Infinity));
  const nearest = Math.min(...distances);
  return nearest < Infinity ? distances.indexOf(nearest) : -1;
}

const readable = (value) => value.replace("inf", "∞").replace(/^-/, "−");

// A control's setting in words, for a slide. A switch that is off has none.
export function describe({ kind, label, options, names }, value) {
  if (kind === "switch") return value === "1" ? label : "";
  return `${label}: ${{ choice: names[options.indexOf(value)], text: value }[kind] ?? readable(value)}`;
}

// Each returns { node, show(value) }, and calls set(value, isSettled) as the hand moves.
export const CONTROLS = {
  slider(control, set) {
    const { label, options } = control;
    const input = element("input", { type: "range", min: 0, max: options.length - 1, ariaLabel: label });
    const output = element("output");
    input.oninput = () => set(options[input.value], false);
    input.onchange = () => set(options[input.value], true);
    return {
      node: element("label", { className: "slider" }, element("span", {}, label), output, input),
      show(value) {
        input.value = placeOf(control, value);
        output.value = input.ariaValueText = readable(value);
      },
    };
  },

  scale: (control, set) => CONTROLS.slider(control, set),

  choice({ label, options, names }, set) {
    const buttons = options.map((option, place) => element("button", { onclick: () => set(option, true) }, names[place]));
    return {
      node: element("div", { className: "choice", role: "group", ariaLabel: label }, element("span", {}, label), ...buttons),
      show: (value) => buttons.forEach((button, place) => (button.ariaPressed = options[place] === value)),
    };
  },

  switch({ label }, set) {
    const input = element("input", { type: "checkbox", onchange: () => set(input.checked ? "1" : "0", true) });
    return { node: element("label", { className: "switch" }, input, label), show: (value) => (input.checked = value === "1") };
  },

  text({ label, longest }, set) {
    const input = element("input", { type: "text", maxLength: longest, autocomplete: "off" });
    // An input method's unfinished letters are not text yet.
    let isComposing = false;
    input.oninput = () => isComposing || set(input.value, false);
    input.addEventListener("compositionstart", () => (isComposing = true));
    input.addEventListener("compositionend", () => {
      isComposing = false;
      input.oninput();
    });
    input.onchange = () => set(input.value, true);
    return {
      node: element("label", { className: "text" }, element("span", {}, label), input),
      show: (value) => isComposing || input.value === value || (input.value = value),
    };
  },
};
