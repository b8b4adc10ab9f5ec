// What the server has told the page, and what the page keeps over a reload.

export const world = { run: "", now: 0, players: [], places: [], commands: [], starts: [] };

export const DMS = "dms";

export const memory = {
  welcomed: false,
  seats: [], // A player and a place for each pane, shown or not.
  read: {}, // How many DMs each player has seen.
  dismissed: [],
  spots: {}, // Where each timeline was left, unless at its end.
  started: {}, // The command of the start that each channel was given.
};

export const playerCalled = (name) => world.players.find((player) => player.name === name);
export const placeWith = (id) => world.places.find((place) => place.id === id);
export const unread = (player) =>
  player.dms.slice(memory.read[player.name] ?? 0).filter((message) => !message.author);

export function recall() {
  const place = world.places[0].id;
  memory.seats = world.players.map(({ name }) => ({ player: name, place }));
  Object.assign(memory, JSON.parse(sessionStorage.getItem(world.run)));
  const keep = () => sessionStorage.setItem(world.run, JSON.stringify(memory));
  addEventListener("pagehide", keep);
  // A phone may throw away a hidden tab without another word.
  document.addEventListener("visibilitychange", keep);
}

export class Gone extends Error {}

/** Throws an Error that says why, if the request is refused. */
export async function ask(name, body = {}) {
  const headers = { "Content-Type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`/api/${name}`, request).catch(() => null);
  document.getElementById("gone").togglePopover(!response);
  if (!response) throw new Gone("The demo has stopped.");
  const run = response.headers.get("Demo-Run");
  world.run ||= run;
  if (run && run !== world.run) location.reload();
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.refused ?? "The demo failed. Its terminal says why.");
  world.now = answer.now;
  return answer;
}
