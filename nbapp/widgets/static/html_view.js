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
      const retyped = old.getAttribute("value") !== next.getAttribute("value");
      for (const { name } of [...old.attributes])
        if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
      for (const { name, value } of next.attributes)
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      morph(old, next);
      if (old.nodeName === "INPUT" && old.type !== "file" && retyped) old.value = next.value;
    }
  });
  while (node.childNodes.length > wanted.length) node.lastChild.remove();
}

function render({ model, el }) {
  const send = (act, more, buffers) => model.send({ act, ...more }, undefined, buffers);
  let beat,
    timer,
    pointed = false;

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
    page.innerHTML = model.get("html");
    const focused = el.contains(document.activeElement);
    morph(el, page.content);
    for (const list of el.querySelectorAll("select"))
      list.selectedIndex = Math.max(
        0,
        [...list.options].findIndex((option) => option.defaultSelected),
      );
    for (const box of el.querySelectorAll("[type=checkbox]")) box.checked = box.defaultChecked;
    if (focused && (!el.contains(document.activeElement) || document.activeElement.disabled))
      (
        el.parentNode?.querySelector(":scope > * > [data-landing]") ??
        el.querySelector("button:enabled") ??
        el.closest("[tabindex]")
      )?.focus({ preventScroll: true });
    mark();
    const clock = el.querySelector("[data-after]");
    if (clock?.dataset.beat === beat) return;
    beat = clock?.dataset.beat;
    clearTimeout(timer);
    if (clock) timer = setTimeout(() => send(JSON.parse(clock.dataset.act)), clock.dataset.after);
  }

  async function upload(field) {
    const files = [...field.files],
      largest = field.dataset.largest;
    const size = files.reduce((sum, file) => sum + file.size, 0),
      names = files.map((file) => file.name);
    if (size > largest)
      model.send({
        refused: `${names.join(", ")}: ${(size / 1e6).toFixed(1)} MB is over the limit of ${largest / 1e6} MB.`,
      });
    else if (files.length)
      send(
        JSON.parse(field.dataset.upload),
        { files: names },
        await Promise.all(files.map((f) => f.arrayBuffer())),
      );
    field.value = "";
  }

  el.addEventListener("pointerdown", () => (pointed = true));
  el.addEventListener("keydown", () => (pointed = false));
  // JupyterLab cancels Enter in a text box, so leave the box and come back, which commits it.
  el.addEventListener(
    "keydown",
    ({ key, target }) => key === "Enter" && target.type === "text" && (target.blur(), target.focus()),
  );
  el.addEventListener("click", ({ target, detail }) => {
    const act = target.closest("[data-act]")?.dataset.act;
    if (!act) return;
    send(JSON.parse(act));
    // After a click, as against a key, Enter should confirm the move and not press this button again.
    if (detail && !el.contains(document.activeElement?.closest("input, select")))
      el.closest("[tabindex]")?.focus({ preventScroll: true });
  });
  el.addEventListener("change", ({ target }) => {
    if (target.dataset.upload) return upload(target);
    if (!target.dataset.change) return;
    // A list picked with the mouse gives the arrow keys back to the page.
    if (pointed && target.nodeName === "SELECT") el.closest("[tabindex]")?.focus({ preventScroll: true });
    const value = target.type === "checkbox" ? target.checked : target.value;
    send([...JSON.parse(target.dataset.change), target.nodeName === "SELECT" ? JSON.parse(value) : value]);
  });
  model.on("msg:custom", ({ download }, buffers) => {
    const link = Object.assign(document.createElement("a"), {
      download,
      href: URL.createObjectURL(new Blob(buffers)),
    });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
  model.on("change:html", draw);
  model.on("change:current", mark);
  const sizes = new ResizeObserver(mark);
  sizes.observe(el);
  draw();
  return () => (clearTimeout(timer), sizes.disconnect());
}

export default { render };
