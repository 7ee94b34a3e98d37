import htmlView from "./html_view.js";
import { listenForKeys } from "./keys.js";
import { initialize } from "./recover.js";

// ipywidgets leaves a slider's handle without a name for a screen reader, so it is given the slider's label or tooltip.
function nameSliders(page, signal) {
  const handles = page.getElementsByClassName("noUi-handle");
  function name() {
    for (const handle of handles) {
      const label =
        !handle.hasAttribute("aria-label") && handle.closest(".widget-slider")?.querySelector("label");
      if (label) handle.setAttribute("aria-label", label.textContent || label.title);
    }
  }
  const changes = new MutationObserver(name);
  changes.observe(page, { childList: true, subtree: true });
  signal.addEventListener("abort", () => changes.disconnect());
  name();
}

function render({ model, el }) {
  const ending = new AbortController();
  const removeHtml = htmlView.render({ model, el });
  // A view is rendered before it is put on the page.
  function attach() {
    const page = el.closest(".bl-page");
    if (page) {
      listenForKeys(page, ending.signal);
      nameSliders(page, ending.signal);
    } else if (!ending.signal.aborted) setTimeout(attach, 50);
  }
  attach();
  return () => {
    ending.abort();
    removeHtml();
  };
}

export default { initialize, render };
