// Steps through the scenes. The board and the surfaces are the dashboard's own, given stand-in models.
const AUTOPLAY_MS = 600,
  WATCH_MS = 2200,
  PLOTLY_CONFIG = {};

const bytes = Uint8Array.from(atob(document.getElementById("game").textContent), (c) => c.charCodeAt(0));
const game = await new Response(
  new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
).json();
const page = document.querySelector(".bl-page");
page.innerHTML = game.frame;

const find = (selector) => page.querySelector(selector),
  all = (selector) => [...page.querySelectorAll(selector)];
const pieces = (numbers) => numbers.map((number) => game.pieces[number]);
const last = game.scenes.length - 1,
  blocks = game.scenes.flatMap(({ story }, i) => (story ? [i] : []));
let move = 0,
  tab = "Log",
  stage = null,
  running = null,
  timer;

// In Plotly's place: the tracks are traces like any marks, apart from their symbols.
async function loadPlotly() {
  const symbols = ({ x, y, marker: { symbol, size, color } }) =>
    x
      .map((_, i) => {
        const side = size * 1.3,
          box = `x="${x[i] - side / 2}" y="${y[i] - side / 2}" width="${side}" height="${side}"`;
        return game.symbols[symbol].replace(/class="[^"]*"/, `${box} fill="${color}"`);
      })
      .join("");
  const react = (plot, traces) => {
    const painted = traces.map((trace) => (trace.marker?.symbol ? symbols(trace) : paintTrace(trace)));
    plot.innerHTML = `<svg class="ex-tracks" width="100%" height="100%">${painted.join("")}</svg>`;
  };
  return { react };
}

// Shows a widget in an element, and returns a function that changes one of its values.
function mount(widget, el, values) {
  const listeners = {};
  const model = {
    get: (name) => values[name],
    on: (event, listener) => (listeners[event] = listener),
    send() {},
  };
  if (el) widget.render({ model, el });
  return (name, value) => {
    if (values[name] === value) return;
    values[name] = value;
    listeners[`change:${name}`]?.();
  };
}

const mountSurface = (el) => mount(surface, el, { html: el?.innerHTML });
if (find(".ex-why")) find(".ex-why").innerHTML = '<div class="bl-row"></div><div class="bl-scroll"></div>';
const parts = Object.fromEntries(all("[data-part]").map((el) => [el.dataset.part, mountSurface(el)]));
const [log, tabRow, whyHead, whyStages] = [
  ".bl-log",
  ".bl-tab-row",
  ".ex-why > .bl-row",
  ".ex-why > .bl-scroll",
].map((selector) => mountSurface(find(selector)));
const board = mount(boardView, find(".bl-board"), { board: game.board, marks: [], clickable: [] });

const button = (inside, act, attributes) =>
  `<button type="button" data-act='${JSON.stringify(act)}' ${attributes}>${inside}</button>`;
const pastBlocks = () => blocks.filter((at) => at <= move);
const story = () => game.scenes[pastBlocks().at(-1)]?.story;

// It returns the marks of the stage on show.
function drawWhy(scene) {
  const told = story(),
    past = pastBlocks().length,
    shown = stage ?? told?.chosen;
  const step = (name, label, to) =>
    button(
      find(`[data-act='["${name}"]']`).innerHTML,
      ["jump", to],
      `class="bl-quiet" aria-label="${label}" ${to === undefined ? "disabled" : ""}`,
    );
  whyHead(
    "html",
    `<strong class="bl-grow">${past ? `Block ${past} of ${blocks.length}` : "No block yet"}</strong>` +
      step("back", "Previous block", blocks[past - 2]) +
      step("next", "Next block", blocks[past]) +
      button(
        running === "watch" ? "Stop" : "Watch",
        ["watch"],
        `class="bl-button" ${told ? "" : "disabled"}`,
      ),
  );
  whyStages(
    "html",
    (told?.stages ?? [])
      .map(({ words }, i) =>
        button(words, ["stage", i], `class="bl-stage-line" aria-pressed="${i === shown}" data-key="${i}"`),
      )
      .join(""),
  );
  whyStages("current", `${shown}`);
  return told && [...(shown < told.chosen ? told.before : scene.trains), ...told.stages[shown].marks];
}

function draw() {
  const scene = game.scenes[move];
  for (const [name, numbers] of Object.entries(scene.parts)) parts[name]("html", pieces(numbers).join(""));
  const tabs = all("[data-tab]").map((side_tab) => {
    const name = side_tab.dataset.tab;
    side_tab.hidden = name !== tab;
    return button(name, ["tab", name], `class="bl-tab" role="tab" aria-selected="${name === tab}"`);
  });
  tabRow("html", `<div class="bl-tabs" role="tablist" aria-label="About this game">${tabs.join("")}</div>`);
  log("current", `${move}`);
  if (game.board) {
    const marks = (tab === "Why" && drawWhy(scene)) || [...scene.trains, ...scene.glow];
    board(
      "marks",
      pieces(marks).map((trace) => JSON.parse(trace)),
    );
  }
  find(`[data-act='["play"]']`).hidden = running === "play";
  find(`[data-act='["pause"]']`).hidden = running !== "play";
  find(".bl-timeline input").value = move;
  find(".bl-move-number").textContent = `Move ${move} of ${last}`;
  find(".ex-now").setAttribute("transform", `translate(${move})`);
  for (const score of all("[data-scores]")) score.textContent = JSON.parse(score.dataset.scores)[move];
}

// Repeats a step for as long as it says that there is more.
function run(name, delay, step) {
  running = name;
  timer = setTimeout(() => act(() => step() && run(name, delay, step)), delay);
}

function go(to) {
  move = Math.max(0, Math.min(last, to));
  stage = null;
  return move < last;
}

const actions = {
  jump: go,
  first: () => go(0),
  back: () => go(move - 1),
  next: () => go(move + 1),
  last: () => go(last),
  play: () => (move === last && go(0), run("play", AUTOPLAY_MS, actions.next)),
  pause() {},
  tab: (name) => (tab = name),
  stage: (number) => (stage = number),
  watch(was) {
    if (was === "watch" || (stage = 0) === story().stages.length - 1) return;
    run("watch", WATCH_MS, () => ++stage < story().stages.length - 1);
  },
};

// Whatever the reader does stops what was running.
function act(action, ...given) {
  const was = running;
  clearTimeout(timer);
  running = null;
  action(...given, was);
  draw();
}

page.addEventListener("click", ({ target }) => {
  const [name, ...given] = JSON.parse(target.closest("[data-act]")?.dataset.act ?? "[]");
  if (name) act(actions[name], ...given);
});
find(".bl-timeline input").addEventListener("input", ({ target }) => act(go, target.valueAsNumber));
listenForKeys(page, new AbortController().signal);
draw();
