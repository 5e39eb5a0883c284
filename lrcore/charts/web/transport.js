// Play, pause, step and scrub through the frames of an animation. `root` holds transport.html.
class Transport {
  static SPEEDS = [0.25, 0.5, 1, 2, 4];
  static KEYS = {
    " ": "toggle",
    ArrowLeft: "back",
    PageUp: "back",
    ",": "back",
    ArrowRight: "forward",
    PageDown: "forward",
    ".": "forward",
    Home: "first",
    End: "last",
    "+": "faster",
    "=": "faster",
    "-": "slower",
  };
  // Frames a second: slow at first, where each step is large enough to follow.
  static pace = (position) => Math.min(2 + position / 2, 36);

  position = 0; // in frames; between two of them while playing
  end = 0;
  speed = 1;
  playing = false;

  // `draw(position)` is called at most once for each frame of the screen, and returns what to call the step.
  constructor(root, draw, onSpeed = () => {}) {
    Object.assign(this, { root, draw, onSpeed });
    const find = (selector) => root.querySelector(selector);
    Object.assign(this, { scrub: find(".scrub"), step: find(".step"), speeds: find(".speed") });
    root
      .querySelectorAll("[data-do]")
      .forEach((button) => (button.onclick = () => this[button.dataset.do]()));
    this.scrub.oninput = () => this.go(this.scrub.valueAsNumber);
    this.speeds.replaceChildren(
      ...Transport.SPEEDS.map((each) => new Option(`${each}×`, each, false, each === 1)),
    );
    this.speeds.onchange = () => this.setSpeed(Number(this.speeds.value));
  }

  label(words) {
    this.root
      .querySelectorAll("[data-says]")
      .forEach((node) => (node.title = node.ariaLabel = words[node.dataset.says]));
  }

  redraw() {
    this.request ??= requestAnimationFrame((now) => {
      this.request = null;
      if (this.playing) this.advance(now);
      this.show();
    });
  }

  show() {
    this.step.textContent = this.draw(this.position);
    this.root.classList.toggle("playing", this.playing);
    Object.assign(this.scrub, { max: this.end, value: Math.floor(this.position) });
  }

  advance(now) {
    // A tab that was hidden carries on from where it was.
    const seconds = Math.min((now - (this.then ?? now)) / 1000, 0.25);
    this.then = now;
    this.position += Transport.pace(this.position) * this.speed * seconds;
    if (this.position >= this.end) this.last();
    else this.redraw();
  }

  // The positions that playing from the start shows, `seconds` apart.
  film(seconds) {
    const positions = [];
    for (let at = 0; at < this.end; at += Transport.pace(at) * this.speed * seconds) positions.push(at);
    return [...positions, this.end];
  }

  close() {
    cancelAnimationFrame(this.request);
  }

  play(position) {
    this.go(position);
    Object.assign(this, { playing: true, then: null });
  }

  go(frame) {
    Object.assign(this, { playing: false, position: Math.min(Math.max(frame, 0), this.end) });
    this.redraw();
  }

  setSpeed(speed = this.speed) {
    const isNew = speed !== this.speed;
    this.speeds.value = this.speed = speed;
    if (isNew) this.onSpeed(speed);
  }

  toggle = () =>
    this.playing
      ? this.go(Math.floor(this.position))
      : this.play(this.position < this.end ? this.position : 0);
  first = () => this.go(0);
  last = () => this.go(this.end);
  back = () => this.go(Math.ceil(this.position) - 1);
  forward = () => this.go(Math.floor(this.position) + 1);
  faster = () => this.setSpeed(Transport.SPEEDS[Transport.SPEEDS.indexOf(this.speed) + 1]);
  slower = () => this.setSpeed(Transport.SPEEDS[Transport.SPEEDS.indexOf(this.speed) - 1]);
}
