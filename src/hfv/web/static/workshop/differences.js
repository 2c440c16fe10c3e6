// The running list of what differs from stock, with whatever is still to be mended.
import { h } from "../dom.js";
import { capital, sentence } from "../format.js";
import { changeList } from "../widgets/rule_sets.js";
import { nameOf } from "./additions.js";
import { PARTS } from "./parts.js";
import { partWith, reveal } from "./reveal.js";
import { forms, verdict } from "./verdict.js";

/** @import { Path } from "./types.js" */

/** @param {string} text @param {Path} path */
const linkTo = (text, path) =>
  h("button", { class: "link", onclick: () => reveal(path) }, capital(text));

/** What the thing at a path is called. @param {Path} path */
function placeName(path) {
  const [section, id] = path;
  if (id === undefined || section === "options") return PARTS[partWith(path)].name;
  if (section !== "numbers") return nameOf(`${section}`, `${id}`);
  return forms.numbers.find(({ field }) => field.key === id)?.field.label ?? `${id}`;
}

/** @param {import("./verdict.js").Note[]} notes @param {string} kind */
const noteList = (notes, kind) =>
  notes.map(({ keys, text }) =>
    h("p", { class: `message note ${kind}` }, linkTo(placeName(keys), keys), " ", sentence(text)),
  );

export function differences() {
  const { faults, warnings, made, stale } = verdict;
  return [
    h("h2", {}, "What differs"),
    noteList(faults, "error"),
    noteList(warnings, "warning"),
    stale && h("p", { class: "hint" }, "This list catches up once that is mended."),
    changeList(made.changes, ({ name, section, id }) => linkTo(name, [section, id])),
    !made.changes.length &&
      !faults.length &&
      h("p", { class: "muted" }, "Nothing yet. These are the stock rules."),
  ];
}
