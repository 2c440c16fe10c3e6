// The garage for a campaign: one machine is bought or refitted, at the price that the books quote.
import { ApiError, get, post } from "../api.js";
import { ruleIndex } from "../catalogue.js";
import { debounced } from "../debounce.js";
import { fill, find, h, set } from "../dom.js";
import { count, dollars, listOf, sentence } from "../format.js";
import { oneAtATime } from "../gestures.js";
import { leaveFor } from "../navigation.js";
import { toast } from "../notices.js";
import { UnsavedDrafts } from "../unsaved_drafts.js";
import { ruleLink } from "../widgets/log.js";
import { ruleSetBadge } from "../widgets/rule_sets.js";
import { Abilities } from "./abilities.js";
import { Bench } from "./bench.js";
import { BLANK, Draft, filledOut, gist } from "./draft.js";
import { fetchEntries } from "./library.js";
import { meansAfter, priceAndCash, quoteCard, storeLine } from "./refit_quote.js";
import { brokenRules, loadAndVerdict } from "./summary.js";

/** @import { Quote } from "./refit_quote.js" */
/** @import { Design, Subject } from "./types.js" */

const { campaign: id = "", machine: named } = find("#refit").dataset;
const machine = named ? Number(named) : null;
const under = { rule_set: `campaign:${id}` };
const name = find("#name", HTMLInputElement);
const model = find("#model", HTMLSelectElement);

/** @param {unknown} error */
function showTrouble(error) {
  if (!(error instanceof ApiError)) throw error;
  fill(find("#trouble"), sentence(error.forForm)).scrollIntoView({ block: "nearest" });
}

/** @param {() => unknown} work */
const attempt = (work) => Promise.resolve().then(work).catch(showTrouble);

const [campaign, catalogue, entries, rules] = await Promise.all([
  get("/campaigns/{id}", { id }),
  get("/garage/catalogue", under),
  fetchEntries(under),
  ruleIndex(),
]).catch((error) => {
  showTrouble(error);
  throw error;
});
const refitted = campaign.machines.find((each) => each.id === machine);
const asItIs = filledOut(refitted?.design ?? BLANK);
/** @type {UnsavedDrafts<Design>} */
const unsaved = new UnsavedDrafts(`campaign-${id}-${named || "new"}`, find("#unsaved"), startFrom);
const draft = new Draft(unsaved.resume(true) ?? asItIs, null, under);
const abilities = new Abilities(attempt, refresh);
const bench = new Bench(
  () => draft.design,
  edit,
  () => meansAfter(quote),
);
/** The one on show, which is the only one that may be paid. @type {Quote | undefined} */
let quote;
let edits = 0;
let paid = false;

const isChanged = () => gist(draft.design) !== gist(asItIs);

const namedDesign = () => ({
  ...draft.design,
  name: draft.design.name.trim() || catalogue.chassis[draft.design.chassis].name,
});

/** @param {Design} design @returns {Promise<Subject>} */
const appraised = async (design) => ({
  design,
  chassis: catalogue.chassis[design.chassis],
  appraisal: await post("/garage/check", under, { design }),
});

function remember() {
  const state = isChanged() && !paid ? { name: namedDesign().name, state: draft.design } : null;
  unsaved.remember(state, location.pathname + location.search);
}

async function draw() {
  const turn = ++edits;
  const design = namedDesign();
  remember();
  set(find("#undo"), { "aria-disabled": !draft.earlier.length });
  set(find("#reset"), { "aria-disabled": !isChanged() });
  const [priced, subjects] = await Promise.all([
    post("/campaigns/{id}/quote", { id }, { design, machine }),
    Promise.all([design, ...abilities.rivals].map(appraised)),
  ]);
  if (turn !== edits) return;
  quote = priced;
  const { verdict } = subjects[0].appraisal;
  const whyNot = priced.option.why_not;
  find("#workshop").hidden = false;
  fill(find("#running"), priceAndCash(priced), loadAndVerdict(verdict));
  fill(find("#store-line"), storeLine(priced));
  set(find("#pay"), { "aria-disabled": Boolean(whyNot), title: whyNot });
  fill(
    find("#problems"),
    brokenRules(verdict, (rule) => ruleLink(rule, rules, "/rules")),
    verdict.valid &&
      (isChanged() || machine === null) &&
      whyNot &&
      h("p", { class: "message error" }, whyNot),
  );
  fill(find("#quote"), quoteCard(priced, isChanged()));
  bench.show(subjects[0], catalogue);
  abilities.show(subjects, catalogue, under);
}

