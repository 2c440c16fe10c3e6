// Following a battle as it changes.
import { ApiError, get } from "../api.js";

/** @import { Schemas } from "../types.js" */

const RETRY_MS = 1000;
const HIDDEN_POLL_MS = 5000;
/** The server answers within 25 seconds, so by now the connection has died. */
const LONGEST_WAIT_MS = 35_000;
const HOST_IS_AWAY =
  "The table cannot be reached. Its host may have stopped hfv, or shut other devices out.";

/** @param {number} milliseconds @param {AbortSignal} signal Ends it early. */
const pause = (milliseconds, signal) =>
  new Promise((resume) => {
    setTimeout(resume, signal.aborted ? 0 : milliseconds);
    signal.addEventListener("abort", resume);
  });

/**
 * First with its whole log, then with the new steps and messages at every change. A browser allows a
 * site six connections, so a hidden tab holds none open, and asks now and then instead.
 * @param {string} id
 * @param {(battle: Schemas["BattleReport"]) => unknown} onBattle
 * @param {(error: ApiError | null) => void} onTrouble told null when the trouble is over
 */
export async function watch(id, onBattle, onTrouble) {
  let since = 0;
  let heard = 0;
  let troubled = false;
  let isGuest = false;
  let interrupt = new AbortController();
  document.addEventListener("visibilitychange", () => interrupt.abort());
  while (true) {
    interrupt = new AbortController();
    const { signal } = interrupt;
    const { hidden } = document;
    const wait = !troubled && !hidden;
    const timer = setTimeout(() => interrupt.abort(), LONGEST_WAIT_MS);
    try {
      const battle = await get("/battles/{id}", { id, since, wait, cover: true, heard }, signal);
      if (troubled) {
        onTrouble(null);
        dispatchEvent(new Event("reconnected"));
      }
      troubled = false;
      await onBattle(battle);
      isGuest = battle.you.role !== "owner";
      since = battle.version;
      heard = battle.chat?.lines.at(-1)?.number ?? heard;
      if (hidden) await pause(HIDDEN_POLL_MS, signal);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (signal.aborted) continue;
      troubled = true;
      onTrouble(isGuest && error.status === 0 ? new ApiError(HOST_IS_AWAY, 0) : error);
      if ([401, 403, 404].includes(error.status)) return;
      await pause(hidden ? HIDDEN_POLL_MS : RETRY_MS, signal);
    } finally {
      clearTimeout(timer);
    }
  }
}
