// Part of index.html: it starts Python before any other script has arrived, and says so if that fails.
(() => {
  const screen = document.getElementById("loading");
  const config = JSON.parse(document.getElementById("site").textContent);
  const NOT_ARRIVED = "Part of the site did not arrive. Check the connection, and reload the page.";
  const REASONS = {
    download: NOT_ARRIVED,
    browser: "This browser cannot run Branchline. Update it, or use another.",
    crash: "Branchline has stopped. Reload the page: what was saved is still there.",
  };

  function fail(text) {
    screen.hidden = false;
    screen.querySelector("progress").hidden = true;
    Object.assign(screen.querySelector("p[role]"), { textContent: text }).setAttribute("role", "alert");
  }

  if (location.protocol === "file:")
    return fail(
      "These files must come from a web server. To try them, run “python -m http.server” in their folder.",
    );
  if (!globalThis.WebAssembly || !AbortSignal.timeout) return fail(REASONS.browser);
  addEventListener("error", ({ target }) => target.tagName === "SCRIPT" && fail(NOT_ARRIVED), true);

  // Added from here, it does not hold up the first words; and it comes before the widgets' own styles.
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "stylesheet", href: config.style }),
  );

  const worker = new Worker(config.worker, { type: "module" });
  const early = [];
  worker.postMessage({ ...config, base: new URL(".", location).href });
  worker.onerror = () => fail(NOT_ARRIVED);
  worker.onmessage = (event) => early.push(event);
  worker.addEventListener("message", ({ data }) => {
    if (data.kind === "progress") screen.querySelector("progress").value = data.share;
    if (data.kind === "failed") fail(REASONS[data.why]);
  });
  globalThis.branchlineSite = { config, worker, early, screen };
})();
