import htmlView from "./html_view.js";
import { initialize } from "./recover.js";

// What A4 and Letter both have room for, inside the margins.
const PAPER_HEIGHT_PX = (250 / 25.4) * 96;
const LARGEST_POINTS = 10.5;

// A copy outside every scrolling box, in type small enough for one page.
function printCopy(dialog) {
  const copy = Object.assign(document.createElement("div"), { className: "bl-print-copy", inert: true });
  copy.append(...["h2", ".bl-dialog-body"].map((part) => dialog.querySelector(part).cloneNode(true)));
  document.body.append(copy);
  for (let points = LARGEST_POINTS; points >= 5; points -= 0.25) {
    copy.style.fontSize = `${points}pt`;
    if (copy.offsetHeight <= PAPER_HEIGHT_PX) break;
  }
  return copy;
}

// navigator.clipboard needs https, which a classroom does not have.
function copyLine(dialog) {
  const field = dialog.querySelector("[data-copy]");
  if (!field) return;
  const { copy, query } = field.dataset;
  const link = dialog.closest(".jp-NotebookPanel") // a notebook's address opens the notebook, and no more
    ? `Add ?${query} to the address of a Branchline page.`
    : `${location.origin}${location.pathname}?${query}`;
  field.value = query ? `${copy} ${link}` : copy;
  field.focus();
  field.select();
  dialog.querySelector("[role=status]").textContent = document.execCommand("copy") ? "Copied." : "";
}

function render({ model, el }) {
  const removeHtml = htmlView.render({ model, el });
  let printed = null;

  // Out of sight, a modal dialog would still block the whole page.
  function closeIfHidden() {
    const dialog = el.querySelector("dialog[open]");
    if (dialog && !dialog.getClientRects().length) dialog.close();
  }
  const sizes = new ResizeObserver(closeIfHidden);

  function follow() {
    const dialog = el.querySelector("dialog");
    sizes.disconnect();
    printed?.remove();
    printed = null;
    if (!dialog?.isConnected) return;
    if (!dialog.open) dialog.showModal();
    sizes.observe(dialog);
    closeIfHidden();
    if ("printable" in dialog.dataset) printed = printCopy(dialog);
    copyLine(dialog);
  }

  // Closing it natively, before it is removed, gives the focus back to where it was.
  el.addEventListener("click", ({ target }) => {
    const dialog = target.closest("dialog");
    if (target === dialog || target.closest("[data-close]")) dialog.close();
    else if (target.closest("[data-print]")) print();
    else if (target.closest("[data-copy-again]")) copyLine(dialog);
  });
  el.addEventListener(
    "close",
    ({ target }) => model.send({ act: target.querySelector("[data-close]").dataset.act }),
    true,
  );
  el.addEventListener("keydown", (event) => event.stopPropagation()); // or a key would play the game behind it
  model.on("change:html", follow);
  // It may have been opened before it was on the page.
  let frame = requestAnimationFrame(function start() {
    if (el.isConnected) follow();
    else frame = requestAnimationFrame(start);
  });
  return () => {
    cancelAnimationFrame(frame);
    sizes.disconnect();
    printed?.remove();
    removeHtml();
  };
}

export default { initialize, render };
