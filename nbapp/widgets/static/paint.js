// Paints the few kinds of Plotly scatter trace that a board uses (lines, fills, markers, text) as SVG markup.
// Their text is already escaped for Plotly, apart from <br>.
const DASHES = { solid: "none", dash: "9 7", dot: "1 8" };

function paintTrace({ x, y, line, fillcolor, marker, text, textfont, opacity = 1 }, symbols) {
  let body;
  if (text) {
    const { size, color, weight, shadow } = textfont;
    const rows = text.map((words, i) =>
      words.split("<br>").map((row, n, all) => {
        const down = (n - (all.length - 1) / 2) * size * 1.04 + size * 0.35;
        return `<text x="${x[i]}" y="${y[i] + down}">${row.replaceAll("<", "&lt;")}</text>`;
      }),
    );
    const entries = rows.map((lines) => (shadow ? `<g>${lines.join("")}</g>` : lines.join("")));
    body = `<g font-size="${size}" font-weight="${weight}" fill="${color}" class="${shadow ? "bl-names" : ""}">${entries.join("")}</g>`;
  } else if (marker?.symbol) {
    const size = marker.size * 1.3;
    const place = (i) => `translate(${x[i] - size / 2} ${y[i] - size / 2}) scale(${size / 24})`;
    const shapes = x.map((_, i) => `<path transform="${place(i)}" d="${symbols[marker.symbol]}"/>`);
    body = `<g fill="${marker.color}" fill-rule="evenodd">${shapes.join("")}</g>`;
  } else if (marker) {
    const discs = x.map((_, i) => `<circle cx="${x[i]}" cy="${y[i]}" r="${marker.size / 2}"/>`);
    body = `<g fill="${marker.color}" stroke="${marker.line.color}" stroke-width="${marker.line.width}">${discs.join("")}</g>`;
  } else {
    const path = x
      .map((at, i) => (at === null ? "" : `${i && x[i - 1] !== null ? "L" : "M"}${at} ${y[i]}`))
      .join("");
    body = `<path d="${path}" fill="${fillcolor ?? "none"}" stroke="${line.color}" stroke-width="${line.width}"
      stroke-dasharray="${DASHES[line.dash] ?? line.dash}"/>`;
  }
  return `<g opacity="${opacity}">${body}</g>`;
}

// Replace only the traces that changed.
export function paint(layer, traces, symbols) {
  layer.painted ??= [];
  const painted = layer.painted;
  traces.forEach((trace, i) => {
    const markup = paintTrace(trace, symbols);
    if (painted[i] === markup) return;
    painted[i] = markup;
    if (layer.children[i]) layer.children[i].outerHTML = markup;
    else layer.insertAdjacentHTML("beforeend", markup);
  });
  while (painted.length > traces.length) {
    painted.pop();
    layer.lastChild.remove();
  }
}
