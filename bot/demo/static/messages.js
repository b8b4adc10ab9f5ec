// One message, as Discord draws it on a phone.

import { el } from "./dom.js";
import { markdown } from "./markdown.js";
import { chooseFrom, showPicture } from "./sheets.js";
import { time } from "./times.js";
import { world } from "./world.js";

const BUTTON = 2;
const STYLES = [, "primary", "secondary", "success", "danger"];

export function avatar(name) {
  if (!name) return el("img.avatar", { src: "icon.svg", alt: "" });
  const number = world.players.findIndex((player) => player.name === name);
  return el(`span.avatar.player-${number % 4}`, { "aria-hidden": true }, [...name][0]);
}

export function drawMessage(message, pane) {
  const { used, author } = message;
  const words = markdown(message.content, pane);
  return [
    used && el("div.used", {}, `${used.by} used `, el("span.mention", {}, `/${used.command}`)),
    avatar(author),
    el("header", {}, el("b", {}, author ?? "Gamewarden"), !author && el("span.app", {}, "APP"),
      time(message.at, "sent")),
    el("div.body", {},
      words.length > 0 && el("div", {}, words),
      message.embeds.map((each) => embed(each, pane)),
      message.files.map(file),
      message.rows.map((row) => el("div.row", {}, row.map((each) => control(each, message, pane)))),
      message.private && el("div.only", {}, "Only you can see this · ",
        el("button.link", { onclick: () => pane.dismiss(message) }, "Dismiss message"))),
  ];
}

function embed({ colour, title, text, fields, picture, footer }, pane) {
  const titled = (name) => name.length > 0 && el("div.title", {}, markdown(name, pane));
  return el("div.embed", { style: { borderLeftColor: colour } },
    titled(title),
    text.length > 0 && el("div", {}, markdown(text, pane)),
    fields.map(([name, value]) => el("div", {}, titled(name), markdown(value, pane))),
    picture && file(picture),
    footer && el("div.small", {}, footer));
}

function file({ url, name, bytes, size, alt }) {
  if (size) {
    // With its size given, a picture moves nothing when it loads.
    const picture = el("img", { src: url, alt, width: size[0], height: size[1] });
    return el("button.picture", { onclick: () => showPicture(url, alt) }, picture);
  }
  const weight = bytes < 1024 ? `${bytes} bytes` : `${(bytes / 1024).toFixed(1)} KB`;
  return el("a.file", { href: url, download: name }, el("span.link", {}, name), el("small", {}, weight));
}

function control(spec, message, pane) {
  const label = ({ emoji, label }) => [emoji?.name, label].filter(Boolean).join(" ");
  const press = (node, values) => pane.press(node, message, spec.custom_id, values);
  if (spec.url) {
    return el("div.button.secondary", {}, markdown([{ kind: "link", to: spec.url, children: [label(spec)] }], pane));
  }
  if (spec.type === BUTTON) {
    const onclick = (event) => press(event.currentTarget);
    return el(`button.button.${STYLES[spec.style]}`, { disabled: spec.disabled, onclick }, label(spec));
  }
  // A menu shows only what its message says is chosen, so the same choice can be made twice.
  const chosen = spec.options.filter((option) => option.default).map(label).join(", ");
  const onclick = ({ currentTarget }) => chooseFrom(pane, spec, (values) => press(currentTarget, values));
  const about = { disabled: spec.disabled, "aria-haspopup": "dialog", title: spec.placeholder, onclick };
  return el(chosen ? "button.menu.chosen" : "button.menu", about, el("span", {}, chosen || spec.placeholder));
}
