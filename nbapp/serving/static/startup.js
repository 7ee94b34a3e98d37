// Looks after the page until the widgets have their own connection.
(() => {
  const { visitor, plotly } = document.currentScript.dataset;
  const { kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const POLL = 5000;
  const PATIENCE = 120_000;
  let failed = false;

  function fail(text, retrySeconds) {
    if (failed) return;
    failed = true;
    const show = () => {
      document.getElementById("loading").textContent = text;
    };
    if (document.getElementById("loading")) show();
    else addEventListener("DOMContentLoaded", show);
    if (retrySeconds) setTimeout(() => location.reload(), retrySeconds * 1000);
  }

  // Safari empties localStorage after a week away, but keeps a cookie that the server set. Each restores the other.
  function keepVisitorId() {
    const key = "branchline visitor";
    try {
      const stored = localStorage.getItem(key);
      if (!stored) localStorage.setItem(key, visitor);
      else if (stored !== visitor) navigator.sendBeacon(`/visitor/${stored}`);
    } catch {
      // Storage is switched off.
    }
  }

  // While the page loads, it has no socket whose end would tell either side that the other has gone.
  function watchLoading() {
    const poll = setInterval(async () => {
      if (failed || document.readyState === "loading") return;
      const reply = await fetch(`/api/kernels/${kernelId}`, { cache: "no-store" }).catch(() => null);
      // On a busy machine Voila can also give up on the widgets.
      const stalled = document.body.textContent.includes("model not found") || performance.now() > PATIENCE;
      if (reply && (reply.status === 404 || stalled) && document.getElementById("loading")) location.reload();
    }, POLL);
    const observer = new MutationObserver(() => {
      if (!document.querySelector(".bl-bridge")) return;
      observer.disconnect();
      clearInterval(poll);
      removeEventListener("error", retryScript, true);
      document.getElementById("loading").remove();
    });
    const retryScript = ({ target }) =>
      target.tagName === "SCRIPT" && fail("Part of the page did not arrive. It will try again.", POLL / 1000);
    observer.observe(document, { childList: true, subtree: true });
    addEventListener("error", retryScript, true);
  }

  globalThis.branchlineStartup = { fail };
  globalThis.branchlinePlotlyUrl = plotly;
  addEventListener("pagehide", () => navigator.sendBeacon(`/voila/api/shutdown/${kernelId}`));
  if (!AbortSignal.timeout) {
    fail("This browser is too old for Branchline. Update it, or use another.");
    return;
  }
  keepVisitorId();
  watchLoading();
})();
