// The editor's canvas. A drag changes a copy of the drawing here, and only its end is sent to the kernel.
import { paint } from "../../../widgets/static/paint.js";
import { initialize } from "../../../widgets/static/recover.js";
import * as shapes from "./shapes.js";
import { createViewport } from "./viewport.js";

const { distance, minus, plus } = shapes;
const REACH = { mouse: 12, touch: 22 }; // how far from something a press may land, in screen pixels
const DRAG = { mouse: 4, touch: 9 }; // how far a press moves before it is a drag
const DOUBLE_TAP_MS = 400;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 10;
const KEY_HELP =
  "Arrows move the cursor, Shift and arrows drag, Enter taps, N and P go to the next and previous.";

const clamp = (value, most) => Math.max(-most, Math.min(value, most));
const namesOf = (found) =>
  found?.link?.cities ?? [found?.city ?? found?.label].flatMap((city) => city?.name ?? []);

// Give a layer a group for each piece of markup, and touch only those that differ.
function fill(layer, pieces) {
  pieces.forEach((markup, i) => {
    if (!layer.children[i]) layer.insertAdjacentHTML("beforeend", "<g></g>");
    const group = layer.children[i];
    if (group.markup !== markup) group.innerHTML = group.markup = markup;
  });
  while (layer.children.length > pieces.length) layer.lastChild.remove();
}

