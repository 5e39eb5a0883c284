export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const escapeHtml = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

// Sets a node's HTML, unless it is that already.
export function fill(node, html = "") {
  if (node.shown !== html) node.innerHTML = node.shown = html;
}
