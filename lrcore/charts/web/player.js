// What every player has: a transport, keys, buttons that save slides, and the height that the window leaves.
//
// A subclass gives its HTML, with a .transport and a .save, and three methods: draw(position) shows a position of
// the transport and returns the step's name; slides() gives a function from a position to a slide's SVG; and
// walk(way) takes a clicker's step on (1) or back (−1). `keys` may add shortcuts, and `name` names what is saved.
// Past either end of what it shows, walk(way) first offers the step to followRoute(way).
import { element } from "./dom.js";
import { Route } from "./route.js";
import { saveAnimation, saveButtons, savePicture } from "./save.js";
import { Transport } from "./transport.js";

const CLICKER = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };
const LEAVING_MS = 5000;

export class Player {
  presenting = false;
  keys = {};

  // The player replaces what `parent` holds, and lives until it leaves the page.
  constructor(parent, className, innerHTML) {
    const root = element("div", { className: `player ${className}`, tabIndex: -1, innerHTML, player: this });
    parent.replaceChildren(root);
    this.root = root;
    this.transport = new Transport(this.find(".transport"), (position) => this.draw(position));
    this.find(".save").before(element("span", { className: "route", hidden: true }));
    // After the mouse, the next key is meant for the player and not for the control that was clicked.
    root.addEventListener("click", ({ detail, target }) => {
      if (detail && !target.closest("select, .text") && !getSelection().toString()) this.focus();
    });
    const sizes = new ResizeObserver(() => this.transport.redraw());
    for (const chart of this.all(".chart")) sizes.observe(chart);

    const life = new AbortController();
    this.listening = { signal: life.signal, capture: true };
    document.addEventListener("keydown", (event) => this.press(event), this.listening);
    // The page gains and loses rows above the player, and drops the player itself, without a word to it.
    const watch = setInterval(() => {
      if (root.isConnected) return this.fitWindow();
      clearInterval(watch);
      life.abort();
      sizes.disconnect();
      this.transport.first();
      root.remove();
    }, 250);
    this.fitWindow();
  }

  find = (selector) => this.root.querySelector(selector);
  all = (selector) => [...this.root.querySelectorAll(selector)];
  focus = () => this.root.focus({ preventScroll: true });

  fitWindow() {
    if (document.fullscreenElement) return;
    let above = this.root.getBoundingClientRect().top;
    for (let node = this.root; node; node = node.parentNode ?? node.host) above += node.scrollTop ?? 0;
    this.root.style.setProperty("--above", `${Math.round(above)}px`);
  }

  setRoute(route) {
    this.route = route;
    this.find(".route").hidden = !route.isUnderWay;
    this.find(".route").replaceChildren(...route.badge((way) => this.walk(way)));
  }

  // Whether there is a route to take this step.
  followRoute(way) {
    if (!this.route?.stops.length) return false;
    this.route.step(way, this.presenting);
    return true;
  }

  // `words` are those of charts/player.py.
  labelButtons(words) {
    this.transport.label(words);
    // New buttons would lose the progress of a GIF that is being saved.
    if (this.find("[data-format=png]")?.title === words.png) return;
    this.find(".save").replaceChildren(saveButtons(["png", "svg", "gif"], words, (...how) => this.save(...how)));
  }

  save(format, progress) {
    const slideAt = this.slides();
    if (format !== "gif") return savePicture(slideAt(this.transport.position), format, this.name);
    return saveAnimation(this.transport.film(), slideAt, this.name, progress);
  }

  press(event) {
    const [{ key }, path] = [event, event.composedPath()];
    const isInside = path.includes(this.root);
    const controls = isInside ? "input:not(.scrub), select" : "input, textarea, select, [role]";
    // A clicker must work whatever was pressed last. The other keys belong to a control that has the focus.
    const isOnRoute = key.startsWith("Page") && this.route?.isUnderWay;
    const isClicker = isOnRoute || (key.startsWith("Page") && (this.presenting || isInside));
    const isTaken = !isClicker && path[0].closest?.(key === " " ? `${controls}, button, summary` : controls);
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !this.root.clientWidth) return;
    if ((this.presenting || isOnRoute) && CLICKER[key]) this.walk(CLICKER[key]);
    else if (this.keys[key]) this.keys[key]();
    else if (!this.transport.press(key)) return;
    event.preventDefault();
    event.stopPropagation();
  }
}

// The default export of a Streamlit component; ui/player.py is the other end.
// `connect(parent, send)` makes a player, and returns the function that receives Python's messages.
//
// No clean-up is returned: when two updates come back to back, Streamlit runs the first one's on the living player.
export const component =
  (connect) =>
  ({ parentElement, data, setTriggerValue }) => {
    const parent = parentElement.querySelector(".place");
    parent.send = (message) => setTriggerValue("message", message);
    // While the next stop is on its way, any message would call the page back. A request that was lost may be repeated.
    const send = (message) => performance.now() < parent.silentUntil || parent.send(message);
    const open = (stop) => {
      if (performance.now() < parent.silentUntil) return;
      parent.send({ stop });
      parent.silentUntil = performance.now() + LEAVING_MS;
    };
    if (!parent.firstChild) parent.receive = connect(parent, send);
    if (data.route !== parent.route) {
      Object.assign(parent, { route: data.route, silentUntil: 0 });
      const { book, position } = JSON.parse(data.route);
      parent.firstChild.player.setRoute(new Route(book, position, open));
    }
    parent.receive(JSON.parse(data.json));
  };
