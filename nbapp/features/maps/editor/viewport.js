// Which part of a sketch is on screen. It pans and zooms by the SVG's viewBox.
const LEAST_SCALE = 0.05,
  MOST_SCALE = 4;

export function createViewport(svg, changed) {
  let centre = [0, 0],
    scale = 1,
    fitted = null; // the box that fills the screen, until the user pans or zooms

  function apply() {
    const { width, height } = svg.getBoundingClientRect();
    if (!width || !height) return;
    if (fitted) {
      const [left, top, wide, tall] = fitted;
      centre = [left + wide / 2, top + tall / 2];
      scale = Math.min(width / wide, height / tall, 1.6);
    }
    const [wide, tall] = [width / scale, height / scale];
    svg.setAttribute("viewBox", `${centre[0] - wide / 2} ${centre[1] - tall / 2} ${wide} ${tall}`);
    changed();
  }

  function middle() {
    const { left, top, width, height } = svg.getBoundingClientRect();
    return [left + width / 2, top + height / 2];
  }

  const toSketch = (client) => middle().map((mid, axis) => centre[axis] + (client[axis] - mid) / scale);
  const toClient = (point) => middle().map((mid, axis) => mid + (point[axis] - centre[axis]) * scale);

  // Put a point of the sketch under a point of the screen.
  function pin(point, client) {
    centre = middle().map((mid, axis) => point[axis] - (client[axis] - mid) / scale);
    fitted = null;
    apply();
  }

  return {
    apply,
    pin,
    toSketch,
    toClient,
    scale: () => scale,
    centre: () => centre,
    fit(box) {
      fitted = box;
      apply();
    },
    zoom(factor, client = middle(), to = client) {
      const point = toSketch(client);
      scale = Math.max(LEAST_SCALE, Math.min(scale * factor, MOST_SCALE));
      pin(point, to);
    },
    reveal(point) {
      const { left, top, right, bottom } = svg.getBoundingClientRect(),
        [x, y] = toClient(point);
      if (right > left && (x < left || x > right || y < top || y > bottom)) pin(point, middle());
    },
  };
}
