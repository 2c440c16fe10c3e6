// What both of the lab's pages show of a run: how far it has got, and those before it.
import { ApiError, downloadLink } from "../api.js";
import { fill, find, h } from "../dom.js";
import { allowTimeToSee } from "../gestures.js";

/** @import { Progress } from "./types.js" */

const POLL_MS = 500;

export const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MS));

/** @param {Progress} progress @param {(name: string) => string} linkTo A file that it needs. */
export function drawProgress({ title, running, done, total, seconds, command, files }, linkTo) {
  find("#run").hidden = false;
  fill(find("#run-title"), title);
  fill(find("#command"), command);
  fill(
    find("#files"),
    files.length > 0 && "Run it in a folder with:",
    files.map((name) => h("a", { href: linkTo(name), download: name }, name)),
  );
  find("#running").hidden = !running;
  Object.assign(find("#progress"), { max: total, value: done });
  const left =
    done && seconds > 1 ? `, about ${Math.ceil((seconds * (total - done)) / done)} s left` : "";
  fill(
    find("#count"),
    `${done.toLocaleString("en-GB")} of ${total.toLocaleString("en-GB")}${left}`,
  );
}

/** The run goes on while the connection is down, so keep asking. @param {unknown} error */
export function unlessUnreachable(error) {
  if (!(error instanceof ApiError) || error.status) throw error;
  fill(find("#count"), error.message);
  return null;
}

/** Someone who has gone on to another control in the meantime stays there.
 * @param {Element | null} focused What had the focus when the run was asked for. */
export function goToRun(focused) {
  if (document.activeElement !== focused) return;
  find("#run-title").focus({ preventScroll: true });
  find("#run-title").scrollIntoView();
  allowTimeToSee();
}

/** @param {Progress[]} runs @param {string} shown Its id. */
export function drawEarlier(runs, shown) {
  const others = runs.filter((each) => each.id !== shown);
  fill(
    find("#earlier-list"),
    others.map(({ id, title }) =>
      h("li", { "data-key": id }, h("a", { href: `?run=${id}` }, title)),
    ),
  );
  find("#earlier").hidden = !others.length;
}

/** @param {string} id Of a run that is over. */
export const supplementLink = (id) =>
  h(
    "a",
    { class: "button", href: downloadLink("/lab/results/{id}", { id }), download: true },
    "Download the result",
  );
