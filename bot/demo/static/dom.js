/** el("button.primary", {onclick}, "Go"). Strings become text nodes, so nothing is read as HTML. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(node.style, value);
    else if (value === true) node.setAttribute(name, name.startsWith("aria-") ? "true" : "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

const drawn = new WeakMap();

/** Draws a part again only if its facts have changed, and keeps the keyboard's place in it. */
export function redraw(part, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawn.get(part) === key) return;
  drawn.set(part, key);
  const controls = () => [...part.querySelectorAll("button:enabled")];
  const focused = controls().indexOf(document.activeElement);
  part.replaceChildren(...[draw()].flat().filter(Boolean));
  if (focused >= 0) (controls()[focused] ?? controls()[0])?.focus({ preventScroll: true });
}

/** Up and Down move the focus through a list's buttons. */
export function arrows(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...event.currentTarget.querySelectorAll("input, button")];
  if (!step || !stops.length) return;
  event.preventDefault();
  stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
}

let toastTimer;

export function toast(text) {
  const note = document.getElementById("toast");
  note.textContent = text;
  note.togglePopover(false);
  note.showPopover();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => note.togglePopover(false), 4000);
}
