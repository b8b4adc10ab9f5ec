// A form that the bot has opened, which Discord calls a modal.

import { el } from "./dom.js";
import { field, select, uploads } from "./fields.js";
import { sheet } from "./sheets.js";

const [SELECT, TEXT, UPLOAD] = [3, 4, 19];
const PARAGRAPH = 2;

const BLANKS = {
  [TEXT](spec, required) {
    const { placeholder, min_length: minlength, max_length: maxlength } = spec;
    const about = { required, placeholder, minlength, maxlength };
    const input = spec.style === PARAGRAPH ? el("textarea", { rows: 5, ...about }) : el("input", about);
    input.value = spec.value ?? "";
    return [input, () => input.value];
  },
  [SELECT](spec, required) {
    if ((spec.max_values ?? 1) === 1) {
      const input = select(spec.options, { required }, spec.placeholder ?? "Make a selection");
      return [input, () => (input.value ? [input.value] : [])];
    }
    const boxes = spec.options.map((each) =>
      el("input", { type: "checkbox", value: each.value, checked: each.default }));
    const ticks = boxes.map((box, number) => el("label.tick", {}, box, spec.options[number].label));
    return [el("div", {}, ticks), () => boxes.filter((box) => box.checked).map((box) => box.value)];
  },
  [UPLOAD](spec, required) {
    const input = el("input", { type: "file", required, multiple: spec.max_values > 1 });
    return [input, () => uploads(input)];
  },
};

export function openForm(pane, form, pressed) {
  const readers = {};
  const fields = form.components.map(({ label, description, component, content }) => {
    if (!component) return el("p.about", {}, content);
    const required = component.required ?? true;
    const [input, read] = BLANKS[component.type](component, required);
    readers[component.custom_id] = read;
    return field(label, description, required, input);
  });
  async function submit() {
    const values = {};
    for (const [name, read] of Object.entries(readers)) values[name] = await read();
    await pane.act("fill", { form: form.custom_id, values }, pressed);
  }
  sheet(pane.node, form.title, fields, { submit, label: "Submit" });
}
