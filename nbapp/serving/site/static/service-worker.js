// Keeps one whole build for use offline. `BUILD` is put before this text: the page, and the files that it names.
// A file's name has a hash of its contents, so two builds cannot mix, and only what has changed is fetched.
const HOME = registration.scope;
const PREFIX = `branchline ${HOME} `;
const CACHE = PREFIX + BUILD.id;
const PATIENCE_MS = 3000;

async function keepBuild() {
  const cache = await caches.open(CACHE);
  const keep = async (url) => {
    const held = url.startsWith("files/") && (await caches.match(url));
    await (held ? cache.put(url, held) : cache.add(url));
  };
  await Promise.all(BUILD.files.map(keep));
  await skipWaiting();
}

async function dropOtherBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all([clients.claim(), ...others.map((name) => caches.delete(name))]);
}

// The host's page if it answers, so that a new build shows at once; otherwise this build's.
async function page() {
  const reply = await fetch(`${HOME}index.html`, {
    cache: "no-cache",
    signal: AbortSignal.timeout(PATIENCE_MS),
  })
    .then((reply) => reply.text())
    .catch(() => "");
  // An error page, or a guest network's sign-in page, is not ours.
  const text = reply.includes('<script id="site"') ? reply : BUILD.page;
  return new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

addEventListener("install", (event) => event.waitUntil(keepBuild()));
addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
addEventListener("fetch", (event) => {
  const name = event.request.url.split(/[?#]/)[0].slice(HOME.length);
  if (event.request.mode === "navigate" && ["", "index.html"].includes(name)) event.respondWith(page());
  else if (BUILD.files.includes(name))
    event.respondWith(caches.match(name, { cacheName: CACHE }).then((held) => held ?? fetch(event.request)));
});
