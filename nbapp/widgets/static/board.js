import { placeNames } from "./board_names.js";
import { zoomable } from "./board_zoom.js";
import { paint } from "./paint.js";
import { loadPlotly, PLOTLY_CONFIG } from "./plotly.js";
import { initialize } from "./recover.js";

const REACH = 16; // how far from a route or city a click may land, in screen pixels
const TOO_SMALL = 0.55,
  READABLE = 0.9; // scales: a finger cannot pick a route at the first
const FEW_TRACKS = 15; // among so few, it can at any scale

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
    paper = viewport.firstChild.firstChild;
  const [backdrop, under, tracks, over, plot] = paper.children,
    [pieces, hover, names, badges] = over.children;
  let drag = null,
    finger = false,
    library;
  const arrangeNames = () =>
    placeNames(names.querySelector(".bl-names"), el.board, zoom, model.get("_marks"));
  const zoom = zoomable(el, arrangeNames);
  const showFocus = () => zoom.reveal(model.get("_focus") ?? null);

  function target(event) {
    const [x, y] = zoom.spot(event),
      kinds = model.get("_clickable"),
      board = model.get("_board");
    let best = null,
      least = (kinds.includes("track") ? REACH : 2 * REACH) / Math.min(zoom.scale(), 1);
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
    arrangeNames();
  }

  function drawBoard() {
    const board = model.get("_board");
    el.board = board;
    el.style.setProperty("--shape", board.layout.width / board.layout.height);
    paper.setAttribute("aria-label", `The ${board.name} board`);
    point(null);
    backdrop.innerHTML = (board.pictures ?? []).map(
      ({ source, x, y, sizex, sizey, opacity }) =>
        `<image href="${source}" x="${x}" y="${y}" width="${sizex}" height="${sizey}" opacity="${opacity}" preserveAspectRatio="none"/>`,
    );
    paint(tracks, board.bottom, board.symbols);
    names.replaceChildren();
    names.painted = [];
    paint(names, board.top);
    zoom.open(board);
    showFocus();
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
    const dragging = drag && event.buttons && viewport.classList.contains("bl-zoomed");
    if (dragging) drag.moved ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > 5;
    if (dragging && drag.moved) zoom.panBy(-event.movementX, -event.movementY);
    else if (event.pointerType === "mouse") {
      point(target(event));
      const [xval, yval] = zoom.spot(event);
      if (plot.data) library.Fx.hover(plot, { xval, yval });
    }
  });
  viewport.addEventListener("pointerleave", () => {
    point(null);
    if (plot.data) library.Fx.unhover(plot);
  });
  viewport.addEventListener("click", (event) => {
    const crowded = model.get("_board").tracks.length > FEW_TRACKS;
    if (finger && crowded && zoom.scale() < TOO_SMALL) return zoom.zoomTo(READABLE, event);
    const found = !drag?.moved && target(event);
    if (found) model.send({ [found.kind]: found.id, finger });
  });

  model.on("msg:custom", ({ reveal }) => reveal && zoom.reveal(reveal, true));
  model.on("change:_board", drawBoard);
  model.on("change:_marks", paintMarks);
  model.on("change:_focus", showFocus);
  model.on("change:_overlay", drawOverlay);
  model.on("change:_error", showError);
  drawBoard();
  paintMarks();
  showError();
  return () => {
    zoom.close();
    library?.purge(plot);
  };
}

export default { initialize, render };
