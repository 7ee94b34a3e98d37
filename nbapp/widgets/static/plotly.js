// The first view on a page that needs plotly.js gets it; the rest share it.
const PATIENCE_MS = 20_000;
let asked = 0;
let loaded = false;
let provide;
const ready = new Promise((resolve) => {
  provide = resolve;
});

async function run(response) {
  const module = { exports: {} };
  new Function("module", "define", await response.text())(module);
  loaded = true;
  provide(module.exports);
}

// Branchline's own server has a copy that the browser can cache. Anywhere else it comes from the kernel.
export function loadPlotly(model) {
  if (loaded || Date.now() - asked < PATIENCE_MS) return ready;
  asked = Date.now();
  if (globalThis.branchlinePlotlyUrl) {
    fetch(globalThis.branchlinePlotlyUrl).then(run);
    return ready;
  }
  model.on("msg:custom", ({ plotly }, buffers) => {
    if (plotly) run(new Response(new Blob(buffers).stream().pipeThrough(new DecompressionStream("gzip"))));
  });
  model.send({ need: "plotly" });
  return ready;
}

export const PLOTLY_CONFIG = {
  displayModeBar: false,
  typesetMath: false,
  doubleClick: false,
  showTips: false,
};
