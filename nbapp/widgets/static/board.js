import { paint } from "./paint.js";
import { loadPlotly, PLOTLY_CONFIG } from "./plotly.js";
import { initialize } from "./recover.js";

const REACH = 16; // how far from a route or city a click may land, in screen pixels
const TOO_SMALL = 0.55,
  READABLE = 0.9; // scales: a finger cannot pick a route at the first
const LARGE = 1600; // a board wider than this many of its own pixels

function distanceTo(line, x, y) {
  let least = Infinity;
  for (let i = 1; i < line.length; i++) {
    const [ax, ay] = line[i - 1],
      dx = line[i][0] - ax,
      dy = line[i][1] - ay;
    const along = Math.max(0, Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1)));
    least = Math.min(least, Math.hypot(x - ax - along * dx, y - ay - along * dy));
  }
  return least;
}

function render({ model, el }) {
  el.innerHTML = `<div class="bl-viewport"><div class="bl-extent"><div class="bl-paper" role="img">
      <svg></svg><svg></svg><svg class="bl-tracks"></svg><svg><g></g><path class="bl-hover"/><g></g><g></g></svg><div></div>
    </div></div></div><p class="bl-board-error" role="alert"></p>
    <div class="bl-zoom"><button type="button" aria-label="Zoom in">+</button><button type="button" aria-label="Zoom out">−</button></div>`;
  const viewport = el.firstChild,
    extent = viewport.firstChild,
    paper = extent.firstChild;
  const [backdrop, under, tracks, over, plot] = paper.children,
    [pieces, hover, names, badges] = over.children;
  let zoom = 1,
    scale = 1,
    drag = null,
    finger = false,
    pinch = 0,
    library;

  // The figure keeps its own size and is scaled whole, so names never grow into the tracks.
  function fit() {
    const { width, height } = model.get("_board").layout ?? {};
    if (!width || !el.clientWidth) return;
    scale = Math.min(viewport.offsetWidth / width, viewport.offsetHeight / height, 1.6) * zoom;
    Object.assign(extent.style, {
      width: `${Math.floor(width * scale)}px`,
      height: `${Math.floor(height * scale)}px`,
    });
    Object.assign(paper.style, { width: `${width}px`, height: `${height}px`, transform: `scale(${scale})` });
    viewport.classList.toggle("bl-zoomed", zoom > 1);
  }

  function spot({ clientX, clientY }) {
    const { left, top } = paper.getBoundingClientRect();
    return [(clientX - left) / scale, (clientY - top) / scale];
  }

  function zoomBy(factor, at) {
    const frame = viewport.getBoundingClientRect();
    at ??= { clientX: frame.left + frame.width / 2, clientY: frame.top + frame.height / 2 };
    const [x, y] = spot(at);
    zoom = Math.max(1, Math.min(zoom * factor, (zoom * 2.5) / scale));
    fit();
    viewport.scrollTo(x * scale - (at.clientX - frame.left), y * scale - (at.clientY - frame.top));
  }

  function target(event) {
    const [x, y] = spot(event),
      kinds = model.get("_clickable"),
      board = model.get("_board");
    let best = null,
      least = (kinds.includes("track") ? REACH : 2 * REACH) / Math.min(scale, 1);
    for (const [kind, items, radius] of [
      ["city", board.cities, 5],
      ["track", board.tracks, 0],
    ])
      for (const item of kinds.includes(kind) && items ? items : []) {
        const gap = distanceTo(item.line, x, y) - radius;
        if (gap < least) [least, best] = [gap, { kind, ...item }];
      }
    return best;
  }

  function point(found) {
    hover.setAttribute("d", found ? `M${found.line.join("L")}` : "");
    hover.style.strokeWidth = found?.kind === "city" ? 30 : 16;
    paper.title = found?.title ?? "";
    paper.style.cursor = found ? "pointer" : "";
  }

  function paintMarks() {
    const layered = (sign) => model.get("_marks").filter((trace) => Math.sign(trace.zorder ?? 0) === sign);
    paint(under, layered(-1));
    paint(pieces, layered(0));
    paint(badges, layered(1));
  }

  function drawBoard() {
    const board = model.get("_board");
    el.board = board;
    el.style.setProperty("--shape", board.layout.width / board.layout.height);
    paper.setAttribute("aria-label", `The ${board.name} board`);
    zoom = 1;
    fit();
    point(null);
    backdrop.innerHTML = (board.pictures ?? []).map(
      ({ source, x, y, sizex, sizey, opacity }) =>
        `<image href="${source}" x="${x}" y="${y}" width="${sizex}" height="${sizey}" opacity="${opacity}" preserveAspectRatio="none"/>`,
    );
    paint(tracks, board.bottom, board.symbols);
    paint(names, board.top);
    el.dataset.drawn = board.name;
    drawOverlay();
  }

  // Only a user's own traces need Plotly. It takes no pointer events, so hovering is passed on by hand.
  async function drawOverlay() {
    if (!model.get("_overlay")?.length) return library?.purge(plot);
    library = await loadPlotly(model);
    const [data, layout] = structuredClone([model.get("_overlay"), model.get("_board").layout]);
    // Nothing may push the axes in, or the traces would slide off their cities. A colour bar lies on the board.
    const colorbar = { x: 1, xanchor: "right", y: 0, yanchor: "bottom", len: 0.4, thickness: 12 };
    layout.template = { data: { scatter: [{ marker: { colorbar } }] } };
    layout.margin.autoexpand = false;
    await library.react(plot, data, { ...layout, showlegend: false, hovermode: "closest" }, PLOTLY_CONFIG);
  }

  function showError() {
    viewport.nextSibling.textContent = model.get("_error") ?? "";
  }

  viewport.addEventListener("pointerdown", (event) => {
    finger = event.pointerType === "touch";
    drag = event.pointerType === "mouse" ? { x: event.clientX, y: event.clientY, moved: false } : null;
  });
  viewport.addEventListener("pointermove", (event) => {
    const dragging = drag && event.buttons && zoom > 1;
    if (dragging) drag.moved ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > 5;
    if (dragging && drag.moved) viewport.scrollBy(-event.movementX, -event.movementY);
    else if (event.pointerType === "mouse") {
      point(target(event));
      const [xval, yval] = spot(event);
      if (plot.data) library.Fx.hover(plot, { xval, yval });
    }
  });
  viewport.addEventListener("pointerleave", () => {
    point(null);
    if (plot.data) library.Fx.unhover(plot);
  });
  viewport.addEventListener("click", (event) => {
    if (finger && scale < TOO_SMALL) return zoomBy(READABLE / scale, event);
    const found = !drag?.moved && target(event);
    if (found) model.send({ [found.kind]: found.id });
  });
  for (const type of ["touchstart", "touchmove"])
    viewport.addEventListener(
      type,
      (event) => {
        const [a, b] = event.touches;
        if (!b) return;
        if (event.cancelable) event.preventDefault();
        const span = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
        const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
        if (type === "touchmove" && pinch) zoomBy(span / pinch, middle);
        pinch = span;
      },
      { passive: false },
    );
  viewport.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoomBy(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), event);
    },
    { passive: false },
  );
  el.lastChild.firstChild.onclick = () => zoomBy(1.7);
  el.lastChild.lastChild.onclick = () => zoomBy(1 / 1.7);

  model.on("msg:custom", ({ reveal }) => {
    if (!reveal) return;
    const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
      [Math.min, Math.max].map((end) => end(...reveal.map((p) => p[axis]))),
    );
    // A large map is unreadable whole, so there the board also zooms to what is asked for.
    if (model.get("_board").layout.width > LARGE) {
      const wanted = Math.min(
        1,
        viewport.offsetWidth / (right - left + 400),
        viewport.offsetHeight / (bottom - top + 300),
      );
      if (zoom === 1 || wanted < scale) zoomBy(wanted / scale);
    }
    viewport.scrollTo(
      ((left + right) * scale - viewport.clientWidth) / 2,
      ((top + bottom) * scale - viewport.clientHeight) / 2,
    );
  });
  model.on("change:_board", drawBoard);
  model.on("change:_marks", paintMarks);
  model.on("change:_overlay", drawOverlay);
  model.on("change:_error", showError);
  const sizes = new ResizeObserver(fit);
  sizes.observe(el);
  drawBoard();
  paintMarks();
  showError();
  return () => {
    sizes.disconnect();
    library?.purge(plot);
  };
}

export default { initialize, render };
