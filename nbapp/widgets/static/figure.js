import { loadPlotly, PLOTLY_CONFIG } from "./plotly.js";
import { initialize } from "./recover.js";

function render({ model, el }) {
  const plot = el.appendChild(document.createElement("div"));
  el.setAttribute("role", "img");
  el.setAttribute("aria-label", model.get("label"));
  let waiting = false,
    listening = false,
    library;

  // At most one redraw a frame, and none while hidden.
  async function draw() {
    if (waiting || !el.clientWidth || !model.get("figure").data) return;
    waiting = true;
    library = await loadPlotly(model);
    await new Promise(requestAnimationFrame);
    waiting = false;
    const { data, layout } = structuredClone(model.get("figure"));
    if (!data || !el.clientWidth || !el.clientHeight) return;
    await library.react(
      plot,
      data,
      { ...layout, width: el.clientWidth, height: el.clientHeight },
      PLOTLY_CONFIG,
    );
    if (listening) return;
    listening = true;
    plot.on("plotly_click", ({ points: [{ curveNumber, pointIndex }] }) =>
      model.send({ point: [curveNumber, pointIndex].flat() }),
    );
  }

  const sizes = new ResizeObserver(draw);
  sizes.observe(el);
  model.on("change:figure", draw);
  return () => {
    sizes.disconnect();
    library?.purge(plot);
  };
}

export default { initialize, render };
