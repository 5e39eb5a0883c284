// Saves pictures for slides, at 16:9 and with large type, without a server. It needs gif.js before it.
const Slides = {
  // A picture is laid out this small and then enlarged, so that 15 px type is 18 pt on a slide.
  WIDTH: 800,
  HEIGHT: 450,
  TYPE: 15,
  INK: "#1d2733",
  FONT: 'Arial, "Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC", sans-serif',

  // A Plotly figure, { data, layout }, as the text of an SVG file: dark on white whatever the page's theme.
  async figureSvg(Plotly, { data, layout }, title = layout.title?.text) {
    // A list of many rows needs the height that it was given, and gets smaller type.
    const height = Math.max(Slides.HEIGHT, Math.round((0.85 * (layout.height || 0)) / 9) * 9);
    const margin = layout.margin ?? {};
    const slide = {
      ...layout,
      template: {},
      font: { family: Slides.FONT, size: Slides.TYPE, color: Slides.INK },
      paper_bgcolor: "white",
      plot_bgcolor: "rgba(0,0,0,0)", // or one pair of axes would hide another that it overlaps
      title: { text: title, x: 0.5, y: 0.97, yanchor: "top", font: { size: 1.2 * Slides.TYPE } },
      legend: { ...layout.legend, font: { size: Slides.TYPE } },
      margin: {
        l: Math.max(margin.l ?? 0, 30),
        r: Math.max(margin.r ?? 0, 30),
        b: Math.max(margin.b ?? 0, 30),
        t: Math.max(margin.t ?? 0, 30) + (title ? 40 : 10),
      },
      updatemenus: [],
      sliders: [],
    };
    const address = await Plotly.toImage(
      { data: data.map(({ selectedpoints, ...trace }) => trace), layout: slide },
      { format: "svg", width: (height * 16) / 9, height },
    );
    return decodeURIComponent(address.slice(address.indexOf(",") + 1));
  },

  // An SVG with a viewBox, drawn on a new white canvas of 16:9.
  async canvas(svg, width = 1920) {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width, height: (width * 9) / 16 });
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    pen.fillStyle = "white";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas;
  },

  // `format` is "png" or "svg", and `name` has no suffix.
  async savePicture(svg, format, name) {
    if (format === "svg") {
      const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
      picture.setAttribute("width", 1920);
      picture.setAttribute("height", 1080);
      const text = new XMLSerializer().serializeToString(picture);
      return Slides.save(new Blob([text], { type: "image/svg+xml" }), `${name}.svg`);
    }
    const canvas = await Slides.canvas(svg);
    Slides.save(await new Promise((done) => canvas.toBlob(done)), `${name}.png`);
  },

  // `frame(index)` gives a canvas, or a promise of one; all have one size. The last is held for two seconds.
  async saveAnimation(count, frame, name, { seconds = () => 0.1, progress = () => {} } = {}) {
    const gif = new Gif();
    for (let index = 0; index < count; index++) {
      gif.add(await frame(index), index === count - 1 ? 2 : seconds(index));
      progress((index + 1) / count);
      await new Promise((next) => setTimeout(next));
    }
    Slides.save(gif.blob(), `${name}.gif`);
  },

  save(blob, name) {
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  // A button for each of `formats`. `save(format, progress)` does the work, and may report a share done.
  buttons(formats, words, save) {
    const row = Object.assign(document.createElement("span"), { className: "slide-buttons" });
    for (const format of formats) {
      const button = Object.assign(document.createElement("button"), {
        type: "button",
        title: words[format],
      });
      const label = (text = `↓ ${format.toUpperCase()}`) => (button.textContent = text);
      label();
      button.dataset.format = format;
      button.onclick = async () => {
        button.disabled = true;
        try {
          await save(format, (share) => label(`${Math.round(100 * share)}%`));
        } finally {
          button.disabled = false;
          label();
        }
      };
      row.append(button);
    }
    return row;
  },
};
