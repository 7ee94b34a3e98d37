// A sketch's geometry and its SVG markup. Curves and spaces are those of nbapp/figures/geometry.py.
export const distance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);
export const plus = ([ax, ay], [bx, by]) => [ax + bx, ay + by];
export const minus = ([ax, ay], [bx, by]) => [ax - bx, ay - by];
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const path = (points) => `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

export function pointOn({ ends: [start, end], bend }, share, offset = 0) {
  const [dx, dy] = minus(end, start),
    bow = 4 * bend * share * (1 - share),
    slope = 4 * bend * (1 - 2 * share);
  const [tx, ty] = [dx - dy * slope, dy + dx * slope],
    side = offset / (Math.hypot(tx, ty) || 1);
  return plus(start, [dx * share - dy * bow - ty * side, dy * share + dx * bow + tx * side]);
}

export function line(curve, offset = 0, edge = 0, steps = curve.bend ? 12 : 1) {
  return Array.from({ length: steps + 1 }, (_, i) =>
    pointOn(curve, edge + ((1 - 2 * edge) * i) / steps, offset),
  );
}

// A point as shares of a curve's chord: along it, and to its right.
export function relativeTo({ ends: [start, end] }, point) {
  const [dx, dy] = minus(end, start),
    [x, y] = minus(point, start),
    square = dx * dx + dy * dy || 1;
  return [(x * dx + y * dy) / square, (y * dx - x * dy) / square];
}

export function distanceToCurve(curve, point) {
  const points = line(curve);
  const gaps = points.slice(1).map((end, i) => {
    const piece = { ends: [points[i], end], bend: 0 };
    return distance(point, pointOn(piece, Math.max(0, Math.min(1, relativeTo(piece, point)[0]))));
  });
  return Math.min(...gaps);
}

export function linkMarkup(link, style) {
  let markup = `<path class="bl-link-line" d="${path(line(link))}"/>`;
  const edge = Math.min((style.city + 5) / distance(...link.ends), 0.3);
  link.tracks.forEach(([spaces, colour, kind, locomotives], track) => {
    const offset = (track - (link.tracks.length - 1) / 2) * style.lane,
      ends = line(link, offset, edge, spaces);
    if (kind !== "plain")
      markup += `<path class="bl-${kind}" stroke-width="${style.lane + 6}" d="${path(line(link, offset, edge))}"/>`;
    for (let i = 0; i < spaces; i++) {
      const [dx, dy] = minus(ends[i + 1], ends[i]),
        room = Math.hypot(dx, dy);
      const long = Math.min(Math.max(room - 3, room * 0.8), 2.2 * style.space),
        wide = style.lane - 2.5;
      const [x, y] = plus(ends[i], [dx / 2, dy / 2]),
        card = i < locomotives ? "locomotive" : colour,
        size = card === "locomotive" ? 11 : 7;
      markup += `<rect x="${-long / 2}" y="${-wide / 2}" width="${long}" height="${wide}" fill="${style.colours[colour]}"
        transform="translate(${x} ${y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})"/>`;
      if (style.symbols[card])
        markup += `<path class="bl-on-${colour}" d="${style.symbols[card]}"
          transform="translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})"/>`;
    }
  });
  return markup;
}

export function cityMarkup({ at, label, lines }, style) {
  const [x, y] = plus(at, label);
  const rows = lines.map((text, n) => {
    const down = ((n - (lines.length - 1) / 2) * 1.04 + 0.35) * style.nameSize;
    return `<text x="${x}" y="${y + down}" font-size="${style.nameSize}">${escaped(text)}</text>`;
  });
  return `<circle cx="${at[0]}" cy="${at[1]}" r="${style.city}"/>${rows.join("")}`;
}

// A glow under a city, a name or a route.
export function glowMarkup({ city, label, link }, style, className) {
  const stroke = (points, width) =>
    `<path class="${className}" stroke-width="${width}" d="${path(points)}"/>`;
  if (link) return stroke(line(link), link.tracks.length * style.lane + 12);
  if (city) return stroke([city.at, city.at], 34);
  const middle = plus(label.at, label.label),
    half = [Math.max(0, label.size[0] - label.size[1]), 0];
  return stroke([minus(middle, half), plus(middle, half)], 2 * label.size[1] + 10);
}

export const dashedMarkup = (ends) => `<path class="bl-dashed" d="${path(ends)}"/>`;

export function warningMarkup({ at, about }) {
  const [x, y] = about.length === 1 ? plus(at, [11, 11]) : at;
  return `<circle cx="${x}" cy="${y}" r="7.5"/><text x="${x}" y="${y + 4}">!</text>`;
}
