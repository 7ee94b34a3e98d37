// A board's scale and scrolling. The figure keeps its own size and is scaled whole. Panning is the browser's own
// scrolling, so a finger that reaches the map's edge goes on to scroll the page, and a drag is never a tap.
const MOST = 2.5;
const LARGE = 1600; // a board wider than this many of its own pixels
const MARGIN = { across: 64, down: 24 }; // round what is brought into view, in screen pixels: room for a name
const BUTTONS = { width: 76, height: 42 };

export function zoomable(el, moved) {
  const [viewport, extent, paper, buttons] = ["viewport", "extent", "paper", "zoom"].map((part) =>
    el.querySelector(`.bl-${part}`),
  );
  let board,
    scale = 0,
    whole = 0, // the scale that shows all the map
    preferred = 0,
    chosen = null, // the user's scale; until there is one, the stylesheet's --opening-scale
    ceiling = Infinity, // the scale at which all that was last brought into view fits
    target = null, // [left, top, right, bottom], kept in view until the user moves the map
    held = null; // during a pinch: the map's point between the fingers, and the scale for each pixel of their span

  function spot({ clientX, clientY }) {
    const { left, top } = paper.getBoundingClientRect();
    return [(clientX - left) / scale, (clientY - top) / scale];
  }

  function middle() {
    const { left, top } = viewport.getBoundingClientRect();
    return { clientX: left + viewport.clientWidth / 2, clientY: top + viewport.clientHeight / 2 };
  }

  function put([x, y], at) {
    const { left, top } = viewport.getBoundingClientRect();
    viewport.scrollTo(x * scale - (at.clientX - left), y * scale - (at.clientY - top));
  }

  const wholeScale = (gutter) =>
    Math.min(
      viewport.offsetWidth / board.layout.width,
      (viewport.offsetHeight - gutter) / board.layout.height,
      1.6,
    );

  function buttonsCoverACity() {
    const full = wholeScale(0);
    const right = board.layout.width / 2 + (BUTTONS.width - viewport.offsetWidth / 2) / full,
      top = board.layout.height / 2 + (viewport.offsetHeight / 2 - BUTTONS.height) / full;
    const covered = ([x, y], [wide, tall]) => x - wide < right && y + tall > top;
    return board.names.some(({ city, centre, half }) => covered(city, [10, 10]) || covered(centre, half));
  }

  // The map's point `from` ends up at the screen's point `to`.
  function resize(from, to) {
    const { width, height } = board.layout;
    const room = getComputedStyle(buttons).opacity === "1" && buttons.offsetWidth ? BUTTONS.height : 0;
    const gutter = room && buttonsCoverACity() ? room : 0,
      before = scale;
    whole = wholeScale(gutter);
    preferred = chosen ?? Number(getComputedStyle(el).getPropertyValue("--opening-scale"));
    scale = Math.max(whole, Math.min(preferred, ceiling));
    Object.assign(extent.style, {
      width: `${Math.floor(width * scale)}px`,
      height: `${Math.floor(height * scale) + (scale > whole ? room : gutter)}px`,
    });
    Object.assign(paper.style, { width: `${width}px`, height: `${height}px`, transform: `scale(${scale})` });
    viewport.classList.toggle("bl-zoomed", scale > whole);
    if (scale > whole) viewport.tabIndex = 0;
    else viewport.removeAttribute("tabindex");
    if (scale !== before || held) put(from, to);
    if (scale !== before || target) moved();
  }

  function fit() {
    if (!board || !el.clientWidth) return;
    const [left, top, right, bottom] = target ?? [];
    if (target)
      ceiling = Math.min(
        (viewport.offsetWidth - 2 * MARGIN.across) / (right - left || 1),
        (viewport.offsetHeight - 2 * MARGIN.down) / (bottom - top || 1),
      );
    resize(scale ? spot(middle()) : [board.layout.width / 2, board.layout.height / 2], middle());
    if (!target) return;
    const { scrollLeft: x, scrollTop: y, clientWidth, clientHeight } = viewport;
    const across = left * scale - MARGIN.across >= x && right * scale + MARGIN.across <= x + clientWidth;
    const down = top * scale - MARGIN.down >= y && bottom * scale + MARGIN.down <= y + clientHeight;
    if (!(across && down)) put([(left + right) / 2, (top + bottom) / 2], middle());
  }

  function zoomTo(wanted, at = middle(), from = spot(at)) {
    [chosen, ceiling, target] = [Math.min(wanted, MOST), Infinity, null];
    resize(from, at);
    if (scale === whole) chosen = 0;
  }

  // A large map is unreadable whole, so `closer` zooms in on one. With no box, the scale goes back to what it was.
  function reveal(box, closer) {
    [target, ceiling] = [box, Infinity];
    if (closer && !chosen && board.layout.width > LARGE) preferred = chosen = 1;
    if (preferred > whole) fit(); // a map that is shown whole costs a step nothing
  }

  function pinch(event) {
    const [a, b] = event.touches;
    if (event.type === "touchmove") target = null;
    if (event.type !== "touchmove" || !b) held = null;
    if (!b) return;
    if (event.cancelable) event.preventDefault();
    const span = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
    const between = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
    if (held) zoomTo(held.ratio * span, between, held.point);
    else held = { point: spot(between), ratio: scale / span };
  }

  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"])
    viewport.addEventListener(type, pinch, { passive: false });
  viewport.addEventListener(
    "wheel",
    (event) => {
      target = null;
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoomTo(scale * Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), event);
    },
    { passive: false },
  );
  buttons.firstChild.onclick = () => zoomTo(scale * 1.7);
  buttons.lastChild.onclick = () => zoomTo(scale / 1.7);
  const sizes = new ResizeObserver(fit);
  sizes.observe(el);

  return {
    spot,
    zoomTo,
    reveal,
    scale: () => scale,
    // The part of the map that is being kept in view, if any.
    kept() {
      const [across, down] = [MARGIN.across / scale, MARGIN.down / scale];
      return scale > whole && target?.map((side, i) => side + [-across, -down, across, down][i]);
    },
    panBy(x, y) {
      target = null;
      viewport.scrollBy(x, y);
    },
    open(drawing) {
      [board, scale, chosen, ceiling, target] = [drawing, 0, null, Infinity, null];
      fit();
    },
    close: () => sizes.disconnect(),
  };
}
