// A lesson's quiz.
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
