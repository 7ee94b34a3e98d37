// A key presses the visible button, or goes to the visible list, that declares it in aria-keyshortcuts.
function listenForKeys(page, signal) {
  page.tabIndex = -1;
  page.dataset.lmSuppressShortcuts = "true";
  const target = document.body.dataset.voila ? document : page;
  target.addEventListener(
    "keydown",
    (event) => {
      const typing = event.target.closest?.("input, select, textarea, [role=slider]");
      const leavingList = typing?.nodeName === "SELECT" && ["Enter", "Escape"].includes(event.key);
      if ((typing && !leavingList) || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "Enter" && event.target.closest?.("button, a, summary")) return;
      const buttons = page.querySelectorAll(`[aria-keyshortcuts~="${CSS.escape(event.key)}"]`);
      const button = [...buttons].find((found) => found.offsetParent);
      if (leavingList && (button || event.key === "Escape")) page.focus({ preventScroll: true });
      if (!button) return;
      event.preventDefault();
      event.stopPropagation();
      button.nodeName === "SELECT" ? button.focus() : button.click();
    },
    { signal },
  );
}