function render({ model, el }) {
  // The picture has a layer of its own, so that a drag does not paint it again.
  el.innerHTML = `<svg aria-hidden="true"><image preserveAspectRatio="none"/></svg>
    <svg tabindex="0" role="application" aria-label="The map. ${KEY_HELP}" data-lm-suppress-shortcuts="true">
      <g></g><g class="bl-glows"></g><g class="bl-links"></g><g></g>
      <g class="bl-canvas-cities"></g><g></g><g class="bl-warning-marks"></g><g></g></svg>
    <input class="bl-input" aria-label="New city's name" placeholder="Name" maxlength="100" enterkeyhint="done" hidden>
    <p class="bl-key-help">${KEY_HELP}</p><p class="bl-unseen" aria-live="polite"></p>
    <div class="bl-canvas-zoom"><button type="button" aria-label="Zoom in">+</button><button type="button"
      aria-label="Zoom out">−</button><button type="button" title="Show the whole map">Fit</button></div>`;
  const [backdrop, svg, nameField, , announcer, zoomButtons] = el.children;
  const image = backdrop.firstChild;
  const [under, glows, links, over, cities, badges, warnings, top] = svg.children;
  const style = model.get("_style"),
    ending = new AbortController(),
    pointers = new Map();
  const viewport = createViewport(svg, () => {
    backdrop.setAttribute("viewBox", svg.getAttribute("viewBox"));
    placeNameField();
  });
  let drawing, byName, framed;
  let press = null; // {found, from, to, moved}: by the pointer, or by Shift and the arrows
  let hovered = null,
    cursor = null, // the keyboard's
    naming = null, // where a new city waits for its name
    submitted = null, // {name, point}: a new city that the kernel has yet to answer for
    refusedName = null,
    lastTap = null,
    unanswered = 0;

  const tool = () => model.get("_state").tool;
  const connecting = () => tool() === "route" || tool() === "ticket";
  const findLink = ([a, b]) => drawing.links.find(({ cities }) => cities[0] === a && cities[1] === b);

  function send(gesture, ...values) {
    unanswered++;
    model.send({ gesture, with: values });
  }

  function selection() {
    const [kind, ...names] = model.get("_state").selected ?? [];
    if (kind === "route") return findLink(names) ? [{ link: findLink(names) }] : [];
    return names.filter((name) => byName.has(name)).map((name) => ({ city: byName.get(name) }));
  }

  function find(point, pointer = "mouse") {
    const reach = REACH[pointer] / viewport.scale();
    const nearest = (items, gap, most) =>
      items.reduce((best, item) => (gap(item) < (best ? gap(best) : most) ? item : best), null);
    const cityWithin = (most) => nearest(drawing.cities, ({ at }) => distance(at, point), most);
    let city = cityWithin(Math.max(style.city + 4, reach * (connecting() ? 1 : 0.7)));
    if (city) return { city };
    const label = drawing.cities.find(({ at, label, size }) =>
      minus(point, plus(at, label)).every((gap, axis) => Math.abs(gap) < size[axis] + 2),
    );
    if (label) return connecting() ? { city: label } : { label };
    const gap = (link) => shapes.distanceToCurve(link, point) - (link.tracks.length * style.lane) / 2;
    const link = tool() !== "ticket" && nearest(drawing.links, gap, tool() === "city" ? 0 : reach / 2);
    if (link) return { link };
    city = cityWithin(style.city + reach);
    return city && { city };
  }

  // Drawing

  function load() {
    drawing = structuredClone(model.get("_drawing"));
    byName = new Map(drawing.cities.map((city) => [city.name, city]));
    for (const link of drawing.links) link.ends = link.cities.map((name) => byName.get(name).at);
    el.drawing = drawing;
    hovered = null;
    for (const [name, value] of Object.entries(drawing.picture)) image.setAttribute(name, value);
    const view = JSON.stringify([drawing.key, drawing.scale, drawing.picture]);
    if (view !== framed) viewport.fit(drawing.frame);
    framed = view;
    if (press?.found) {
      const [kind] = Object.keys(press.found),
        names = namesOf(press.found);
      const again = kind === "link" ? findLink(names) : byName.get(names[0]);
      press = again ? { ...press, found: { [kind]: again } } : null;
      if (press?.moved) dragTo(press.to);
    }
    draw();
  }

  function draw() {
    for (const link of drawing.links) link.markup ??= shapes.linkMarkup(link, style);
    fill(
      links,
      drawing.links.map((link) => link.markup),
    );
    fill(
      cities,
      drawing.cities.map((city) => shapes.cityMarkup(city, style)),
    );
    const reshaping = press?.moved && press.found && !press.joining;
    fill(warnings, reshaping ? [] : drawing.warnings.map(shapes.warningMarkup));
    const chosen = selection();
    fill(glows, [
      chosen.map((found) => shapes.glowMarkup(found, style, "bl-chosen")).join(""),
      hovered ? shapes.glowMarkup(hovered, style, "bl-hovered") : "",
    ]);
    const dashed =
      press?.moved && press.joining ? [press.found.city.at, press.to] : chosen.map(({ city }) => city?.at);
    fill(top, [
      dashed.length === 2 ? shapes.dashedMarkup(dashed) : "",
      naming ? `<circle class="bl-new-city" cx="${naming[0]}" cy="${naming[1]}" r="${style.city}"/>` : "",
      cursor ? `<path class="bl-cursor" d="M${cursor}m-14 0h9m10 0h9m-14-14v9m0 10v9"/>` : "",
    ]);
    el.classList.toggle("bl-adding", tool() === "city");
    el.classList.toggle("bl-by-keys", Boolean(cursor));
  }

  function drawMarks() {
    const { traces = [], scale = 1, origin = [0, 0] } = model.get("_marks");
    [under, over, badges].forEach((layer, i) => {
      layer.setAttribute("transform", `scale(${scale}) translate(${-origin[0]} ${-origin[1]})`);
      paint(
        layer,
        traces.filter((trace) => Math.sign(trace.zorder ?? 0) === i - 1),
      );
    });
  }

  function drawPicture() {
    if (model.get("_picture")) image.setAttribute("href", model.get("_picture"));
    else image.removeAttribute("href");
  }

  function hover(found) {
    hovered = found;
    const names = namesOf(found).join("–");
    const warned = drawing.warnings.filter(({ about }) => about.join("–") === names).map(({ text }) => text);
    el.title = warned.join("\n");
    if (cursor) announcer.textContent = [names, ...warned].join(" ");
    svg.classList.toggle("bl-over", Boolean(found));
  }

  // Gestures, by any device

  function begin(found, from) {
    const start = found?.city ? [...found.city.at] : (found?.label?.label ?? found?.link?.bend);
    press = { found, from, start, to: from, moved: false, joining: Boolean(found?.city) && connecting() };
  }

  function dragTo(to) {
    Object.assign(press, { to, moved: true });
    const { city, label, link } = press.found,
      shift = minus(to, press.from);
    if (press.joining) return hover(find(to, press.pointer)?.city ? find(to, press.pointer) : null);
    if (label) label.label = plus(press.start, shift).map((side) => clamp(side, 300));
    if (city) {
      city.at.splice(0, 2, ...plus(press.start, shift)); // its links share the array
      for (const each of drawing.links) if (each.cities.includes(city.name)) each.markup = null;
    }
    if (link) {
      const [[along, before], [, now]] = [press.from, to].map((point) => shapes.relativeTo(link, point));
      const bend = clamp(press.start + (now - before) / Math.max(0.5, 4 * along * (1 - along)), 1);
      link.bend = Math.abs(bend) * distance(...link.ends) < 4 ? 0 : bend;
      link.markup = null;
    }
  }

  function drop() {
    const { found, to, joining, pointer } = press,
      { city, label, link } = found;
    press = null;
    const other = joining && find(to, pointer)?.city;
    if (other && other !== city) send("connect", [city.name, other.name]);
    else if (joining) send("tap", [city.name]);
    else if (city) send("move_city", city.name, ...city.at);
    else if (label) send("move_label", label.name, ...label.label);
    else send("bend", link.cities, link.bend);
  }

  function tap(found, point) {
    if (found || tool() !== "city") return send("tap", namesOf(found));
    startNaming(point);
  }

  function startNaming(point, refused = null) {
    naming = point;
    refusedName = refused;
    nameField.value = refused ?? "";
    nameField.hidden = false;
    placeNameField();
    nameField.focus({ preventScroll: true });
  }

  function placeNameField() {
    if (!naming) return;
    const frame = el.getBoundingClientRect(),
      [x, y] = minus(viewport.toClient(naming), [frame.left, frame.top]);
    const left = Math.max(
      2,
      Math.min(x - nameField.offsetWidth / 2, frame.width - nameField.offsetWidth - 4),
    );
    const above = y - nameField.offsetHeight - 16;
    Object.assign(nameField.style, { left: `${left}px`, top: `${above > 0 ? above : y + 16}px` });
  }

  function endNaming(add) {
    if (!naming) return;
    if (add) {
      submitted = { name: nameField.value, point: naming };
      send("add_city", nameField.value, ...naming);
    }
    naming = null;
    nameField.hidden = true;
    draw();
  }

  // A city that was refused keeps its dot and its field, for another name.
  function reopenIfRefused() {
    if (!submitted) return;
    const { name, point } = submitted;
    submitted = null;
    if (naming || tool() !== "city" || drawing.cities.some(({ at }) => distance(at, point) < 2)) return;
    startNaming(point, name);
    nameField.select();
    draw();
  }

  function on(target, type, listener) {
    target.addEventListener(type, listener, { signal: ending.signal, passive: false });
  }

  on(nameField, "blur", () => endNaming(nameField.value !== refusedName));
  on(nameField, "keydown", (event) => {
    event.stopPropagation();
    if (event.isComposing || event.repeat || !["Enter", "Escape"].includes(event.key)) return;
    endNaming(event.key === "Enter");
    svg.focus({ preventScroll: true });
  });

  // Mouse, pen and touch

  const clientOf = (event) => [event.clientX, event.clientY];
  const kindOf = (event) => (event.pointerType === "touch" ? "touch" : "mouse");

  // The browser would move the focus after a tap, out of the name field that the tap has just opened.
  on(svg, "mousedown", (event) => event.preventDefault());
  on(svg, "pointerdown", (event) => {
    if (event.button) return;
    const client = clientOf(event),
      pointer = kindOf(event);
    const quick =
      lastTap && event.timeStamp - lastTap.time < DOUBLE_TAP_MS && distance(client, lastTap.client) < 12;
    if (quick && naming) return;
    svg.focus({ preventScroll: true });
    svg.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, client);
    cursor = null;
    if (pointers.size > 1) {
      press = null;
      return load();
    }
    const point = viewport.toSketch(client),
      found = find(point, pointer);
    // A finger that lands on a route or a name is more often panning, unless that is selected.
    const chosen = String(namesOf(found)) === String(namesOf(selection()[0]));
    const drags = found?.city || (tool() !== "ticket" && (pointer === "mouse" || chosen));
    begin(drags ? found : null, point);
    Object.assign(press, { client, pointer, tapped: found, quick });
  });
  on(svg, "pointermove", (event) => {
    const client = clientOf(event),
      before = pointers.get(event.pointerId);
    if (before) pointers.set(event.pointerId, client);
    if (before && pointers.size === 2) {
      const other = [...pointers.values()].find((point) => point !== client);
      const [from, to] = [before, client].map((point) => plus(point, other).map((sum) => sum / 2));
      return viewport.zoom(distance(client, other) / (distance(before, other) || 1), from, to);
    }
    if (!press?.client) {
      if (event.pointerType === "mouse") hover(find(viewport.toSketch(client)));
    } else if (press.moved || distance(client, press.client) > DRAG[press.pointer]) {
      press.moved = true;
      if (!press.found) return viewport.pin(press.from, client);
      dragTo(viewport.toSketch(client));
    }
    draw();
  });
  on(svg, "pointerup", (event) => {
    pointers.delete(event.pointerId);
    if (!press?.client) return;
    if (press.moved && press.found) drop();
    else if (!press.moved && !press.quick) {
      lastTap = { time: event.timeStamp, client: press.client };
      tap(press.tapped, press.from);
    }
    press = null;
    draw();
  });
  on(svg, "pointercancel", (event) => {
    pointers.delete(event.pointerId);
    press = null;
    load();
  });
  on(svg, "pointerleave", () => {
    hover(null);
    draw();
  });
  on(svg, "wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    viewport.zoom(Math.exp(-clamp(event.deltaY, 30) / 100), clientOf(event));
  });
  const zooms = [() => viewport.zoom(1.5), () => viewport.zoom(1 / 1.5), () => viewport.fit(drawing.frame)];
  for (const [i, zoom] of zooms.entries()) on(zoomButtons.children[i], "click", zoom);

  // The keyboard moves a cursor, which taps and drags as a pointer does.

  function stepThrough(by) {
    const stops = drawing.cities.map((city) => city.at);
    if (tool() === "move") stops.push(...drawing.links.map((link) => shapes.pointOn(link, 0.5)));
    const at = stops.findIndex((stop) => distance(stop, cursor) < 1);
    cursor = [...(stops.at((at < 0 && by < 0 ? -1 : at + by) % stops.length) ?? cursor)];
  }

  function endKeyDrag() {
    if (!press || press.client) return;
    drop();
    draw();
  }

  on(svg, "keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || press?.client) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (!(key in ARROWS || ["Enter", " ", "n", "p", "+", "-"].includes(key))) return;
    event.preventDefault();
    event.stopPropagation();
    cursor ??= [...viewport.centre()];
    if (key in ARROWS) {
      if (event.shiftKey && !press && find(cursor)) begin(find(cursor), cursor);
      cursor = plus(
        cursor,
        ARROWS[key].map((side) => (side * KEY_STEP) / viewport.scale()),
      );
      if (press) dragTo(cursor);
    } else if (key === "n" || key === "p") stepThrough(key === "n" ? 1 : -1);
    else if (key === "+" || key === "-") zooms[key === "+" ? 0 : 1]();
    else if (!event.repeat) tap(find(cursor), cursor);
    viewport.reveal(cursor);
    if (!press) hover(find(cursor));
    draw();
  });
  on(svg, "keyup", ({ key }) => key === "Shift" && endKeyDrag());
  on(svg, "blur", endKeyDrag);

  // These work wherever the focus is in the page, except in a field.
  on(document, "keydown", (event) => {
    const { target, key } = event;
    const ours =
      el.closest(".bl-page")?.contains(target) ||
      ("voila" in document.body.dataset && target === document.body);
    if (!el.offsetParent || !ours || target.closest("[type=text], select")) return;
    const shortcut = (event.ctrlKey || event.metaKey) && key.toLowerCase();
    if (shortcut === "z" || shortcut === "y") send(shortcut === "y" || event.shiftKey ? "redo" : "undo");
    else if (key === "Delete" || key === "Backspace") selection().length && !event.repeat && send("delete");
    else if (key === "Escape" && press) {
      press = null;
      load();
    } else if (key === "Escape") send("tap", []);
    else return;
    event.preventDefault();
  });

  // While a later gesture is on its way, the copy here is ahead of the kernel's, and stays.
  let answered = model.get("_answered"),
    loaded = model.get("_drawing");
  function update() {
    if (answered === model.get("_answered") && loaded === model.get("_drawing")) return;
    loaded = model.get("_drawing");
    unanswered = Math.max(0, unanswered - (model.get("_answered") - answered));
    answered = model.get("_answered");
    if (unanswered) return;
    load();
    reopenIfRefused();
    el.dataset.answered = answered;
  }

  // On a narrow page the selection's form opens below the map, a moment after the state has changed.
  const formSizes = new ResizeObserver(([{ target }]) => target.scrollIntoView({ block: "nearest" }));

  model.on("change:_drawing", update);
  model.on("change:_answered", update);
  model.on("change:_state", () => {
    const [found] = selection();
    if (found && !press) viewport.reveal(found.city?.at ?? shapes.pointOn(found.link, 0.5));
    if (tool() !== "city") endNaming(false);
    draw();
    const form = el.closest(".bl-design")?.querySelector(".bl-selection");
    formSizes.disconnect();
    if (form && model.get("_state").selected.length) formSizes.observe(form);
  });
  model.on("change:_marks", drawMarks);
  model.on("change:_picture", drawPicture);
  const sizes = new ResizeObserver(viewport.apply);
  sizes.observe(el);
  el.toClient = viewport.toClient;
  load();
  drawMarks();
  drawPicture();
  return () => {
    sizes.disconnect();
    formSizes.disconnect();
    ending.abort();
  };
}

export default { initialize, render };
