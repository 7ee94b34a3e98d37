import { isSecondKeyPress } from "./taps.js";

// A key presses the visible button, or goes to the visible list, that declares it in aria-keyshortcuts.
// The dashboard on a page of its own hears every key; any other panel, those pressed after a click in it.
export function listenForKeys(page, signal) {
  page.tabIndex = -1;
  page.dataset.lmSuppressShortcuts = "true";

  function pressed(event) {
    const typing = event.target.closest?.("input, select, textarea, [role=slider]");
    const leavingList = typing?.nodeName === "SELECT" && ["Enter", "Escape"].includes(event.key);
    if ((typing && !leavingList) || event.ctrlKey || event.metaKey || event.altKey) return;
    const focused = ["Enter", " "].includes(event.key) && event.target.closest?.("button, a, summary");
    if (focused) {
      if (isSecondKeyPress(event, focused)) event.preventDefault();
      return;
    }
    const buttons = page.querySelectorAll(`[aria-keyshortcuts~="${CSS.escape(event.key)}"]`);
    const button = [...buttons].find((found) => found.offsetParent);
    if (leavingList && (button || event.key === "Escape")) page.focus({ preventScroll: true });
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    if (isSecondKeyPress(event, button)) return;
    if (button.nodeName === "SELECT") button.focus();
    else button.click();
  }

  const whole = "voila" in document.body.dataset && page.classList.contains("bl-app");
  (whole ? document : page).addEventListener("keydown", pressed, { signal });
}