function refresh() {
  return attempt(draw);
}

/** @param {Partial<Design>} changes */
function edit(changes) {
  draft.change(changes);
  fill(find("#trouble"));
  return refresh();
}

/** @param {Design} design */
function startFrom(design) {
  draft.change({});
  draft.design = design;
  name.value = design.name;
  fill(find("#trouble"));
  return refresh();
}

/** A name that the player has typed is kept. */
function chooseModel() {
  const entry = entries.find((each) => `design:${each.id}` === model.value);
  const design = entry ? filledOut(entry.design) : { ...BLANK, chassis: model.value };
  const typed = entries.every((each) => each.name !== name.value) && name.value;
  return startFrom({ ...design, name: typed || design.name });
}

async function pay() {
  const shown = quote?.quote.cost;
  await refresh();
  if (!quote) return;
  const { version, option } = quote;
  if (option.why_not) return toast(option.why_not, "warning");
  if (quote.quote.cost !== shown)
    return toast(
      `The price is now ${dollars(quote.quote.cost)}. Press again to pay it.`,
      "warning",
    );
  await post("/campaigns/{id}/steps", { id }, { version, step: option.step });
  paid = true;
  remember();
  await leaveFor(`/campaigns/${id}#hangar`);
}

/** @param {{kind: string}} thing */
const isMachine = ({ kind }) => kind !== "pedestrian";

/** @param {string} value @param {{name: string, cost: number}} thing */
const pricedOption = (value, { name, cost }) => h("option", { value }, `${name}, ${dollars(cost)}`);

/** @param {boolean} stock */
const designOptions = (stock) =>
  entries
    .filter((each) => each.stock === stock && !each.problem && isMachine(each))
    .map((each) => pricedOption(`design:${each.id}`, each));

function aboutTheTeam() {
  if (refitted) {
    const faults = refitted.faults.map(({ repair }) => repair.name);
    return faults.length > 0 && `A refit repairs nothing. Still to see to: ${faults.join("; ")}.`;
  }
  const machines = listOf(campaign.machines.map((each) => each.name)) || "no machine yet";
  const pilots = count(campaign.pilots.length, "crew member");
  return `The team has ${pilots}, and ${machines}. Up to ${campaign.force_limit} machines go on a job, and only an HFV's win impresses the sponsor.`;
}

fill(find("#team"), aboutTheTeam());
fill(find("#rule-set"), ruleSetBadge(campaign.rule_set));
fill(
  model,
  h(
    "optgroup",
    { label: "A bare chassis" },
    Object.values(catalogue.chassis)
      .filter(isMachine)
      .map((each) => pricedOption(each.id, each)),
  ),
  h("optgroup", { label: "Stock designs" }, designOptions(true)),
  designOptions(false).length > 0 && h("optgroup", { label: "Your designs" }, designOptions(false)),
).value = draft.design.chassis;
name.value = draft.design.name;
abilities.offer(catalogue, entries);

const refreshSoon = debounced(refresh);
name.addEventListener("input", () => {
  draft.design = { ...draft.design, name: name.value };
  refreshSoon();
});
model.addEventListener("change", chooseModel);
find("#pay").addEventListener(
  "click",
  oneAtATime(() => attempt(pay)),
);
find("#reset").addEventListener("click", () => isChanged() && startFrom(asItIs));
find("#undo").addEventListener("click", () => {
  draft.undo();
  model.value = draft.design.chassis;
  refresh();
});
// Another tab may have spent the cash, and Back may return to a machine that is now paid for.
addEventListener("focus", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && paid && location.reload());
await refresh();
