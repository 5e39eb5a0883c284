// A three-line table. Its styles are inline, because Word keeps no others when it is pasted.
const RULE = "1px solid";

function cell(text, column, isHeading, isLast) {
  const element = document.createElement(isHeading ? "th" : "td");
  element.textContent = text;
  Object.assign(element.style, {
    padding: "3px 6px",
    textAlign: column ? "right" : "left",
    whiteSpace: column && !isHeading ? "nowrap" : "normal",
    borderTop: isHeading ? RULE : "none",
    borderBottom: isHeading || isLast ? RULE : "none",
  });
  return element;
}

export default function ({ data, parentElement }) {
  const sheet = parentElement.querySelector(".sheet");
  const button = parentElement.querySelector("button");
  const table = document.createElement("table");
  const note = document.createElement("p");
  Object.assign(table.style, { borderCollapse: "collapse", width: "100%" });
  data.rows.forEach((row, place) => {
    const cells = row.map((text, column) => cell(text, column, place === 0, place === data.rows.length - 1));
    table.insertRow().append(...cells);
  });
  note.textContent = data.note;
  sheet.replaceChildren(table, note);

  button.textContent = data.copy;
  button.onclick = async () => {
    const text = [...data.rows.map((row) => row.join("\t")), data.note].join("\n");
    const forms = { "text/html": `<meta charset="utf-8">${sheet.innerHTML}`, "text/plain": text };
    const blobs = Object.entries(forms).map(([type, content]) => [type, new Blob([content], { type })]);
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    button.textContent = data.copied;
  };
}
