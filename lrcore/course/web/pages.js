// The two pages without a scene: a lesson's quiz, and the overview of the course.
import { element } from "../../charts/web/dom.js";

// Each question says at once whether an answer is right, and why.
export function quizPage(questions, words) {
  return questions.map(({ text, answers }, number) => {
    const verdict = element("p", { className: "verdict", role: "status" });
    const buttons = answers.map(({ right, text, why }) => {
      const button = element("button", { innerHTML: text });
      button.dataset.right = right;
      button.onclick = () => {
        buttons.forEach((each) => (each.ariaPressed = each === button));
        verdict.dataset.right = right;
        verdict.innerHTML = `<b>${right ? `✓ ${words.right}` : `✗ ${words.wrong}`}</b> ${why}`;
      };
      return button;
    });
    return element("section", {}, element("h2", { innerHTML: `${number + 1}. ${text}` }), ...buttons, verdict);
  });
}

export function overviewPage({ order, titles, lessons, overview }) {
  const card = (name) => {
    const links = Object.entries(lessons[name]).map(([topic, { name: innerHTML }]) =>
      element("a", { href: `/${name}?topic=${topic}`, innerHTML }),
    );
    return element("section", {}, element("h2", {}, titles[name]), ...links);
  };
  const parts = Object.entries(overview).map(([className, innerHTML]) => element("section", { className, innerHTML }));
  return [element("div", { className: "cards" }, ...order.map(card)), element("div", { className: "routes" }, ...parts)];
}

// A link within the product, `/loss?topic=mistake&p=0.01`, as a place: { page, topic, values }.
export function placeOfLink(href) {
  const [page, query] = href.slice(1).split("?");
  const { topic, ...values } = Object.fromEntries(new URLSearchParams(query));
  return { page, topic, values };
}
