// One file in IndexedDB, kept in blocks so that a move writes little, and shared by every tab of the site.
const BLOCK = 16_384;
const EMPTY = new Uint8Array();

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function same(a, b) {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export class SharedFile {
  #name;
  #holder;
  #db;
  #version; // of the stored file, as this tab last read or wrote it
  #saved = EMPTY;
  #unsaved;

  // The holder has the file in memory: `load(bytes)` replaces it, and `changes()` gives it if it has changed.
  constructor(name, holder) {
    this.#name = name;
    this.#holder = holder;
  }

  // Do the work, whatever the storage does. It resolves to why nothing is being saved, or to "".
  // All is inside one transaction, which other tabs wait for: read what they saved, work, and save.
  async use(work) {
    let done = false;
    let crash;
    const workOnce = () => {
      if (done) return;
      done = true;
      try {
        work();
        this.#unsaved = this.#holder.changes() ?? this.#unsaved;
      } catch (error) {
        crash = error;
      }
    };
    const problem = await this.#inTransaction(workOnce).catch((error) => {
      this.#db?.close();
      this.#db = undefined; // Safari drops the connection of a tab that has been asleep
      return error?.name === "QuotaExceededError" ? "full" : "refused";
    });
    workOnce();
    if (crash) throw crash;
    return problem;
  }

  async #open() {
    const request = indexedDB.open(this.#name);
    request.onupgradeneeded = () => request.result.createObjectStore("file");
    const db = await outcome(request);
    db.onversionchange = () => db.close();
    return db;
  }

  async #inTransaction(work) {
    this.#db ??= await this.#open();
    const transaction = this.#db.transaction("file", "readwrite");
    const blocks = transaction.objectStore("file");
    const ended = new Promise((resolve) => {
      transaction.oncomplete = transaction.onabort = resolve;
    });
    const stored = await outcome(blocks.get("version"));
    if (stored !== this.#version) {
      if (this.#unsaved && stored) return "overtaken";
      this.#saved = await this.#read(blocks);
      this.#version = stored;
      if (!this.#unsaved) this.#holder.load(this.#saved);
    }
    work();
    if (!this.#unsaved) return "";
    const version = crypto.getRandomValues(new Uint32Array(2)).join();
    try {
      this.#write(blocks, this.#unsaved);
      blocks.put(version, "version");
    } catch (error) {
      transaction.abort();
      throw error;
    }
    if ((await ended).type === "abort") throw transaction.error;
    [this.#saved, this.#unsaved, this.#version] = [this.#unsaved, undefined, version];
    return "";
  }

  async #read(blocks) {
    const parts = await outcome(blocks.getAll(IDBKeyRange.bound(0, Infinity)));
    const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
    for (const [i, part] of parts.entries()) bytes.set(part, i * BLOCK);
    return bytes;
  }

  #write(blocks, bytes) {
    for (let at = 0; at < bytes.length; at += BLOCK)
      if (!same(bytes.subarray(at, at + BLOCK), this.#saved.subarray(at, at + BLOCK)))
        blocks.put(bytes.slice(at, at + BLOCK), at / BLOCK);
    blocks.delete(IDBKeyRange.bound(Math.ceil(bytes.length / BLOCK), Infinity));
  }
}
