// The page: it shows the widgets that Python opens in the worker.
import { WorkerWidgetManager } from "./widgets.js";

const PATIENCE_MS = 700;
const { config, worker, early, screen } = globalThis.branchlineSite;
const working = document.getElementById("working");
const answers = new Map();
let sent = 0;
let slow;

// Says that Python is busy whenever it has kept a message waiting for a while.
function watchForDelay() {
  clearTimeout(slow);
  working.hidden = true;
  if (answers.size) slow = setTimeout(() => working.removeAttribute("hidden"), PATIENCE_MS);
}

const manager = new WorkerWidgetManager((comm, data, buffers, done) => {
  const id = String(++sent);
  answers.set(id, done);
  if (answers.size === 1) watchForDelay();
  worker.postMessage({ id, comm, text: JSON.stringify(data), buffers });
  return id;
});

async function show(root) {
  await manager.show(root, document.querySelector("main"));
  while (!document.querySelector(".bl-bridge")?.settled) await new Promise((go) => setTimeout(go, 20));
  await document.querySelector(".bl-bridge").settled();
  screen.hidden = true;
  performance.mark("ready");
  await fetchTheRest();
  performance.mark("kept");
}

// Held by this page, so that it goes on working offline, or when a newer build has replaced the files.
async function fetchTheRest() {
  await keepForOffline().catch(console.info); // offline already, or not on https
  for (const [name, { url }] of Object.entries(config.later)) {
    const blob = await fetch(url)
      .then((reply) => reply.ok && reply.blob())
      .catch(console.info);
    if (blob && name === "plotly.js") globalThis.branchlinePlotlyUrl = URL.createObjectURL(blob);
    else if (blob) worker.postMessage({ pack: name, blob });
  }
}

// Until the service worker has this build. Waiting for that saves fetching each file twice.
async function keepForOffline() {
  const registration = await navigator.serviceWorker.register("service-worker.js");
  if (!registration.installing) await registration.update();
  const next = registration.installing ?? registration.waiting;
  while (next && !/activated|redundant/.test(next.state))
    await new Promise((resolve) => next.addEventListener("statechange", resolve, { once: true }));
}

function receive({ data }) {
  if (data.kind === "started") show(data.root);
  else if (data.kind.startsWith("comm_")) manager.receive(data);
  else if (data.kind === "done") {
    answers.get(data.id)();
    answers.delete(data.id);
    watchForDelay();
  }
}

globalThis.branchlinePlotlyUrl = config.later["plotly.js"].url;
worker.onmessage = receive;
early.splice(0).forEach(receive);
