// A command's options, with autocomplete.

import { arrows, el } from "./dom.js";
import { field, select, uploads } from "./fields.js";
import { option, sheet } from "./sheets.js";
import { ask, world } from "./world.js";

const [INTEGER, BOOLEAN, USER, CHANNEL, MENTIONABLE, NUMBER, ATTACHMENT] = [4, 5, 6, 7, 9, 10, 11];
const TYPING_PAUSE = 120;

function choicesOf({ type, choices }) {
  const named = (name) => ({ label: name, value: name });
  if (choices?.length) return choices.map(({ name, value }) => ({ label: name, value: String(value) }));
  if (type === BOOLEAN) return ["True", "False"].map(named);
  if (type === USER || type === MENTIONABLE) return world.players.map(({ name }) => named(name));
  if (type === CHANNEL) return world.places.map(({ id, name }) => ({ label: `#${name}`, value: id }));
}

function inputFor(spec, typed = "") {
  const about = { name: spec.name, required: spec.required };
  if (spec.type === ATTACHMENT) return el("input", { type: "file", ...about });
  const choices = choicesOf(spec)?.map((each) => {
    const meant = [each.label, each.value].some((text) => text.toLowerCase() === typed.toLowerCase());
    return { ...each, default: meant };
  });
  if (choices) return select(choices, about, "");
  const numeric = [INTEGER, NUMBER].includes(spec.type) && !spec.autocomplete;
  const range = { type: "number", min: spec.min_value, max: spec.max_value, step: spec.type === NUMBER && "any" };
  const length = { minlength: spec.min_length, maxlength: spec.max_length, autocapitalize: "off" };
  return el("input", { ...about, ...(numeric ? range : length), value: typed, autocomplete: "off" });
}

export function openOptions(pane, command, typed = {}) {
  const inputs = command.options.map((spec) => inputFor(spec, typed[spec.name]));
  // A suggestion shows its label, and sends its value.
  const suggested = new Map();
  const written = () => Object.fromEntries(inputs
    .filter((input) => input.type !== "file" && input.value.trim())
    .map((input) => [input.name, suggested.get(input) ?? input.value.trim()]));

  function completing(input) {
    const list = el("div.suggestions");
    let timer, latest;
    async function suggest() {
      const request = { name: command.name, options: written(), option: input.name, typed: input.value };
      const asked = (latest = ask("suggest", { ...pane.seat, ...request }).catch(() => ({ choices: [] })));
      const { choices } = await asked;
      if (asked !== latest || document.activeElement !== input) return;
      for (const other of dialog.querySelectorAll(".suggestions")) other.replaceChildren();
      list.replaceChildren(...choices.map((choice) => option(choice.name, "", { onclick: () => take(choice) })));
      list.scrollIntoView({ block: "nearest" });
    }
    function take({ name, value }) {
      input.value = name;
      suggested.set(input, String(value));
      input.focus();
      latest = null;
      list.replaceChildren();
    }
    input.addEventListener("focus", suggest);
    input.addEventListener("input", () => {
      suggested.delete(input);
      clearTimeout(timer);
      timer = setTimeout(suggest, TYPING_PAUSE);
    });
    return list;
  }

  const fields = command.options.map((spec, number) => {
    const blank = field(spec.name, spec.description, spec.required, inputs[number]);
    return spec.autocomplete ? el("div", { onkeydown: arrows }, blank, completing(inputs[number])) : blank;
  });
  async function submit() {
    const options = written();
    for (const input of inputs) if (input.files?.length) [options[input.name]] = await uploads(input);
    await pane.act("command", { name: command.name, options });
  }
  const body = [el("p.about", {}, command.description), ...fields];
  const dialog = sheet(pane.node, `/${command.name}`, body, { submit, label: "Send" });
}
