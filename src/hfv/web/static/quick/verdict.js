// Asking the server whether the draft can be played, and saying so under the table.
import { post } from "../api.js";
import { fill, find, set } from "../dom.js";
import { sentence } from "../format.js";
import { work } from "./draft.js";
import { lastMistake } from "./mistakes.js";
import { trials } from "./trials.js";

/** @import { Schemas } from "../types.js" */
/** @import { Draft, Thing } from "./types.js" */

// The server's own words for these tell how to write a file.
const NO_STRUCTURE = "its goal needs a structure. Tick one under Terms";
const NO_TARGET = "a second aim needs a unit or a structure. Choose one under Terms";
const OTHER_RULES = "a unit has a part that these rules lack. Choose its rule set, or remove it";
const PARTS = ["chassis", "mount", "weapon", "ammunition", "systems"];

/** @param {Schemas["DraftFault"]} fault */
function thingAtFault({ side, within, index, key }) {
  const { areas, terrain, markers, cargo, zones, sides } = work.plan;
  if (key === "deploy-in") return sides[side ?? -1]?.["deploy-in"] ?? null;
  /** @type {Record<string, Thing[] | undefined>} */
  const lists = { areas, terrain, markers, cargo, zones, units: sides[side ?? -1]?.units };
  return lists[within ?? ""]?.[index ?? -1] ?? null;
}

/** @param {Draft} draft @param {Schemas["DraftFault"] | null} fault */
function whyNotReady({ plan: { sides } }, fault) {
  const empty = sides.find((each) => !each.units.length);
  if (empty)
    return `The side ${empty.name} needs a unit. Add one under Forces, or press Surprise me.`;
  if (!fault) return "";
  const unaimed = fault.key === "target" && !sides[fault.side ?? 0].aims?.[fault.index ?? 0].target;
  let text = fault.key === "structures" ? NO_STRUCTURE : unaimed ? NO_TARGET : fault.text;
  if (fault.within === "units" && PARTS.includes(fault.key)) text = OTHER_RULES;
  return sentence(fault.side === null ? text : `${sides[fault.side].name}: ${text}`);
}

/**
 * The scenario's file, or why it has none. The page is told too, if it still shows that draft.
 * @param {Draft} draft A copy, since the page's own may change while the server is asked.
 */
export async function judge(draft) {
  const { units, fault, file } = await post("/drafts", { allow_unknown: true }, draft);
  const why = whyNotReady(draft, fault);
  for (const [index, side] of draft.plan.sides.entries()) {
    for (const [place, { design }] of side.units.entries()) {
      const { kind, cost } = units[index][place];
      if (kind) work.kinds.set(design.chassis, kind);
      work.costs.set(JSON.stringify(design), cost);
    }
  }
  if (JSON.stringify(draft) === JSON.stringify(work.draft)) {
    const unfinished = draft.plan.sides.some((side) => !side.units.length);
    work.faulty = fault && thingAtFault(fault);
    const kind = unfinished ? "" : why ? "warning" : "success";
    work.verdict = { kind, text: why || "Ready to play." };
    work.sound = why ? "" : JSON.stringify(draft);
    work.onChange(false);
  }
  return { file, why };
}

export function drawVerdict() {
  // On a phone, the card with the progress bar may be out of sight.
  if (trials.running?.purpose === "generate") {
    const text = `Making a fair fight… ${Math.round(100 * trials.running.progress)}%`;
    fill(set(find("#verdict"), { class: "message" }), text);
    return;
  }
  const mistake = lastMistake(work.draft);
  const { kind, text } = mistake ? { kind: "warning", text: mistake.message } : work.verdict;
  fill(set(find("#verdict"), { class: `message ${kind}` }), text);
}
