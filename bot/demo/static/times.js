// Times as Discord shows them, by the demo's clock.

import { el } from "./dom.js";
import { world } from "./world.js";

const FORMATS = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  clock: { weekday: "short", hour: "numeric", minute: "2-digit" },
};
// Each unit, its length, and the gap from which it is used.
const UNITS = [["day", 86400, 36 * 3600], ["hour", 3600, 2700], ["minute", 60, 45], ["second", 1, 0]];
const RELATIVE = new Intl.RelativeTimeFormat("en");

export function worded(at, style) {
  const date = new Date(at * 1000);
  if (style === "R") {
    const [unit, length] = UNITS.find(([, , from]) => Math.abs(at - world.now) >= from);
    return RELATIVE.format(Math.round((at - world.now) / length), unit);
  }
  if (style === "sent") {
    const today = date.toDateString() === new Date(world.now * 1000).toDateString();
    return worded(at, today ? "t" : "clock");
  }
  return date.toLocaleString(undefined, FORMATS[style]);
}

export const time = (at, style) => el("time", { "data-at": at, "data-style": style }, worded(at, style));

let wordedOn;

/** Rewords the relative times, and on a new day all the others. */
export function keepTime() {
  document.getElementById("clock").textContent = worded(world.now, "clock");
  for (const node of document.querySelectorAll("time[data-style=R]")) reword(node);
  const today = new Date(world.now * 1000).toDateString();
  if (today !== wordedOn) document.querySelectorAll("time").forEach(reword);
  wordedOn = today;
}

function reword(node) {
  const words = worded(Number(node.dataset.at), node.dataset.style);
  if (node.textContent !== words) node.textContent = words;
}
