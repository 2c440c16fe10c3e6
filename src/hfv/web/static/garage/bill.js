// What the design costs and weighs, item by item.
import { h } from "../dom.js";
import { capital, dollars, words } from "../format.js";
import { changedIf } from "../widgets/marks.js";
import { loadingOf } from "./draft.js";
import { figuresOf } from "./weapon_picker.js";

/** @import { BillLine, Catalogue, Subject } from "./types.js" */
/** @typedef {Record<"change" | "remove", (line: BillLine) => void>} Edits */

/** @param {number} weight */
const weightOf = (weight) => weight.toLocaleString("en-GB");

/** Where a weapon is, and what it does. @param {number} index @param {Subject} subject @param {Catalogue} catalogue */
function weaponNotes(index, { design, appraisal }, catalogue) {
  const fitting = design.weapons[index];
  const { carried, cover } = appraisal.weapons[index];
  const partners = design.weapons
    .filter((other) => other !== fitting && other.link && other.link === fitting.link)
    .map((other) => words(other.mount));
  const notes = [
    capital(words(fitting.mount)),
    carried,
    cover.text,
    partners.length > 0 && `linked with ${partners.join(" and ")}`,
  ];
  const loading = loadingOf(fitting, catalogue) ?? catalogue.loadings[fitting.weapon][0];
  return [
    h("small", {}, notes.filter(Boolean).join(", ")),
    h("small", {}, figuresOf(loading, catalogue)),
  ];
}

/** @param {BillLine} line */
function removalOf({ name, mount, zone }) {
  const place = mount || zone;
  return `Remove the ${name}${place ? ` from the ${words(place)}` : ""}`;
}

/** @param {BillLine} line @param {Subject} subject @param {Catalogue} catalogue @param {Edits} on */
function row(line, subject, catalogue, on) {
  const { kind, name, detail, cost, weight, fitting, changed } = line;
  const fixed = kind === "chassis" || kind === "turret";
  const label = [
    h("b", {}, changedIf(changed.includes("name"), capital(name))),
    detail && [" ", h("span", { class: "muted" }, detail)],
  ];
  const key = [kind, line.id, line.mount, line.zone, fitting, kind === "system" && detail].join();
  const priced = h(
    "tr",
    { class: kind, "data-key": key },
    h(
      "th",
      { scope: "row" },
      fixed
        ? label
        : h("button", { "data-key": `change ${key}`, onclick: () => on.change(line) }, label),
    ),
    h("td", { class: "num" }, changedIf(changed.includes("cost"), dollars(cost))),
    h(
      "td",
      { class: "num" },
      changedIf(changed.includes("weight"), weight ? weightOf(weight) : "–"),
    ),
    h(
      "td",
      {},
      !fixed &&
        h(
          "button",
          { class: "quiet small", "aria-label": removalOf(line), onclick: () => on.remove(line) },
          "✕",
        ),
    ),
  );
  const notes = kind === "weapon" && fitting !== null && weaponNotes(fitting, subject, catalogue);
  return [
    priced,
    notes &&
      h("tr", { class: "notes", "data-key": `notes ${key}` }, h("td", { colspan: 4 }, notes)),
  ];
}

/** @param {Subject} subject @param {Catalogue} catalogue @param {Edits} on */
export function bill(subject, catalogue, on) {
  const { bill: lines, verdict } = subject.appraisal;
  return [
    h(
      "table",
      { class: "bill" },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("th", { scope: "col" }, "Item"),
          h("th", { scope: "col", class: "num" }, "Cost"),
          h("th", { scope: "col", class: "num" }, "Weight"),
          h("td"),
        ),
      ),
      h(
        "tbody",
        {},
        lines.map((line) => row(line, subject, catalogue, on)),
      ),
      h(
        "tfoot",
        {},
        h(
          "tr",
          {},
          h("th", { scope: "row" }, "In all"),
          h("td", { class: "num" }, dollars(verdict.cost)),
          h("td", { class: "num" }, weightOf(verdict.weight)),
          h("td"),
        ),
      ),
    ),
    lines.length === 1 &&
      h("p", { class: "hint" }, "Nothing is fitted yet. Choose a hard point on the diagram."),
  ];
}
