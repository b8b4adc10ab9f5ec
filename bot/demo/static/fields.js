// The blanks of forms and of commands. Each is a node, and a way to read it.

import { el } from "./dom.js";

const LARGEST_FILE = 10 * 2 ** 20;

export function field(label, hint, required, ...controls) {
  const name = el("span.name", {}, label, required && el("span.star", { "aria-hidden": true }, " *"));
  return el("label.field", {}, name, hint && el("small", {}, hint), controls);
}

export function select(options, attributes, placeholder) {
  const drawn = options.map((each) => el("option", { value: each.value, selected: each.default }, each.label));
  return el("select", attributes, el("option", { value: "" }, placeholder), drawn);
}

export const uploads = (input) => Promise.all([...input.files].map(upload));

function upload(file) {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_FILE) throw new Error(`${file.name} is over Discord's 10 MB.`);
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}
