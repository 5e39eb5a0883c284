// Play, pause, step and scrub through the frames of an animation.
import { clamp } from "./scales.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const KEYS = {
  toggle: [" "],
  back: ["ArrowLeft", "PageUp", ","],
  forward: ["ArrowRight", "PageDown", "."],
  first: ["Home"],
  last: ["End"],
  faster: ["+", "="],
  slower: ["-"],
};
const FILM_SECONDS = 0.08;
const button = (act, paths, className = "") =>
  `<button data-do="${act}" class="${className}"><svg viewBox="0 0 16 16">${paths}</svg></button>`;
const HTML = `
  ${button("first", '<path d="M2 3h2v10H2zM9 3v10L4 8zM14 3v10L9 8z"/>')}
  ${button("back", '<path d="M11 3h2v10h-2zM9 3v10L3 8z"/>')}
  ${button("toggle", '<path class="play" d="M4 2v12l10-6z"/><path class="pause" d="M4 3h3v10H4zM9 3h3v10H9z"/>', "primary")}
  ${button("forward", '<path d="M3 3h2v10H3zM7 3v10l6-5z"/>')}
  <input class="scrub" type="range" min="0"><span class="step"></span><select class="speed"></select>`;

// Frames a second: slow at first, where each step is large enough to follow.
const pace = (position) => Math.min(2 + position / 2, 36);

export class Transport {
  position = 0; // in frames; between two of them while playing
  end = 0;
  speed = 1;
  playing = false;
  isSmooth = false; // whether the player draws the positions between frames
  onSpeed = () => {};

  // `draw(position)` is called at most once for each frame of the screen, and returns what to call the step.
  constructor(root, draw) {
    root.innerHTML = HTML;
    const [scrub, step, speeds] = root.querySelectorAll(".scrub, .step, .speed");
    Object.assign(this, { root, draw, scrub, step, speeds });
    for (const each of root.querySelectorAll("button")) each.onclick = () => this[each.dataset.do]();
    scrub.oninput = () => this.go(scrub.valueAsNumber);
    speeds.append(...SPEEDS.map((each) => new Option(`${each}×`, each, false, each === 1)));
    speeds.onchange = () => this.setSpeed(Number(speeds.value));
  }

  label(words) {
    for (const node of this.root.querySelectorAll("button, input, select")) {
      node.title = node.ariaLabel = words[node.dataset.do ?? node.className];
    }
  }

  // Says whether the key was one of the transport's. A hidden transport has none.
  press(key) {
    const act = this.root.clientWidth && Object.keys(KEYS).find((name) => KEYS[name].includes(key));
    if (act) this[act]();
    return Boolean(act);
  }

  redraw() {
    this.request ??= requestAnimationFrame((now) => {
      this.request = null;
      if (this.playing) this.advance(now);
      this.show();
    });
  }

  show() {
    if (!this.root.isConnected) return;
    this.step.textContent = this.draw(this.position);
    this.root.classList.toggle("playing", this.playing);
    Object.assign(this.scrub, { max: this.end, value: Math.floor(this.position) });
  }

  advance(now) {
    // A tab that was hidden carries on from where it was.
    const seconds = Math.min((now - (this.before ?? now)) / 1000, 0.25);
    this.before = now;
    this.position += pace(this.position) * this.speed * seconds;
    if (this.position >= this.end) this.last();
    else this.redraw();
  }

  // What playing from the start shows, as [position, seconds].
  film() {
    const frames = [];
    for (let at = 0; at < this.end; ) {
      const rate = pace(at) * this.speed;
      frames.push([at, this.isSmooth ? FILM_SECONDS : 1 / rate]);
      at += this.isSmooth ? rate * FILM_SECONDS : 1;
    }
    return [...frames, [this.end, 0]];
  }

  play(position) {
    this.go(position);
    Object.assign(this, { playing: true, before: null });
  }

  go(frame) {
    Object.assign(this, { playing: false, position: clamp(frame, 0, this.end) });
    this.redraw();
  }

  setSpeed(speed = this.speed) {
    const isNew = speed !== this.speed;
    this.speeds.value = this.speed = speed;
    if (isNew) this.onSpeed(speed);
  }

  toggle() {
    if (this.playing) this.go(Math.floor(this.position));
    else this.play(this.position < this.end ? this.position : 0);
  }

  first = () => this.go(0);
  last = () => this.go(this.end);
  back = () => this.go(Math.ceil(this.position) - 1);
  forward = () => this.go(Math.floor(this.position) + 1);
  faster = () => this.setSpeed(SPEEDS[SPEEDS.indexOf(this.speed) + 1]);
  slower = () => this.setSpeed(SPEEDS[SPEEDS.indexOf(this.speed) - 1]);
}
