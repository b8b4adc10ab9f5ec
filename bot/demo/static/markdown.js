// Builds nodes from the trees that markdown.py makes.

import { el } from "./dom.js";
import { time } from "./times.js";
import { placeWith, world } from "./world.js";

const PLAIN = {
  line: "div.line",
  small: "div.line.small",
  quote: "blockquote",
  listing: "pre",
  bold: "strong",
  italic: "em",
  underline: "u",
  struck: "s",
  code: "code",
  span: "span",
};
const IN_DISCORD = /^https:\/\/discord\.com\/channels\/\w+\/(\d+)(?:\/(\d+))?/;

const SPECIAL = {
  heading: (node, inside) => el(`div.line.heading.level-${node.level}`, {}, inside),
  item: (node, inside) => el("div.item", {}, el("span", {}, node.mark), el("div.line", {}, inside)),
  time: (node) => time(Number(node.at), node.style ?? "f"),
  user: (node) =>
    el("span.mention", {}, `@${world.players.find(({ id }) => id === node.id)?.name ?? "unknown-user"}`),
  channel: (node, _, pane) =>
    el("button.mention", { onclick: () => pane.go(node.id) }, `#${placeWith(node.id)?.name ?? "unknown"}`),
  command: (node, _, pane) =>
    el("button.mention", { onclick: () => pane.composer.pick(node.name) }, `/${node.name}`),
  spoiler: (_, inside) =>
    el("button.spoiler", { onclick: (event) => event.currentTarget.classList.add("told") }, inside),
  link(node, inside, pane) {
    const [, place, message] = IN_DISCORD.exec(node.to) ?? [];
    if (place) return el("button.link", { onclick: () => pane.go(place, message) }, inside);
    return el("a.link", { href: node.to, target: "_blank", rel: "noreferrer" }, inside);
  },
};

export function markdown(nodes, pane) {
  return nodes.map((node) => {
    if (typeof node === "string") return node;
    const inside = markdown(node.children ?? [], pane);
    return SPECIAL[node.kind]?.(node, inside, pane) ?? el(PLAIN[node.kind], {}, inside);
  });
}
