// Steps through the scenes. The board and the HTML views are the dashboard's own, given stand-in models.
import boardView from "../../../widgets/static/board.js";
import htmlView from "../../../widgets/static/html_view.js";
import { listenForKeys } from "../../../widgets/static/keys.js";

const AUTOPLAY_MS = 600,
  WATCH_MS = 2200;

const bytes = Uint8Array.from(atob(document.getElementById("game").textContent), (c) => c.charCodeAt(0));
const game = await new Response(
  new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
).json();
const page = document.querySelector(".bl-page");
page.innerHTML = game.frame;

const find = (selector) => page.querySelector(selector),
  all = (selector) => [...page.querySelectorAll(selector)];
const pieces = (numbers) => numbers.map((number) => game.pieces[number]);
let nodes, // the ids of the line on show, and its scenes
  scenes,
  last,
  blocks,
  move = 0,
  tab = "Log",
  stage = null,
  running = null,
  timer;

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

const mountHtml = (el) => mount(htmlView, el, { html: el?.innerHTML });
if (find(".ex-why")) find(".ex-why").innerHTML = '<div class="bl-row"></div><div class="bl-scroll"></div>';
const parts = Object.fromEntries(all("[data-part]").map((el) => [el.dataset.part, mountHtml(el)]));
const [log, tabRow, whyHead, whyStages] = [
  ".bl-log",
  ".bl-tab-row",
  ".ex-why > .bl-row",
  ".ex-why > .bl-scroll",
].map((selector) => mountHtml(find(selector)));
const board = mount(boardView, find(".bl-board"), { _board: game.board, _marks: [], _clickable: [] });

const button = (inside, act, attributes) =>
  `<button type="button" data-act='${JSON.stringify(act)}' ${attributes}>${inside}</button>`;
const pastBlocks = () => blocks.filter((at) => at <= move);
const story = () => scenes[pastBlocks().at(-1)]?.story;

function follow(tip) {
  nodes = game.lines[tip].nodes;
  scenes = nodes.map((id) => game.scenes[id]);
  last = nodes.length - 1;
  blocks = scenes.flatMap(({ story }, i) => (story ? [i] : []));
  log("html", `<ol aria-label="Moves" tabindex="0">${scenes.map((scene) => scene.log).join("")}</ol>`);
  find(".ex-score").innerHTML = game.lines[tip].chart;
  find(".bl-timeline input").max = last;
}

// It returns the marks of the stage on show.
function drawWhy(scene) {
  const told = story(),
    past = pastBlocks().length,
    shown = stage ?? told?.chosen;
  const step = (name, label, to) =>
    button(
      game.icons[name],
      ["go", to],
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
  const scene = scenes[move];
  for (const [name, numbers] of Object.entries(scene.parts)) parts[name]("html", pieces(numbers).join(""));
  const tabs = all("[data-tab]").map((sideTab) => {
    const name = sideTab.dataset.tab;
    sideTab.hidden = name !== tab;
    return button(name, ["tab", name], `class="bl-tab" role="tab" aria-selected="${name === tab}"`);
  });
  tabRow("html", `<div class="bl-tabs" role="tablist" aria-label="About this game">${tabs.join("")}</div>`);
  log("current", `${nodes[move]}`);
  if (game.board) {
    const marks = (tab === "Why" && drawWhy(scene)) || [...scene.trains, ...scene.glow];
    board(
      "_marks",
      pieces(marks).map((trace) => JSON.parse(trace)),
    );
  }
  find(`[data-act='["play"]']`).hidden = running === "play";
  find(`[data-act='["pause"]']`).hidden = running !== "play";
  find(".bl-timeline input").value = move;
  find(".bl-move-number").textContent = `Move ${move} of ${last}`;
  find(".ex-now").setAttribute("transform", `translate(${move})`);
  for (const score of all("[data-scores]")) score.textContent = scene.totals[score.dataset.scores];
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
  go,
  switch_to(id) {
    follow(game.tips[id]);
    go(nodes.indexOf(id));
  },
  first: () => go(0),
  back: () => go(move - 1),
  next: () => go(move + 1),
  last: () => go(last),
  play() {
    if (move === last) go(0);
    run("play", AUTOPLAY_MS, actions.next);
  },
  pause() {},
  tab: (name) => (tab = name),
  stage: (number) => (stage = number),
  watch(was) {
    if (was === "watch") return;
    stage = 0;
    if (story().stages.length === 1) return;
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
follow(game.opening);
draw();
