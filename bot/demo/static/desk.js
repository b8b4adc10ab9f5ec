// As many panes as fit side by side, kept up to date.

import { Pane } from "./pane.js";
import { keepTime } from "./times.js";
import { ask, DMS, Gone, memory, playerCalled, world } from "./world.js";

const NARROWEST_PANE = 380;
const POLL = 1000;

export class Desk {
  constructor() {
    this.node = document.getElementById("panes");
    this.panes = [];
    this.queue = Promise.resolve();
    this.pending = 0;
    this.lay();
    addEventListener("resize", () => this.lay() && this.refresh());
  }

  lay() {
    const fit = Math.max(1, Math.min(memory.seats.length, Math.floor(innerWidth / NARROWEST_PANE)));
    if (fit === this.panes.length) return false;
    while (this.panes.length > fit) this.panes.pop().node.remove();
    while (this.panes.length < fit) {
      this.panes.push(new Pane(this, memory.seats[this.panes.length]));
      this.node.append(this.panes.at(-1).node);
    }
    return true;
  }

  /** Nobody is shown twice: the pane that had that player takes this one's. */
  become(pane, player) {
    memory.seats.find((seat) => seat.player === player).player = pane.player;
    pane.seat.player = player;
    return this.refresh();
  }

  /** Gives a request's answer, once the panes show what came of it. */
  act(name, body, first = () => {}) {
    return this.busy(async () => {
      const answer = await ask(name, body);
      first(answer);
      await this.look();
      return answer;
    });
  }

  refresh() {
    return this.busy(() => this.look()).catch(unlessGone);
  }

  async busy(work) {
    document.body.ariaBusy = String(++this.pending > 0);
    try {
      return await this.inTurn(work);
    } finally {
      document.body.ariaBusy = String(--this.pending > 0);
    }
  }

  inTurn(work) {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  poll() {
    setTimeout(() => this.inTurn(() => this.look()).catch(unlessGone).finally(() => this.poll()), POLL);
  }

  async look() {
    const seats = () => JSON.stringify(this.panes.map((pane) => pane.seat));
    const asked = seats();
    const seen = asked === this.shown ? this.revision : "";
    const { revision, panes, players, places } = await ask("look", { panes: JSON.parse(asked), seen });
    if (revision && asked === seats()) {
      Object.assign(this, { revision, shown: asked });
      Object.assign(world, { players, places });
      for (const { player, place } of this.panes) {
        if (place === DMS) memory.read[player] = playerCalled(player).dms.length;
      }
      this.panes.forEach((pane, number) => pane.show(panes[number]));
    }
    keepTime();
  }
}

export function unlessGone(error) {
  if (!(error instanceof Gone)) throw error;
}
