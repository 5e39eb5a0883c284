// The two places where reviews are read: the list beside the matrix, and the typed review under its box.
import { element, escapeHtml, fill } from "../../../charts/web/dom.js";
import { count, percent } from "./figures.js";

const MOST_LISTED = 7;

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

  // Each of `reviews` is { row, text, colour }. Other reviews start at the first page.
  show(title, reviews, words) {
    this.size = [this.list.clientWidth, this.list.clientHeight];
    const key = [title, reviews.map(({ row }) => row)].join();
    if (key !== this.key) Object.assign(this, { key, reviews, starts: [0] });
    fill(this.title, escapeHtml(title));
    this.back.ariaLabel = words.earlier;
    this.on.ariaLabel = words.later;
    this.turn(this.starts);
  }

  turn(starts) {
    const [{ list, reviews }, start] = [this, starts.at(-1)];
    const tried = reviews.slice(start, start + MOST_LISTED);
    // Finding out how many fit lays the page out once more, so it is done only when needed.
    const page = JSON.stringify([tried, this.size]);
    if (page !== this.page) {
      const item = ({ row, text, colour }) => element("li", { row, title: text, style: `--mark: ${colour}` }, text);
      list.replaceChildren(...tried.map(item));
      const foot = list.getBoundingClientRect().bottom;
      const beyond = [...list.children].slice(1).filter((each) => each.getBoundingClientRect().bottom > foot);
      for (const each of beyond) each.remove();
    }
    const end = start + list.children.length;
    Object.assign(this, { starts, page });
    fill(this.range, reviews.length ? `${start + 1}–${end} / ${count(reviews.length)}` : "");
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
