// What slides up over a pane: a menu's options, a form, a picture.

import { arrows, el } from "./dom.js";

/** With `submit` it has a button that stays on the screen. It closes unless `submit` throws. */
export function sheet(over, title, body, { submit, label } = {}) {
  const close = el("button.close", { type: "button", "aria-label": "Close", onclick: () => dialog.close() }, "✕");
  const fault = el("p.fault", { role: "alert" });
  const send = el("button.button.primary", {}, label);
  async function onsubmit(event) {
    event.preventDefault();
    if (dialog.ariaBusy) return;
    dialog.ariaBusy = "true";
    try {
      await submit();
      dialog.close();
    } catch (error) {
      fault.textContent = error.message;
      dialog.ariaBusy = null;
    }
  }
  const form = el("form", { onsubmit },
    el("header", {}, el("h2", {}, title), close),
    el("div.inside", {}, body),
    submit && el("footer", {}, fault, send));
  const dialog = open(el("dialog.sheet", { "aria-label": title }, form));
  const { left, width } = over.getBoundingClientRect();
  dialog.style.setProperty("--middle", `${left + width / 2}px`);
  dialog.style.setProperty("--width", `${Math.max(width, 390)}px`);
  (form.querySelector(".inside :is([required], .option)") ?? send).focus();
  return dialog;
}

function open(dialog) {
  dialog.addEventListener("close", () => dialog.remove());
  // A form holds typing, which a stray tap beside it must not lose.
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog && !dialog.querySelector(".field")) dialog.close();
  });
  document.body.appendChild(dialog).showModal();
  return dialog;
}

export function option(label, description, attributes) {
  return el("button.option", { type: "button", ...attributes },
    el("span", {}, label), description && el("small", {}, description));
}

export function chooseFrom(pane, menu, chosen) {
  const { min_values: fewest = 1, max_values: most = 1 } = menu;
  const several = most > 1 || fewest === 0;
  const picked = new Set(menu.options.filter((each) => each.default).map((each) => each.value));
  const options = menu.options.map(({ label, description, value }) =>
    option(label, description, {
      role: several ? "checkbox" : "radio",
      "aria-checked": String(picked.has(value)),
      onclick({ currentTarget }) {
        if (!several) return finish([value]);
        if (!picked.delete(value)) picked.add(value);
        currentTarget.ariaChecked = String(picked.has(value));
      },
    }));
  function finish(values) {
    dialog.close();
    chosen(values);
  }
  function submit() {
    if (picked.size >= fewest && picked.size <= most) return finish([...picked]);
    throw new Error(fewest === most ? `Choose ${most}.` : `Choose from ${fewest} to ${most}.`);
  }
  const list = el("div", { role: several ? "group" : "radiogroup", onkeydown: arrows }, options);
  const title = menu.placeholder ?? "Make a selection";
  const dialog = sheet(pane.node, title, list, several ? { submit, label: "Select" } : {});
}

export function showPicture(src, alt) {
  const close = el("button", { "aria-label": "Close", onclick: () => dialog.close() }, el("img", { src, alt }));
  const dialog = open(el("dialog.lightbox", { "aria-label": alt }, close));
}
