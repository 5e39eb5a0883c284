// As much of a canvas's pen as the views use, writing SVG instead.
class SvgPen {
  static STYLES = [
    "fillStyle",
    "strokeStyle",
    "lineWidth",
    "globalAlpha",
    "font",
    "textAlign",
    "dash",
    "parent",
  ];
  globalAlpha = 1;
  dash = [];
  saved = [];
  clips = 0;
  ruler = element("canvas").getContext("2d");

  constructor(width, height) {
    this.parent = this.root = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    this.root.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.root.setAttribute("stroke-linejoin", "round");
  }

  toString = () => new XMLSerializer().serializeToString(this.root);

  add(tag, attributes, parent = this.parent) {
    const node = parent.appendChild(document.createElementNS(this.root.namespaceURI, tag));
    Object.entries(attributes).forEach((attribute) => node.setAttribute(...attribute));
    return node;
  }

  group = (attributes) => (this.parent = this.add("g", attributes));
  save = () => this.saved.push(Object.fromEntries(SvgPen.STYLES.map((name) => [name, this[name]])));
  restore = () => Object.assign(this, this.saved.pop());
  translate = (x, y) => this.group({ transform: `translate(${x} ${y})` });
  rotate = (angle) => this.group({ transform: `rotate(${(angle * 180) / Math.PI})` });
  setLineDash = (dash) => (this.dash = dash);

  point = (x, y) => `${x.toFixed(2)} ${y.toFixed(2)}`;
  beginPath = () => (this.path = "");
  moveTo = (x, y) => (this.path += `M${this.point(x, y)}`);
  lineTo = (x, y) => (this.path += `${this.path ? "L" : "M"}${this.point(x, y)}`);
  rect = (x, y, width, height) => (this.path += `M${this.point(x, y)}h${width}v${height}h${-width}z`);

  // Whole circles only.
  arc(x, y, radius) {
    const half = (side) => `A${this.point(radius, radius)} 0 1 0 ${this.point(x + side * radius, y)}`;
    this.path += `M${this.point(x - radius, y)}${half(1)}${half(-1)}z`;
  }

  fill = () => this.add("path", { d: this.path, fill: this.fillStyle, opacity: this.globalAlpha });

  fillRect(...box) {
    this.beginPath();
    this.rect(...box);
    this.fill();
  }

  stroke() {
    const look = { stroke: this.strokeStyle, "stroke-width": this.lineWidth, opacity: this.globalAlpha };
    this.add("path", {
      d: this.path,
      fill: "none",
      "stroke-dasharray": this.dash.join(" ") || "none",
      ...look,
    });
  }

  clip() {
    const id = `clip-${this.clips++}`;
    this.add("path", { d: this.path }, this.add("clipPath", { id }));
    this.group({ "clip-path": `url(#${id})` });
  }

  drawImage(canvas, x, y, width, height) {
    const image = this.add("image", { x, y, width, height, preserveAspectRatio: "none" });
    image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", canvas.toDataURL());
  }

  measureText(words) {
    this.ruler.font = this.font;
    return this.ruler.measureText(words);
  }

  // Slide programs ignore a baseline setting, so the middle of the line is found by hand.
  fillText(words, x, y) {
    const [, size, family] = this.font.match(/([\d.]+)px (.*)/);
    const anchor = { left: "start", center: "middle", right: "end" }[this.textAlign];
    const look = { "font-size": size, "font-family": family, "text-anchor": anchor, fill: this.fillStyle };
    this.add("text", { x, y: y + 0.35 * size, ...look }).textContent = words;
  }
}
