// The Chat tab, and the ways of saying that a message has come.
import { post } from "../api.js";
import { fill, find, h, s, set } from "../dom.js";
import { dateAndTime } from "../format.js";
import { oneAtATime } from "../gestures.js";
import { toast } from "../notices.js";
import { hasRemotePlayers } from "./invite.js";
import { refuse } from "./outbox.js";
import { chime } from "./sound.js";

/** @import { BattleView } from "./battle_view.js" */
/** @typedef {import("../types.js").Schemas["ChatLine"]} Line */

const ICON = "M4 4h16v12H10l-6 5z";
const DEEDS = { arrival: "joined the battle", rematch: "started a rematch" };

/** @param {Line} line */
const speakerOf = ({ role, side }) => side ?? (role === "owner" ? "The host" : "A spectator");

/** @param {Line} line */
const inOneLine = (line) =>
  line.kind === "text"
    ? `${speakerOf(line)}: ${line.text}`
    : `${speakerOf(line)} ${DEEDS[line.kind]}.`;

export class ChatTab {
  #panel = find("#chat");
  #lines = h("div", { class: "lines", role: "log", "aria-label": "Messages", tabindex: 0 });
  #field = h("input", {
    class: "grow",
    "aria-label": "Your message",
    placeholder: "Say something to everybody",
    autocomplete: "off",
    enterkeyhint: "send",
  });
  /** On a phone the tabs are out of sight, below the desk. */
  #shortcut = h("button", {
    id: "to-chat",
    type: "button",
    class: "small",
    hidden: true,
    onclick: () => this.#goThere(),
  });
  #inView = false;
  /** The numbers of the last line announced, and of the last read. */
  #told = -1;
  #read = 0;

  /** @param {BattleView} view */
  constructor(view) {
    this.view = view;
    const send = oneAtATime(() => this.#send());
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      send();
    };
    this.#panel.append(
      this.#lines,
      h("form", { class: "row", onsubmit }, this.#field, h("button", {}, "Send")),
    );
    find("#status .controls").prepend(this.#shortcut);
    new IntersectionObserver(
      (entries) => {
        this.#inView = Boolean(entries.at(-1)?.isIntersecting);
        this.#scrollToNewest();
        this.#showUnread();
      },
      { threshold: 0.5 },
    ).observe(this.#panel);
    document.addEventListener("visibilitychange", () => this.#showUnread());
    view.addEventListener("settled", () => this.#showUnread());
    view.feed.addEventListener("chat", () => this.#onLines());
  }

  get #isSeen() {
    return this.#inView && !document.hidden;
  }

  /** Tabs of one browser may be different players. */
  get #storageKey() {
    const { chat, battle } = this.view.feed;
    const { role, side } = battle?.you ?? {};
    return `hfv-read ${chat?.id} ${role === "seat" ? side : role}`;
  }

  #onLines() {
    const { lines, chat } = this.view.feed;
    const isFirst = this.#told < 0;
    if (isFirst) this.#read = Number(localStorage.getItem(this.#storageKey));
    const news = isFirst ? [] : lines.filter(({ number, yours }) => number > this.#told && !yours);
    this.#told = lines.at(-1)?.number ?? 0;
    const list = this.#lines;
    const wasAtTheEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    set(this.#field, { maxlength: chat?.longest });
    fill(
      list,
      lines.map((line) => this.#line(line)),
      !lines.length &&
        h("p", { class: "hint" }, "No messages yet. Every player and spectator can read them."),
    );
    if (wasAtTheEnd || lines.at(-1)?.yours) this.#scrollToNewest();
    const newest = news.at(-1);
    if (newest) chime();
    if (newest && !this.#isSeen) this.#announce(newest);
    this.#showUnread();
  }

  /** One short toast at a time, so that a talkative friend cannot cover the table. @param {Line} line */
  #announce(line) {
    document.querySelector("#toasts .said")?.remove();
    toast(inOneLine(line));
    const note = find("#toasts > :last-child");
    note.classList.add("said");
    note.addEventListener("click", () => this.#goThere());
  }

  /** @param {Line} line */
  #line(line) {
    const { number, kind, side, sent, text, yours } = line;
    return h(
      "p",
      { "data-key": number, class: `${kind}${yours ? " yours" : ""}` },
      h("b", {}, side && this.view.scene.badge(side), yours ? "You" : speakerOf(line)),
      " ",
      kind === "text" ? h("bdi", {}, text) : `${DEEDS[kind]}.`,
      " ",
      h("time", { datetime: sent }, timeOf(sent)),
    );
  }

  #scrollToNewest() {
    this.#lines.scrollTo(0, this.#lines.scrollHeight);
  }

  #showUnread() {
    const { lines, battle } = this.view.feed;
    if (this.#isSeen && this.#told > this.#read) {
      this.#read = this.#told;
      document.querySelector("#toasts .said")?.remove();
      localStorage.setItem(this.#storageKey, `${this.#read}`);
    }
    const unread = lines.filter(
      ({ number, kind, yours }) => number > this.#read && kind === "text" && !yours,
    ).length;
    const badge = () => unread > 0 && h("span", { class: "unread", "aria-hidden": true }, unread);
    const label = unread ? `Chat, ${unread} unread` : "Chat";
    const company = battle && (battle.you.role !== "owner" || hasRemotePlayers(battle));
    fill(set(find("#chat-tab"), { "aria-label": label }), "Chat", badge());
    fill(
      set(this.#shortcut, { "aria-label": label, hidden: !company }),
      s(
        "svg",
        { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
        s("path", { d: ICON }),
      ),
      badge(),
    );
    document.title = document.title.replace(/^(💬\d+ )?/u, unread ? `💬${unread} ` : "");
  }

  #goThere() {
    this.view.tabs.open("chat");
    this.#panel.scrollIntoView({ block: "end" });
    this.#lines.focus({ preventScroll: true });
  }

  /** What is refused stays in the field, and so does whatever is typed meanwhile. */
  async #send() {
    const field = this.#field;
    const text = field.value;
    if (!text.trim()) return;
    field.value = "";
    await post("/battles/{id}/messages", { id: this.view.id }, { text }).catch((error) => {
      field.value = `${text} ${field.value}`.trimEnd();
      refuse(error);
    });
  }
}

/** A game can go on over days. @param {string} sent */
function timeOf(sent) {
  const then = new Date(sent);
  return then.toDateString() === new Date().toDateString()
    ? then.toLocaleTimeString("en-GB", { timeStyle: "short" })
    : dateAndTime(sent);
}
