// The confusion matrix as a table of buttons. Class names are users' text, so they are set as text only.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The same matrix as an SVG, for a slide.
function slide({ names, cells, actual, predicted }) {
  const node = (tag, attributes, ...children) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach((attribute) => made.setAttribute(...attribute));
    made.append(...children);
    return made;
  };
  const text = (words, x, y, size, look) =>
    node("text", { x, y: y + 0.35 * size, "font-size": size, "text-anchor": "middle", ...look }, words);
  const [left, top, isFew] = [190, 90, names.length <= 3];
  const [width, height] = [
    (Slides.WIDTH - left - 30) / names.length,
    (Slides.HEIGHT - top - 20) / names.length,
  ];
  const type = Math.min(22, 0.6 * height, width / 4);
  const within = (name, room) => {
    const most = Math.floor(room / (type * (/[^\x00-\xff]/.test(name) ? 1 : 0.55)));
    return [...name].length > most ? `${[...name].slice(0, most - 1).join("")}…` : name;
  };
  const parts = cells.flatMap((row, down) => [
    text(within(names[down], width), left + (down + 0.5) * width, top - 18, type),
    text(within(names[down], left - 60), left - 10, top + (down + 0.5) * height, type, {
      "text-anchor": "end",
    }),
    ...row.flatMap(({ rows, tint, note }, across) => {
      const [x, y, count] = [left + across * width, top + down * height, rows.toLocaleString("en")];
      const size = Math.min(0.42 * height + 4, (1.5 * width) / Math.max(count.length, 4));
      return [
        node("rect", { x, y, width: width - 3, height: height - 3, rx: 4, fill: rows ? tint : "#f2f5f8" }),
        text(count, x + width / 2, y + (isFew ? 0.38 : 0.48) * height, size, { "font-weight": "bold" }),
        isFew ? text(note, x + width / 2, y + 0.78 * height, type) : "",
      ];
    }),
  ]);
  const picture = node(
    "svg",
    { viewBox: `0 0 ${Slides.WIDTH} ${Slides.HEIGHT}`, "font-family": Slides.FONT, fill: Slides.INK },
    node("rect", { width: "100%", height: "100%", fill: "white" }),
    text(predicted, (left + Slides.WIDTH - 30) / 2, 30, 22),
    text(actual, -(top + Slides.HEIGHT - 20) / 2, 28, 22, { transform: "rotate(-90)" }),
    ...parts,
  );
  return new XMLSerializer().serializeToString(picture);
}

export default function ({ data, parentElement, setStateValue }) {
  const heading = (scope) => (name) => element("th", { scope, title: name }, element("span", {}, name));

  function cell({ rows, tint, note, title }, place) {
    const chosen = String(data.chosen) === String(place);
    const button = element(
      "button",
      { title, ariaLabel: title, ariaPressed: chosen, disabled: !data.clickable || !(rows || chosen) },
      element("b", { className: rows ? "" : "none" }, rows.toLocaleString("en")),
      element("small", {}, note),
    );
    button.dataset.place = place;
    button.style.background = rows ? tint : "";
    button.onclick = () => setStateValue("cell", chosen ? null : place);
    return element("td", {}, button);
  }

  const table = element(
    "table",
    {},
    element("tr", {}, element("td"), ...data.names.map(heading("col"))),
    ...data.cells.map((row, actual) =>
      element(
        "tr",
        {},
        heading("row")(data.names[actual]),
        ...row.map((each, predicted) => cell(each, [actual, predicted])),
      ),
    ),
  );

  const matrix = parentElement.querySelector(".matrix");
  const focused = parentElement.activeElement?.dataset.place;
  if (!matrix.children.length) {
    matrix.append(
      ...["predicted", "actual", "scroll", "tools"].map((className) => element("div", { className })),
    );
  }
  const [predicted, actual, scroll, tools] = matrix.children;
  predicted.textContent = data.predicted;
  actual.textContent = data.actual;
  scroll.replaceChildren(table);
  const save = (format) => Slides.savePicture(slide(data), format, "logitlab-confusion-matrix");
  tools.replaceChildren(Slides.buttons(["png", "svg"], data.words, save));
  matrix.dataset.size = data.names.length <= 3 ? "few" : data.names.length <= 7 ? "some" : "many";
  matrix.style.setProperty("--classes", data.names.length);
  const lengths = data.cells.flat().map(({ rows }) => rows.toLocaleString("en").length);
  matrix.style.setProperty("--digits", Math.max(4, ...lengths));
  matrix.querySelector(`[data-place="${focused}"]`)?.focus();
}
