// The buttons that save the chart beside them. Streamlit's Plotly is on the page by the time they are pressed.
export default function ({ data, parentElement }) {
  const save = async (format) => {
    const chart = parentElement.closest('[class*="st-key-chart-"]').querySelector(".js-plotly-plot");
    const figure = { data: chart.data, layout: { ...chart.layout, height: data.height } };
    await Slides.savePicture(await Slides.figureSvg(window.Plotly, figure), format, data.name);
  };
  parentElement
    .querySelector(".chart-tools")
    .replaceChildren(Slides.buttons(["png", "svg"], data.words, save));
}
