// The confusion matrix as a table of buttons. Class names are users' text, so they are set as text only.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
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
    matrix.append(...["predicted", "actual", "scroll"].map((className) => element("div", { className })));
  }
  const [predicted, actual, scroll] = matrix.children;
  predicted.textContent = data.predicted;
  actual.textContent = data.actual;
  scroll.replaceChildren(table);
  matrix.dataset.size = data.names.length <= 3 ? "few" : data.names.length <= 7 ? "some" : "many";
  matrix.style.setProperty("--classes", data.names.length);
  matrix.querySelector(`[data-place="${focused}"]`)?.focus();
}
