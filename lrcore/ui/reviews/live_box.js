// The live box. Everything that a user typed is set as text, never as markup.
const STRONG_PUSH = 2.5;
const NOTABLE_PUSH = 0.05;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function piece([text, push]) {
  const number = `${push < 0 ? "−" : "+"}${Math.abs(push).toFixed(2)}`;
  const note = element("small", {}, Math.abs(push) >= NOTABLE_PUSH ? number : "");
  const made = element("span", { title: number }, element("span", {}, text), note);
  const strength = 65 * Math.min(1, Math.abs(push) / STRONG_PUSH) ** 0.7;
  const colour = push < 0 ? "var(--negative)" : "var(--positive)";
  made.firstChild.style.background = `color-mix(in srgb, ${colour} ${strength}%, transparent)`;
  made.dataset.push = push;
  return made;
}

export default function ({ data, parentElement, setStateValue }) {
  const find = (selector) => parentElement.querySelector(selector);
  const [live, box] = [find(".live"), find("textarea")];
  const send = () => setStateValue("text", box.value);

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
  for (const name of ["meaning", "verdict", "sum"]) find(`.${name}`).textContent = data[name] ?? "";
  find(".pieces").replaceChildren(...(data.pieces ?? []).map(piece));
}
