// The first view on a page asks its kernel for plotly.js; the rest share it.
function loadPlotly(model) {
  const shared = (globalThis.branchlinePlotly ??= { asked: 0 });
  shared.ready ??= new Promise((resolve) => (shared.resolve = resolve));
  if (!shared.loaded && Date.now() - shared.asked > 20_000) {
    shared.asked = Date.now();
    model.on("msg:custom", async (message, buffers) => {
      if (!message.plotly) return;
      const stream = new Blob(buffers).stream().pipeThrough(new DecompressionStream("gzip"));
      const module = { exports: {} };
      new Function("module", "define", await new Response(stream).text())(module);
      shared.loaded = true;
      shared.resolve(module.exports);
    });
    model.send({ need: "plotly" });
  }
  return shared.ready;
}

const PLOTLY_CONFIG = { displayModeBar: false, typesetMath: false, doubleClick: false, showTips: false };
