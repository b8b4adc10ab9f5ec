// The message box, and the picker that a slash opens above it.

import { el, toast } from "./dom.js";
import { openOptions } from "./options.js";
import { option } from "./sheets.js";
import { DMS, world } from "./world.js";

export class Composer {
  constructor(pane) {
    this.pane = pane;
    this.input = el("input", {
      autocomplete: "off",
      maxlength: 2000,
      "aria-label": "Message",
      oninput: () => this.list(),
      onkeydown: (event) => this.key(event),
    });
    this.picker = el("div.picker", { hidden: true });
    const toggle = () => this.write(this.picker.hidden ? "/" : "");
    this.node = el("form.composer", { onsubmit: (event) => this.submit(event) },
      el("button.round", { type: "button", "aria-label": "Commands", onclick: toggle }, "/"),
      this.input,
      el("button.round.send", { "aria-label": "Send" }, "↑"),
      this.picker);
    pane.timeline.node.addEventListener("pointerdown", () => (this.picker.hidden = true));
  }

  get commands() {
    return world.commands.filter((command) => command.inDms || this.pane.place !== DMS);
  }

  write(text) {
    this.input.value = text;
    if (text) this.input.focus();
    this.list();
  }

  list() {
    const typed = this.input.value.trim().toLowerCase();
    const words = typed.slice(1).split(/\s+/);
    const begins = ({ name }) => Number(name.startsWith(words.join(" ")));
    this.found = this.commands
      .filter(({ name }) => typed.startsWith("/") && words.every((word) => ` ${name}`.includes(` ${word}`)))
      .sort((one, other) => begins(other) - begins(one));
    this.picker.replaceChildren(...this.found.map(({ name, description }) =>
      option(`/${name}`, description, { tabindex: -1, onclick: () => this.pick(name) })));
    this.picker.hidden = !this.found.length;
    this.mark(0);
  }

  mark(number) {
    this.marked = number;
    [...this.picker.children].forEach((node, each) => node.classList.toggle("marked", each === number));
    this.picker.children[number]?.scrollIntoView({ block: "nearest" });
  }

  key(event) {
    if (this.picker.hidden) return;
    const step = { ArrowDown: 1, ArrowUp: this.found.length - 1 }[event.key];
    if (event.key === "Escape") this.write("");
    if (!step) return;
    event.preventDefault();
    this.mark((this.marked + step) % this.found.length);
  }

  pick(name, typed) {
    const command = this.commands.find((each) => each.name === name);
    if (!command) return toast(`/${name} works in a channel, not in DMs.`);
    this.write("");
    openOptions(this.pane, command, typed);
  }

  async submit(event) {
    event.preventDefault();
    const text = this.input.value.trim();
    if (!this.picker.hidden) return this.pick(this.found[this.marked].name);
    try {
      if (text.startsWith("/")) await this.run(text.slice(1));
      else if (text) await this.pane.act("say", { text });
      if (this.input.value.trim() === text) this.write("");
    } catch (error) {
      toast(error.message);
    }
  }

  /** Sends a command that is written out, as in `roll dice:2d6`, or asks for what it lacks. */
  async run(line) {
    const text = line.replace(/\s+/g, " ");
    const command = this.commands.find(({ name }) => `${text.toLowerCase()} `.startsWith(`${name} `));
    if (!command) throw new Error("There is no such command here. Type / to list them.");
    const options = optionsIn(text.slice(command.name.length), command);
    if (command.options.some(({ name, required }) => required && !options[name])) this.pick(command.name, options);
    else await this.pane.act("command", { name: command.name, options });
  }
}

/** Words before any option's name go to the first option, as they do in Discord. */
function optionsIn(text, command) {
  const names = command.options.map(({ name }) => name);
  if (!names.length) return {};
  const parts = [names[0], ...text.split(new RegExp(` (${names.join("|")}):`))];
  const options = {};
  for (let at = 0; at < parts.length; at += 2) {
    if (parts[at + 1].trim()) options[parts[at]] = parts[at + 1].trim();
  }
  return options;
}
