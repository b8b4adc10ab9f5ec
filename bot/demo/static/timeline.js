// A pane's messages. It stays at the end until the reader scrolls back, and then stays put.

import { el, redraw } from "./dom.js";
import { drawMessage } from "./messages.js";
import { memory, playerCalled } from "./world.js";

const NEAR_THE_END = 24;
const SAME_BREATH = 7 * 60;

export class Timeline {
  constructor(pane) {
    this.pane = pane;
    this.list = el("div.messages", { role: "log" });
    this.scroller = el("div.scroller", { onscroll: () => this.scrolled() }, this.list);
    this.jump = el("button.jump", { hidden: true, onclick: () => this.follow() }, "New messages ↓");
    this.node = el("div.timeline", {}, this.scroller, this.jump);
    this.articles = new Map();
    const sizes = new ResizeObserver(() => this.following && this.follow());
    sizes.observe(this.scroller);
    sizes.observe(this.list);
  }

  /** Gives whether any message was new. */
  show(key, messages) {
    const moved = key !== this.key;
    if (moved) {
      this.key = key;
      this.following = !memory.spots[key];
      this.articles.clear();
      this.list.replaceChildren();
    }
    const shown = messages.filter(({ id }) => !memory.dismissed.includes(id));
    const fresh = shown.some(({ id }) => !this.articles.has(id));
    for (const [id, article] of this.articles) {
      if (shown.some((message) => message.id === id)) continue;
      article.remove();
      this.articles.delete(id);
    }
    shown.forEach((message, number) => this.draw(message, shown[number - 1]));
    const spot = memory.spots[key];
    if (this.following || !this.articles.has(spot?.id)) this.follow();
    else if (moved) this.scroller.scrollTop = this.articles.get(spot.id).offsetTop + spot.into;
    if (!this.following) this.jump.hidden = moved || (this.jump.hidden && !fresh);
    return fresh;
  }

  draw(message, before) {
    if (!this.articles.has(message.id)) {
      this.articles.set(message.id, this.list.appendChild(el("article", { tabindex: -1 })));
    }
    const article = this.articles.get(message.id);
    const runsOn = before?.author === message.author && message.at - before.at < SAME_BREATH;
    const apart = message.used || message.private || before?.private;
    article.classList.toggle("runs-on", runsOn && !apart);
    article.classList.toggle("private", message.private);
    article.classList.toggle("pinged", message.mentions.includes(playerCalled(this.pane.player).id));
    redraw(article, message, () => drawMessage(message, this.pane));
  }

  follow() {
    this.following = this.jump.hidden = true;
    delete memory.spots[this.key];
    this.scroller.scrollTop = this.scroller.scrollHeight;
    this.top = this.scroller.scrollTop;
  }

  scrolled() {
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    const atEnd = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
    // Only going up lets go of the end: a message that grows also leaves it behind, for a moment.
    if (atEnd || (this.following && scrollTop >= this.top)) {
      this.following = this.jump.hidden = true;
      delete memory.spots[this.key];
      if (atEnd) this.top = scrollTop;
      return;
    }
    this.following = false;
    const inSight = ([, article]) => article.offsetTop + article.offsetHeight > scrollTop;
    const [id, article] = [...this.articles].find(inSight);
    memory.spots[this.key] = { id, into: scrollTop - article.offsetTop };
  }

  /** After a press, shows its answer: a new message, or else the pressed one's controls. */
  answer(pressed, fresh) {
    if (fresh) return pressed ? this.takeUp() : this.follow();
    const article = this.articles.get(pressed);
    if (!article) return;
    [...article.querySelectorAll(".row")].at(-1)?.scrollIntoView({ block: "nearest" });
    focusIn(article);
  }

  /** Goes to the end, with the keyboard on the last message's controls. */
  takeUp() {
    this.follow();
    if (this.list.lastElementChild) focusIn(this.list.lastElementChild);
  }

  reveal(id) {
    const article = this.articles.get(id);
    if (!article) return this.follow();
    article.scrollIntoView({ block: "end" });
    article.focus({ preventScroll: true });
    article.animate({ backgroundColor: ["#5865f255", "transparent"] }, 1500);
  }
}

function focusIn(article) {
  const dialog = document.querySelector("dialog[open]");
  if (dialog) return dialog.addEventListener("close", () => focusIn(article), { once: true });
  if (article.contains(document.activeElement)) return;
  (article.querySelector(".row :enabled") ?? article).focus({ preventScroll: true });
}
