// The second half of a double tap, or of a double key press, would act on whatever the first one put there.
// It is dropped, unless the first was on a control marked data-repeat and the second is on the same one.
const QUICK_MS = 500;
const NEAR_PIXELS = 24;
const GUARDED = ".bl-page :is([data-act], [data-change], label, summary), .bl-viewport, .bl-figure";

let last = null;
let dropping = false;

const describe = (control) => ({
  act: control?.dataset.act,
  repeats: Boolean(control?.hasAttribute("data-repeat")),
});
const quick = (event) => last && event.timeStamp - last.time < QUICK_MS;
const allowedAgain = (control) => last.repeats && last.act === control?.dataset.act;

// `control` is what the key would press, if anything.
export function isSecondKeyPress(event, control) {
  const again = last?.key === event.key && (event.repeat || quick(event));
  if (control && again && !allowedAgain(control)) return true;
  last = { key: event.key, time: event.timeStamp, ...describe(control) };
  return false;
}

function pointerDown(event) {
  const control = event.target.closest?.(GUARDED);
  const near = quick(event) && Math.hypot(event.clientX - last.x, event.clientY - last.y) < NEAR_PIXELS;
  dropping = Boolean(control && near && !allowedAgain(control) && event.target.type !== "text");
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function click(event) {
  if (dropping && event.isTrusted) return drop(event);
  if (!event.detail || !event.target.closest?.(".bl-page, .bl-board")) return;
  const control = event.target.closest(GUARDED);
  last = { x: event.clientX, y: event.clientY, time: event.timeStamp, ...describe(control) };
}

// Every widget imports this module from the same address, so these listen once for the whole page.
addEventListener("pointerdown", pointerDown, true);
addEventListener("mousedown", (event) => dropping && drop(event), true);
addEventListener("click", click, true);
addEventListener(
  "keydown",
  (event) => {
    dropping = false;
    if (last?.key !== event.key) last = null;
  },
  true,
);
