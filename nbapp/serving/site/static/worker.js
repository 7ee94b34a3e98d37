// Runs Python, one message at a time, each with the browser's storage to itself.
import { unzipSync } from "fflate";
import * as pictures from "./pictures.js";
import { SharedFile } from "./storage.js";

const PACKAGES = "/branchline";
const DOWNLOAD_SHARE = 0.7;
const packs = new Map();
let parent;

function fail(why, error) {
  console.error(error);
  postMessage({ kind: "failed", why });
  return new Promise(() => {});
}

// Each file as a Response, which moves the progress bar as it is read.
function download(files, base) {
  const total = Object.values(files).reduce((sum, { size }) => sum + size, 0);
  let arrived = 0;
  const counter = () =>
    new TransformStream({
      transform(chunk, stream) {
        arrived += chunk.length;
        postMessage({ kind: "progress", share: (DOWNLOAD_SHARE * arrived) / total });
        stream.enqueue(chunk);
      },
    });
  const get = async (url) => {
    const reply = await fetch(base + url);
    if (!reply.ok) throw new Error(`${url}: ${reply.status}`);
    const { readable, writable } = counter();
    reply.body.pipeTo(writable).catch((error) => fail("download", error));
    // WebAssembly is compiled as it arrives only if it has this type, which not every host gives.
    return new Response(readable, { headers: { "Content-Type": "application/wasm" } });
  };
  return Object.fromEntries(
    Object.entries(files).map(([name, { url }]) => [
      name,
      get(url).catch((error) => fail("download", error)),
    ]),
  );
}

async function loadRuntime({ scripts, lock, base }, replies) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    scripts.map((url) => import(base + url)),
  ).catch((error) => fail(error instanceof SyntaxError ? "browser" : "download", error));
  // Pyodide fetches its files by fixed names, and only logs a failure to compile.
  const { fetch } = globalThis;
  const instantiate = WebAssembly.instantiateStreaming;
  globalThis.fetch = (url) => replies[String(url).split("/").pop()];
  WebAssembly.instantiateStreaming = (...given) =>
    instantiate(...given).catch((error) => fail("browser", error));
  const pyodide = await loadPyodide({
    indexURL: base,
    lockFileContents: lock,
    createPyodideModule,
    env: { BRANCHLINE_SITE: "1", BRANCHLINE_HOME: "/data", PYTHONPATH: PACKAGES },
  });
  globalThis.fetch = fetch;
  return pyodide;
}

function write(FS, files) {
  const made = new Set();
  for (const [name, bytes] of Object.entries(files)) {
    const folder = `${PACKAGES}/${name}`.replace(/\/[^/]*$/, "");
    if (!made.has(folder)) FS.mkdirTree(folder);
    made.add(folder);
    FS.writeFile(`${PACKAGES}/${name}`, bytes, { canOwn: true });
  }
}

// An import cannot wait for a promise, so a pack that has not been fetched yet is fetched while it waits.
function readPack(name, url) {
  if (packs.has(name)) return new FileReaderSync().readAsArrayBuffer(packs.get(name));
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  return request.response;
}

function taken(proxy) {
  const bytes = proxy?.toJs();
  proxy?.destroy();
  return bytes;
}

async function start(config) {
  const replies = download(config.first, config.base);
  const unzipped = (name) =>
    replies[name].then(async (reply) => unzipSync(new Uint8Array(await reply.arrayBuffer())));
  const [pyodide, ...first] = await Promise.all([
    loadRuntime(config, replies),
    ...config.packs.map(unzipped),
  ]);
  postMessage({ kind: "progress", share: 0.85 });
  for (const files of first) write(pyodide.FS, files);
  pyodide.registerJsModule("browser_pictures", { ...pictures });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");

  const post = (kind, comm, text, ...buffers) =>
    postMessage({ kind, comm, text, buffers: buffers.map((buffer) => buffer.toJs()), parent });
  const unpack = (name) => {
    try {
      write(pyodide.FS, unzipSync(new Uint8Array(readPack(name, config.base + config.later[name].url))));
      return true;
    } catch (error) {
      console.warn(error);
      return false;
    }
  };
  const { SiteWorker } = pyodide.pyimport("nbapp.serving.site.runtime.worker");
  const python = SiteWorker(post, Object.keys(config.later), unpack);
  const { page, store } = python;
  const file = new SharedFile(`branchline ${new URL(config.base).pathname}`, {
    load: (bytes) => python.load(bytes),
    changes: () => taken(store.new_image()),
  });
  postMessage({ kind: "progress", share: 0.95 });
  postMessage({ kind: "started", root: page.model_id });

  return async ({ id, comm, text, buffers }) => {
    parent = id;
    page.storage_problem = await file.use(() => python.receive(comm, text, buffers));
    postMessage({ kind: "done", id });
  };
}

self.onmessage = ({ data: config }) => {
  const started = start(config);
  let queue = started.catch((error) => fail("crash", error));
  self.onmessage = ({ data }) => {
    if (data.pack) packs.set(data.pack, data.blob);
    else queue = queue.then(async () => (await started)(data)).catch((error) => fail("crash", error));
  };
};
