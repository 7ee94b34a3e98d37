import { initialize } from "./recover.js";

const SILENCE = 30_000;

const randomId = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// Storage can be switched off; the page then works, but resumes less well.
function stored(kind, key, value) {
  try {
    if (value !== undefined) window[kind].setItem(key, value);
    return window[kind].getItem(key);
  } catch {
    return value;
  }
}

// Every move is already saved, so under Voila the cure for any break is a reload.
function watchConnection(model, el, signal) {
  const voila = document.body.dataset.voila,
    kernel = model.widget_manager?.kernel;
  let heard = Date.now(),
    broken = false;

  const tell = (text) => {
    el.innerHTML = text && '<div class="bl-broken" role="alert"></div>';
    if (text) el.firstChild.textContent = text;
  };
  async function lost(why) {
    if (broken || signal.aborted) return;
    if (!voila) return tell(`${why} Your game is saved; if this stays, run the cell again.`);
    broken = true;
    tell(`${why} Your game is saved. Reconnecting…`);
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, 1200));
      const base = JSON.parse(document.getElementById("jupyter-config-data").textContent).baseUrl;
      const reply = await fetch(`${base}api/kernels/${kernel?.id}`, { cache: "no-store" }).catch(() => null);
      if (reply && reply.status < 500) return location.reload();
    }
  }

  kernel?.statusChanged.connect((_, status) => /restarting|dead/.test(status) && lost("The kernel stopped."));
  kernel?.connectionStatusChanged.connect(
    (_, status) => status === "connected" || lost("The connection dropped."),
  );
  model.on("msg:custom", ({ reload }) => {
    heard = Date.now();
    keepBeating();
    if (reload) location.reload();
    else if (!broken) tell("");
  });
  let asked = 0,
    timer;
  function beat() {
    if (voila && asked > heard && Date.now() - asked > SILENCE && kernel?.status !== "busy")
      lost("The server is not answering.");
    if (broken || asked > heard) return;
    asked = Date.now();
    model.send({ ping: true });
  }
  // Begun anew at each answer: in a hidden tab, Chrome slows a timer that has repeated to once a minute.
  function keepBeating() {
    clearInterval(timer);
    if (!signal.aborted) timer = setInterval(beat, model.get("heartbeat"));
  }
  keepBeating();
  // Timers stop while a phone sleeps, and the other players are told that it is away.
  document.addEventListener("visibilitychange", () => document.hidden || beat(), { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
  if (!voila) return;
  addEventListener(
    "offline",
    () => fetch("/voila/static/", { cache: "no-store" }).catch(() => lost("The connection dropped.")),
    { signal },
  );
  addEventListener(
    "beforeunload",
    () => {
      broken = true;
    },
    { signal },
  );
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload(), { signal }); // Back, to an ended kernel
}

// Resolves once the kernel has dealt with all that was sent before, and the page has painted it.
// Twice, because a control sends its change a moment after the click.
async function settled(model) {
  for (const ping of [randomId(), randomId()]) {
    await new Promise((resolve) => {
      const hear = ({ heard }) => heard === ping && resolve(model.off("msg:custom", hear));
      model.on("msg:custom", hear);
      model.send({ ping });
    });
    await new Promise(requestAnimationFrame);
  }
}

function render({ model, el }) {
  const ending = new AbortController(),
    scope = model.get("scope"),
    key = `branchline ${scope} ${location.pathname}`;
  // Without this cookie Voila's request to end the kernel is refused, and every reload leaks one.
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore needs https, which a classroom does not have
  if (!/\b_xsrf=/.test(document.cookie)) document.cookie = `_xsrf=${randomId()}; path=/; SameSite=Lax`;
  el.settled = () => settled(model);
  watchConnection(model, el, ending.signal);
  model.on("change:memory", () => stored("sessionStorage", key, JSON.stringify(model.get("memory"))));
  // A link wins over the tab's notes when it is followed, but not when the page is merely reloaded.
  const notes = stored("sessionStorage", key);
  const followed = !notes || performance.getEntriesByType("navigation")[0]?.type === "navigate";
  model.send({
    hello:
      stored("localStorage", "branchline visitor") ??
      stored("localStorage", "branchline visitor", randomId()),
    memory: JSON.parse(notes || "{}"),
    address: Object.fromEntries(
      [...new URLSearchParams(location.search)].filter(([name]) => followed && name !== "token"),
    ),
  });
  return () => ending.abort();
}

export default { initialize, render };
