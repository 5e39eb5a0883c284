// The live box. Everything that a user typed is set as text, never as markup.
import { element } from "../../charts/web/dom.js";

const STRONG_PUSH = 2.5;

function signed(value) {
  const size = Math.abs(value).toFixed(2);
  return `${value < 0 && size !== "0.00" ? "−" : "+"}${size}`;
}

function piece([text, push, number]) {
  const word = element("span", {}, text);
  const strength = 65 * Math.min(1, Math.abs(push) / STRONG_PUSH) ** 0.7;
  const colour = push < 0 ? "var(--negative)" : "var(--positive)";
  word.style.background = `color-mix(in srgb, ${colour} ${strength}%, transparent)`;
  return element("span", {}, word, element("small", {}, number === null ? "" : signed(number)));
}

function entry([name, number], className = "") {
  return element("span", { className }, `${name} `, element("b", {}, signed(number)));
}

export default function ({ data, parentElement, setStateValue }) {
  const find = (selector) => parentElement.querySelector(selector);
  const [live, box] = [find(".live"), find("textarea")];
  // Half of a surrogate pair could be neither sent nor stored.
  const send = () => setStateValue("text", box.value.replace(/\p{Surrogate}/gu, "\ufffd"));

  // After the first draw the box owns its text: an answer may be several keystrokes old.
  if (!live.dataset.drawn) box.value = data.text;
  live.dataset.drawn = true;
  box.placeholder = box.ariaLabel = data.label;
  box.oninput = (event) => event.isComposing || send();
  box.sendComposed ??= () => box.oninput({});
  box.addEventListener("compositionend", box.sendComposed);

  const examples = find(".examples");
  if (examples.textContent !== data.examples.join("")) {
    const use = (text) => () => box.oninput((box.value = text));
    examples.replaceChildren(...data.examples.map((text) => element("button", { onclick: use(text) }, text)));
  }

  for (const [name, colour] of Object.entries(data.colours)) live.style.setProperty(`--${name}`, colour);
  live.style.setProperty("--side", data.colours[data.side ?? "grey"]);
  live.style.setProperty("--share", data.share ?? 0);
  live.dataset.read = data.text;
  find(".percent").textContent = data.percent ?? "–";
  for (const name of ["meaning", "verdict"]) find(`.${name}`).textContent = data[name] ?? "";
  find(".pieces").replaceChildren(...(data.pieces ?? []).map(piece));
  const entries = data.total ? [...data.others.map((other) => entry(other)), entry(data.total, "total")] : [];
  find(".sum").replaceChildren(...entries);
}
