// A picture from `figures/svg.py`, whose targets are buttons.
const TITLE = 36; // the room for a slide's title, in the picture's units

function slide(picture) {
  const { width, height } = picture.viewBox.baseVal;
  const title = document.createElementNS(picture.namespaceURI, "text");
  title.textContent = picture.getAttribute("aria-label");
  for (const [name, value] of Object.entries({ x: width / 2, y: -16, "font-size": 18, "text-anchor": "middle" }))
    title.setAttribute(name, value);
  const scale = Math.min((Slides.WIDTH - 40) / width, (Slides.HEIGHT - 40) / (TITLE + height));
  const [x, y] = [(Slides.WIDTH - scale * width) / 2, (Slides.HEIGHT + scale * (TITLE - height)) / 2];
  const marks = [title, ...picture.children].filter((mark) => !mark.dataset.point);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${Slides.WIDTH} ${Slides.HEIGHT}">
    <rect width="100%" height="100%" fill="white"/>
    <g transform="translate(${x} ${y}) scale(${scale})" fill="${Slides.INK}" font-family='${Slides.FONT}'>
    ${marks.map((mark) => new XMLSerializer().serializeToString(mark)).join("")}</g></svg>`;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const [place, tools] = parentElement.querySelector(".svg-chart").children;
  const targets = () => [...place.querySelectorAll("[data-point]")];
  const focused = parentElement.activeElement?.dataset.point;
  place.innerHTML = data.svg;
  for (const target of targets()) Object.assign(target, { tabIndex: 0, role: "button" });
  if (focused) targets().find((each) => each.dataset.point === focused)?.focus({ preventScroll: true });
  place.onclick = ({ target }) => target.dataset.point && setTriggerValue("point", target.dataset.point);
  place.onkeydown = (event) => event.key === "Enter" && place.onclick(event);
  const save = (format) => Slides.savePicture(slide(place.firstChild), format, data.name);
  tools.replaceChildren(Slides.buttons(["png", "svg"], data.words, save));
}
