// On a phone or a tablet, names do not shrink with the map. Each takes the first clear spot round its city,
// and one that finds none waits for a closer look.
const SIZE = 13,
  LEAST = 11; // a name's size on the board, and the least on the screen
const DOT = 9,
  GAP = 3;
const CROWDED = 100; // with so many cities, no name could be clear of every dot
const SMALL_SCREEN = matchMedia("(pointer: coarse), (max-width: 640px)");

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const overlap = (a, b) => Math.abs(a[0] - b[0]) < a[2] + b[2] && Math.abs(a[1] - b[1]) < a[3] + b[3];

// Boxes of [x, y, half the width, half the height], within a frame. The first is the map's own choice.
function spots({ city: [x, y], centre, half }, growth, [left, top, right, bottom]) {
  const [wide, tall] = half.map((side) => side * growth);
  const outwards = (axis, from) =>
    centre[axis] + clamp(centre[axis] - from, -half[axis], half[axis]) * (growth - 1);
  const [across, down] = [wide + DOT + 1, tall + DOT + 1];
  const around = [0, 0.7, -0.7].flatMap((shift) => [-down, down].map((dy) => [x + shift * wide, y + dy]));
  return [[outwards(0, x), outwards(1, y)], [x + across, y], [x - across, y], ...around].map((spot) => [
    clamp(spot[0], left + wide, right - wide),
    clamp(spot[1], top + tall, bottom - tall),
    wide + GAP * growth,
    tall,
  ]);
}

// A box for each name, or none. The cities that are being kept in view go first, and then those that are marked.
function arrange({ names, layout }, growth, kept, marks) {
  const all = [0, 0, layout.width, layout.height];
  const frame = kept ? kept.map((side, i) => clamp(side, 0, all[2 + (i % 2)])) : all;
  const marked = new Set(
    marks.flatMap(({ marker, x, y }) => (marker ? x.map((_, i) => `${x[i]},${y[i]}`) : [])),
  );
  const inside = ([x, y]) => x > frame[0] && y > frame[1] && x < frame[2] && y < frame[3];
  const ranks = names.map(({ city }) => marked.has(`${city}`) * (1 + inside(city)));
  const dots = names.length < CROWDED ? names.map(({ city }) => [...city, 3, 3]) : [];
  const boxes = [];
  const clearOf = (others) => (box) => !others.some((other) => overlap(box, other));
  for (const i of [...names.keys()].sort((a, b) => ranks[b] - ranks[a])) {
    const free = spots(names[i], growth, ranks[i] === 2 ? frame : all).filter(clearOf(boxes));
    const box = free.find(clearOf(dots)) ?? (ranks[i] && free[0]);
    if (box) boxes[i] = box;
  }
  return boxes;
}

// `layer` has an element for each of the board's names.
export function placeNames(layer, board, zoom, marks) {
  const growth = SMALL_SCREEN.matches && zoom.scale() ? Math.max(1, LEAST / SIZE / zoom.scale()) : 1;
  const wanted = growth > 1 || (SMALL_SCREEN.matches && zoom.kept());
  if (!layer || !(wanted || layer.arranged)) return;
  layer.arranged = wanted;
  const boxes = wanted ? arrange(board, growth, zoom.kept(), marks) : board.names.map(({ centre }) => centre);
  board.names.forEach(({ centre: [x, y] }, i) => {
    const [name, box] = [layer.children[i], boxes[i]];
    const place = box ? `translate(${box[0]} ${box[1]}) scale(${growth}) translate(${-x} ${-y})` : "";
    name.style.display = box ? "" : "none";
    if (name.getAttribute("transform") !== place) name.setAttribute("transform", place);
  });
}
