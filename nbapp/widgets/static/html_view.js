import { initialize } from "./recover.js";

const edited = new WeakSet(); // fields typed in since their last change was sent
const PAUSE_MS = 700;

// Make `node`'s children like `model`'s, keeping every element that can stay.
function morph(node, model) {
  const wanted = [...model.childNodes];
  wanted.forEach((next, i) => {
    const old = node.childNodes[i];
    if (!old) node.append(next);
    else if (old.nodeName !== next.nodeName) old.replaceWith(next);
    else if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    } else if (!old.isEqualNode(next)) {
      const rekeyed = old.getAttribute("data-change") !== next.getAttribute("data-change");
      if (rekeyed) edited.delete(old);
      const typing = edited.has(old) && "asTyped" in old.dataset;
      const retyped = rekeyed || (old.defaultValue !== next.defaultValue && !typing);
      for (const { name } of [...old.attributes])
        if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
      for (const { name, value } of next.attributes)
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      morph(old, next);
      if (retyped && old.matches("input:not([type=file]), textarea")) old.value = old.defaultValue;
    }
  });
  while (node.childNodes.length > wanted.length) node.lastChild.remove();
}

function showDefault(field) {
  if (field.nodeName === "SELECT")
    field.selectedIndex = Math.max(
      0,
      [...field.options].findIndex((option) => option.defaultSelected),
    );
  else if (field.type === "checkbox") field.checked = field.defaultChecked;
  else if (field.value !== field.defaultValue) field.value = field.defaultValue;
}

function render({ model, el }) {
  const timers = new Map();
  let pointed = false;
  let pause;

  function mark() {
    if (!model.get("current")) return;
    el.querySelector("[data-key][aria-current]")?.removeAttribute("aria-current");
    const item = el.querySelector(`[data-key="${CSS.escape(model.get("current"))}"]`);
    item?.setAttribute("aria-current", "true");
    if (!item || !el.offsetParent) return;
    const inner = item.getBoundingClientRect(),
      outer = el.getBoundingClientRect();
    el.scrollTop += Math.min(Math.max(0, inner.bottom - outer.bottom + 4), inner.top - outer.top);
  }

  function draw() {
    const page = document.createElement("template");
    page.innerHTML = model.get("html") ?? model.get("head") + model.get("tail");
    const focused = el.contains(document.activeElement);
    morph(el, page.content);
    el.querySelectorAll("select, [type=checkbox]").forEach(showDefault);
    if (focused && (!el.contains(document.activeElement) || document.activeElement.disabled))
      (
        el.parentNode?.querySelector(":scope > * > [data-landing]") ??
        el.querySelector("button:enabled") ??
        el.closest("[tabindex]")
      )?.focus({ preventScroll: true });
    mark();
    startTimers();
  }

  function startTimers() {
    const wanted = new Map(
      [...el.querySelectorAll("[data-timer]")].map(({ dataset }) => [dataset.timer, dataset.after]),
    );
    for (const [act, id] of timers)
      if (!wanted.has(act)) {
        clearTimeout(id);
        timers.delete(act);
      }
    for (const [act, after] of wanted)
      if (!timers.has(act))
        timers.set(
          act,
          setTimeout(() => model.send({ act }), after),
        );
  }

  async function upload(field) {
    const files = [...field.files];
    const act = field.dataset.upload;
    const value = files.map((file) => file.name);
    const size = files.reduce((sum, file) => sum + file.size, 0);
    if (size > field.dataset.largest) model.send({ act, value, size });
    else if (files.length)
      model.send({ act, value }, undefined, await Promise.all(files.map((f) => f.arrayBuffer())));
    field.value = "";
  }

  function download(name, buffers) {
    const link = Object.assign(document.createElement("a"), {
      download: name,
      href: URL.createObjectURL(new Blob(buffers)),
    });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  // Show what the kernel kept of an entry, unless the user has already typed on.
  function reset(act) {
    for (const field of el.querySelectorAll("[data-change]"))
      if (field.dataset.change === act && !edited.has(field)) showDefault(field);
  }

  el.addEventListener("pointerdown", () => {
    pointed = true;
  });
  el.addEventListener("keydown", ({ key, target }) => {
    pointed = false;
    // JupyterLab cancels Enter in a text box, so leave the box and come back, which commits it.
    if (key !== "Enter" || target.type !== "text") return;
    target.blur();
    target.focus();
  });
  el.addEventListener("input", ({ target }) => {
    edited.add(target);
    clearTimeout(pause);
    const entry = { act: target.dataset.change, value: target.value };
    if ("asTyped" in target.dataset) pause = setTimeout(() => model.send(entry), PAUSE_MS);
  });
  // A field that is back to what it first held fires no change, though the kernel has heard otherwise.
  el.addEventListener("focusout", ({ target }) => {
    if (edited.has(target) && "asTyped" in target.dataset)
      target.dispatchEvent(new Event("change", { bubbles: true }));
  });
  el.addEventListener("click", ({ target, detail }) => {
    const act = target.closest("[data-act]")?.dataset.act;
    if (!act) return;
    model.send({ act });
    // After a click, as against a key, Enter should confirm the move and not press this button again.
    if (detail && !el.contains(document.activeElement?.closest("input, select, textarea")))
      el.closest("[tabindex]")?.focus({ preventScroll: true });
  });
  el.addEventListener("change", ({ target }) => {
    edited.delete(target);
    clearTimeout(pause);
    if (target.dataset.upload) return upload(target);
    if (!target.dataset.change) return;
    // A list picked with the mouse gives the arrow keys back to the page.
    if (pointed && target.nodeName === "SELECT") el.closest("[tabindex]")?.focus({ preventScroll: true });
    model.send({
      act: target.dataset.change,
      value: target.type === "checkbox" ? target.checked : target.value,
    });
  });
  model.on("msg:custom", (message, buffers) =>
    message.download ? download(message.download, buffers) : reset(message.reset),
  );
  for (const name of ["html", "head", "tail"]) model.on(`change:${name}`, draw);
  model.on("change:current", mark);
  const sizes = new ResizeObserver(mark);
  sizes.observe(el);
  draw();
  return () => {
    timers.forEach(clearTimeout);
    clearTimeout(pause);
    sizes.disconnect();
  };
}

export default { initialize, render };
