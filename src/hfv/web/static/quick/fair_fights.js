// Surprise me and Balance this. Each replaces the draft, unless the user has changed it meanwhile.
import { post } from "../api.js";
import { sentence } from "../format.js";
import { toast } from "../notices.js";
import { measureSoon, noteChances } from "./chances.js";
import { changed, clear, filledIn, work } from "./draft.js";
import { readyDraft } from "./saving.js";
import { skillOf } from "./things.js";
import { dropTrials, runTrials, trials, whyNoResult } from "./trials.js";

/** @import { Schemas } from "../types.js" */
/** @import { Purpose, Run } from "./trials.js" */

export const fair = {
  /** How often the first side should win, per cent. */
  chance: 50,
  /** What was last done, and the draft as JSON just after. @type {{draft: string, lines: string[], balanced: boolean} | null} */
  last: null,
  /** That, if the draft has not changed since. */
  get fresh() {
    return this.last?.draft === JSON.stringify(work.draft) ? this.last : null;
  },
};
/** The draft as JSON when the trials began. */
let begunOn = "";

/** Call when the draft has changed. */
export function dropStaleSearch() {
  if (!trials.running || trials.running.purpose === "measure") return;
  if (begunOn === JSON.stringify(work.draft)) return;
  dropTrials();
  toast("You changed the battle, so the trials have stopped.");
}

/** @param {Purpose} purpose @param {() => Promise<Run>} start */
async function search(purpose, start) {
  begunOn = JSON.stringify(work.draft);
  const run = await runTrials(purpose, start).finally(measureSoon);
  if (run && !run.result) toast(sentence(whyNoResult(run)), "warning");
  return run?.result && { ...run.result, seed: run.seed };
}

/** @param {Schemas["TrialResult"]} result @param {string[]} lines @param {boolean} balanced */
function show({ draft, chances, far }, lines, balanced) {
  Object.assign(work, { draft: filledIn(draft), chosen: null, faulty: null });
  changed();
  noteChances(work.draft, chances);
  const miss = far ? ["This is the nearest that was found to the chance asked for."] : [];
  fair.last = { draft: JSON.stringify(work.draft), lines: [...lines, ...miss], balanced };
}

/** @param {boolean} sameUnits Whether the first side keeps its designs, and the battle its options. */
export async function surprise(sameUnits) {
  const { plan, house_rules } = work.draft;
  const units = plan.sides[0].units.filter((unit) => !unit.convoy);
  const designs = units.map((unit) => ({
    ...unit.design,
    name: unit.name ?? unit.design.name,
    skill: skillOf(unit),
  }));
  const options = /** @type {Record<string, string>} */ (plan.options ?? {});
  const wanted = { chance: fair.chance, house_rules, ...(sameUnits && { designs, options }) };
  const made = await search("generate", () => post("/trials/generate", {}, wanted));
  if (!made) return;
  clear();
  show(made, [`${made.draft.plan.name}, from seed ${made.seed}.`], false);
}

export async function balance() {
  const ready = await readyDraft();
  if (!ready) return;
  const asked = { draft: ready.draft, chance: fair.chance };
  const made = await search("balance", () => post("/trials/balance", {}, asked));
  if (!made) return;
  if (made.changes.length) return show(made, made.changes, true);
  noteChances(ready.draft, made.chances);
  if (made.far) toast("No change to the enemy came nearer. Try other terms or units.", "warning");
  else toast("It is near that chance already, so nothing was changed.", "success");
  work.onChange(false);
}
