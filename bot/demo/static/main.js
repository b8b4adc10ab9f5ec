// Opens the page: the welcome, the bar along the top, and the desk of panes.

import { Desk, unlessGone } from "./desk.js";
import { arrows, el, toast } from "./dom.js";
import { sheet } from "./sheets.js";
import { worded } from "./times.js";
import { ask, memory, recall, world } from "./world.js";

const part = (id) => document.getElementById(id);
const welcome = part("welcome");
let desk;

/** Runs one of the page's own buttons, which is marked busy meanwhile. */
async function working(button, work) {
  if (desk.pending) return;
  button.ariaBusy = "true";
  await work().catch((error) => toast(error.message));
  button.ariaBusy = null;
}

async function begin({ command }) {
  await desk.act("start", { command }, ({ place }) => {
    memory.started[place] = command;
    memory.welcomed = true;
    memory.spots = {};
    memory.seats.forEach((seat, number) => Object.assign(seat, { player: world.players[number].name, place }));
  });
  welcome.close();
  for (const { timeline } of desk.panes) timeline.follow();
  desk.panes[0].timeline.takeUp();
}

function startButton(start) {
  const onclick = ({ currentTarget }) => working(currentTarget, () => begin(start));
  return el("button.start", { onclick },
    start.emblem && el("span.emblem", { "aria-hidden": true }, start.emblem),
    el("span", {}, el("b", {}, start.title, !start.featured && el("i", {}, ` /${start.command}`)),
      el("small", {}, start.blurb)));
}

function letTimePass() {
  const wait = (label, hours) => el("button.option", {
    type: "button",
    onclick: ({ currentTarget }) => working(currentTarget, async () => {
      await desk.act("wait", { hours });
      dialog.close();
      toast(`${label} has passed. It is ${worded(world.now, "clock")}.`);
    }),
  }, label);
  const dialog = sheet(desk.node, "Let time pass", [
    el("p.about", {}, `It is ${worded(world.now, "clock")}. `,
      "Whoever keeps a match waiting is reminded. At the deadline, standing orders play for them. ",
      "If nobody has answered, the match pauses."),
    el("div.spans", { onkeydown: arrows }, wait("An hour", 1), wait("A day", 24)),
  ]);
  dialog.classList.add("from-the-bar");
}

async function restart() {
  await desk.act("restart");
  toast("The bot has restarted. Play on where you were.");
}

/** `#player=Bo&place=dms` opens there, without the welcome. A place is a channel's name or id. */
function followLink() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  if (!wanted.size) return;
  const [first] = memory.seats;
  const seat = memory.seats.find(({ player }) => player === wanted.get("player"));
  if (seat) [first.player, seat.player] = [seat.player, first.player];
  const places = [...world.places, { id: "dms" }];
  const place = places.find(({ id, name }) => [id, name].includes(wanted.get("place")));
  if (place) for (const each of memory.seats) each.place = place.id;
  memory.welcomed = true;
  history.replaceState(null, "", "/");
}

async function open() {
  const fonts = ["1em Sans", "italic 1em Sans"].map((font) => document.fonts.load(font));
  const [hello] = await Promise.all([ask("hello"), Promise.allSettled(fonts)]);
  Object.assign(world, hello);
  recall();
  followLink();
  part("featured").append(...world.starts.filter((start) => start.featured).map(startButton));
  part("others").append(...world.starts.filter((start) => !start.featured).map(startButton));
  part("games").onclick = () => welcome.showModal();
  part("leave").onclick = () => welcome.close();
  part("more").ontoggle = () => part("more").scrollIntoView({ block: "nearest" });
  part("wait").onclick = letTimePass;
  part("restart").onclick = ({ currentTarget }) => working(currentTarget, restart);
  welcome.onclose = () => (memory.welcomed = true);
  if (!memory.welcomed) welcome.showModal();
  desk = new Desk();
  await desk.refresh();
  desk.poll();
}

open().catch(unlessGone);
