// What anywidget needs in older and slower browsers. The served page and JupyterLab both run this first.
(() => {
  // Safari has this only from 17.4.
  AbortSignal.any ??= (signals) => {
    const first = new AbortController();
    for (const signal of signals) {
      if (signal.aborted) first.abort(signal.reason);
      else signal.addEventListener("abort", () => first.abort(signal.reason), { signal: first.signal });
    }
    return first.signal;
  };

  // anywidget gives a widget two seconds to load, and past that drops its every update.
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => (ms === 2000 ? new AbortController().signal : timeout(ms));

  // To JupyterLab, this file is an extension with no plugins.
  globalThis._JUPYTERLAB = { ...globalThis._JUPYTERLAB, branchline: { init() {} } };
})();
