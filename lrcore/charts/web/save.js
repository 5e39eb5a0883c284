// Saves an SVG for a slide, at 16:9 and with large type: as PNG, as SVG, or frame by frame as a GIF.
import { element } from "./dom.js";
import { Gif } from "./gif.js";

// A slide is laid out this small and then enlarged, so that 15 px type is 18 pt.
export const SLIDE = {
  width: 800,
  height: 450,
  em: 15,
  ink: "#1d2733",
  paper: "rgb(255, 255, 255)",
  font: 'Arial, "Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC", sans-serif',
};

async function rasterise(svg, width) {
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = element("canvas", { width, height: (width * 9) / 16 });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.fillStyle = SLIDE.paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// `svg` is text with a viewBox, `format` is "png" or "svg", and `name` has no suffix.
export async function savePicture(svg, format, name) {
  if (format === "png") {
    const canvas = await rasterise(svg, 1920);
    return download(await new Promise((done) => canvas.toBlob(done)), `${name}.png`);
  }
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  picture.setAttribute("width", 1920);
  picture.setAttribute("height", 1080);
  download(new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" }), `${name}.svg`);
}

// `frames` are [position, seconds], and `svgAt(position)` draws one. The last is held for two seconds.
export async function saveAnimation(frames, svgAt, name, progress) {
  const gif = new Gif();
  for (const [index, [position, seconds]] of frames.entries()) {
    gif.add(await rasterise(svgAt(position), 1280), index === frames.length - 1 ? 2 : seconds);
    progress((index + 1) / frames.length);
  }
  download(gif.blob(), `${name}.gif`);
}

// A button for each of `formats`. `save(format, progress)` does the work, and may report the share done.
export function saveButtons(formats, words, save) {
  const buttons = formats.map((format) => {
    const label = `↓ ${format.toUpperCase()}`;
    const button = element("button", { type: "button", title: words[format] }, label);
    button.dataset.format = format;
    button.onclick = async () => {
      button.disabled = true;
      try {
        await save(format, (share) => (button.textContent = `${Math.round(100 * share)}%`));
      } finally {
        Object.assign(button, { disabled: false, textContent: label });
      }
    };
    return button;
  });
  return element("span", { className: "slide-buttons" }, ...buttons);
}
