// A page of reviews. Whatever a customer wrote is set as text, never as markup.
import { element } from "../../charts/web/dom.js";

export default function ({ data, parentElement, setTriggerValue }) {
  const verdict = ({ id, said, answer }) => {
    if (!data.labels.length) return element("span", { className: "verdict" }, said);
    const options = data.labels.map(([value, name]) => new Option(value === answer ? `✓ ${name}` : name, value));
    const menu = element("select", { className: "verdict", title: data.words.correct, ariaLabel: data.words.correct },
      new Option(answer ? data.words.take_back : said, ""), ...options);
    menu.value = answer;
    menu.onchange = () => setTriggerValue("correction", { id, label: menu.value });
    return menu;
  };

  const notThis = ({ id }) => element("button", {
    className: "not-this", title: data.words.not_this_help, onclick: () => setTriggerValue("exclusion", id),
  }, data.words.not_this);

  // Each message holds every tick since the list was drawn, as a quick second one replaces the first.
  const ticks = new Map();
  const tick = ({ id, handled }) => {
    const box = element("input", { type: "checkbox", checked: handled });
    box.onchange = () => setTriggerValue("ticks", [...ticks.set(id, box.checked)]);
    return element("label", {}, box, data.words.handled);
  };

  const item = (review) => {
    const [before, marked, after] = review.pieces;
    const text = element("p", {}, before, element("mark", {}, marked), after);
    if (review.alert) text.prepend(element("b", { className: "alert" }, review.alert));
    const controls = element("span", {}, review.alert ? tick(review) : verdict(review));
    if (review.has_clause) controls.prepend(notThis(review));
    const made = element("li", {}, text, element("small", {}, review.beside), controls);
    made.style.setProperty("--side", data.colours[review.verdict] ?? "gray");
    return made;
  };

  const list = parentElement.querySelector("ol");
  // A correction leaves the list where it was; other reviews begin at the top.
  const opening = `${data.first} ${data.reviews[0].id}`;
  const top = list.dataset.opening === opening ? list.scrollTop : 0;
  list.replaceChildren(...data.reviews.map(item));
  list.dataset.opening = opening;
  list.classList.toggle("general", data.general);
  list.tabIndex = 0;
  list.scrollTop = top;
}
