// The two places where reviews are read: the list beside the matrix, and the typed review under its box.
import { element, escapeHtml, fill } from "../../../charts/web/dom.js";
import { count, percent } from "./figures.js";

// As many reviews as fit, so that nothing scrolls. The arrows turn to the next ones.
export class ReviewList {
  starts = [0]; // of the pages up to the one that is shown

  // `point(row)` hears which review the mouse is on.
  constructor(root, point) {
    root.innerHTML = '<header><b></b><span></span><button>‹</button><button>›</button></header><ol></ol>';
    const [title, range, back, on, list] = root.querySelectorAll("b, span, button, ol");
    Object.assign(this, { title, range, back, on, list });
    back.onclick = () => this.turn(this.starts.slice(0, -1));
    on.onclick = () => this.turn([...this.starts, this.starts.at(-1) + list.children.length]);
    list.onpointerover = ({ target }) => point(target.closest("li")?.row ?? -1);
    list.onpointerleave = () => point(-1);
  }

  // Each of `reviews` is { row, text, colour }.
  show(title, reviews, words) {
    const key = JSON.stringify([title, this.list.clientWidth, this.list.clientHeight, reviews.map(({ row }) => row)]);
    if (key === this.key) return;
    Object.assign(this, { key, reviews });
    this.title.textContent = title;
    this.back.ariaLabel = words.earlier;
    this.on.ariaLabel = words.later;
    this.turn([0]);
  }

  turn(starts) {
    const [{ list, reviews }, start] = [this, starts.at(-1)];
    const item = ({ row, text, colour }) => element("li", { row, title: text, style: `--mark: ${colour}` }, text);
    list.replaceChildren(...reviews.slice(start, start + 20).map(item));
    const foot = list.getBoundingClientRect().bottom;
    const beyond = [...list.children].slice(1).filter((each) => each.getBoundingClientRect().bottom > foot);
    for (const each of beyond) each.remove();
    const end = start + list.children.length;
    this.starts = starts;
    this.range.textContent = reviews.length ? `${start + 1}–${end} / ${count(reviews.length)}` : "";
    this.back.disabled = !start;
    this.on.disabled = end >= reviews.length;
  }
}

// The typed review's words, each tinted by its part in the score, and the verdict.
export function writeReview(root, { words, colours, classes }, review) {
  const chip = ({ word, part, colour = colours.classes[+(part > 0)] }) => {
    if (Number.isNaN(part)) return `<s title="${escapeHtml(words.unknown_word)}">${escapeHtml(word)}</s>`;
    const tint = `--mark: ${colour}; --depth: ${percent(0.6 * Math.tanh(Math.abs(part)))}`;
    return `<span style="${tint}">${escapeHtml(word)} <small>${part < 0 ? "−" : "+"}${Math.abs(part).toFixed(1)}</small></span>`;
  };
  const intercept = review.isKnown ? [{ word: words.intercept, part: review.intercept, colour: colours.grey }] : [];
  fill(root.querySelector(".parts"), [...review.words, ...intercept].map(chip).join(""));
  const verdict = `<b style="color: ${colours.classes[review.verdict]}">${escapeHtml(classes[review.verdict])}</b>
    <span>${escapeHtml(words.chance)} <strong>${percent(review.p)}</strong></span>`;
  fill(root.querySelector(".judged"), review.isKnown ? verdict : review.words.length ? escapeHtml(words.unknown) : "");
}
