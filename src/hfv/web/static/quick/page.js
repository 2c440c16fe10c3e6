// The quick-battle page: redrawing, asking the server's verdict, and saving the result.
import { ApiError, get, post, upload } from "../api.js";
import { debounced } from "../debounce.js";
import { fill, find, h, set } from "../dom.js";
import { capital } from "../format.js";
import { toast } from "../notices.js";
import { draftOf, freshDraft, replaceDraft, undo, work } from "./draft.js";
import { enlist, forcesPanel } from "./forces_panel.js";
import { inspector } from "./inspector.js";
import { drawLayout } from "./layout_board.js";
import { designs } from "./library.js";
import { mapPanel } from "./map_panel.js";
import { surprise } from "./surprise.js";
import { termsPanel } from "./terms_panel.js";

/** @import { Schemas } from "../types.js" */
/** @import { Thing } from "./types.js" */

const PANELS = { Map: mapPanel, Forces: forcesPanel, Terms: termsPanel };
let shown = /** @type {keyof typeof PANELS} */ ("Map");
let checks = 0;

function draw() {
  drawLayout();
  fill(
    find("#tabs"),
    /** @type {(keyof typeof PANELS)[]} */ (Object.keys(PANELS)).map((name, index) =>
      h(
        "button",
        {
          role: "tab",
          "aria-selected": name === shown,
          "data-key": name,
          onclick: () => {
            shown = name;
            draw();
          },
        },
        `${index + 1}. ${name}`,
      ),
    ),
  );
  fill(find("#panel"), h("div", { class: "stack", "data-key": shown }, PANELS[shown]()));
  fill(find("#inspector"), inspector());
  set(find("#undo"), { "aria-disabled": !work.canUndo });
}

/** @param {string} kind @param {string} text */
function tell(kind, text) {
  fill(set(find("#verdict"), { class: `message ${kind}` }), text);
}

/** The side and the thing that are at fault. @param {Schemas["DraftFault"]} fault */
function culprit({ side: number, within, index }) {
  const { areas, terrain, markers, cargo, sides } = work.plan;
  const side = number === null ? undefined : sides[number];
  /** @type {Record<string, Thing[] | undefined>} */
  const lists = { areas, terrain, markers, cargo, units: side?.units };
  return { side, thing: lists[within ?? ""]?.[index ?? -1] };
}

/** Returns the scenario's file, or nothing if it has a fault. @returns {Promise<string>} */
async function check() {
  const { plan } = work;
  const number = ++checks;
  const { units, fault, file } = await post("/drafts", {}, work.draft);
  if (number !== checks) return file;
  for (const [index, side] of plan.sides.entries()) {
    for (const [place, { design }] of side.units.entries()) {
      work.kinds.set(design.chassis, units[index][place].kind);
      work.costs.set(JSON.stringify(design), units[index][place].cost);
    }
  }
  const { side, thing } = fault ? culprit(fault) : {};
  const empty = plan.sides.find((each) => !each.units.length);
  work.faulty = thing ?? null;
  if (empty) tell("", `${empty.name} needs a unit. Add one under Forces, or press Surprise me.`);
  else if (fault) tell("warning", `${side ? `${side.name}: ${fault.text}` : capital(fault.text)}.`);
  else tell("success", "Ready to play.");
  draw();
  return file;
}

/** @param {() => Promise<unknown>} act */
const reporting = (act) => () =>
  act().catch((error) => {
    if (!(error instanceof ApiError)) throw error;
    tell("error", error.message);
  });

/** @param {(file: File) => Promise<unknown>} use */
const withFile = (use) =>
  reporting(async () => {
    const text = await check();
    const name = `${work.plan.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.toml`;
    if (text) await use(new File([text], name, { type: "application/toml" }));
    else toast(find("#verdict").textContent ?? "", "warning");
  });

/** @param {File} file */
const save = async (file) =>
  post("/scenarios", {}, { file: await upload(file), house_rules: work.draft.house_rules });

find("#play").onclick = withFile(async (file) =>
  location.assign(`/?scenario=${(await save(file)).id}`),
);
find("#save").onclick = withFile(async (file) =>
  toast(`${(await save(file)).name} is now among your scenarios.`, "success"),
);
find("#download").onclick = withFile(async (file) =>
  h("a", { href: URL.createObjectURL(file), download: file.name }).click(),
);
find("#afresh").onclick = () => replaceDraft(freshDraft());
find("#undo").onclick = undo;
find("#surprise").onclick = reporting(surprise);

const checkSoon = debounced(reporting(check));
work.onChange = (changed) => {
  // A redraw that removes a field can make it report a change, which must wait for that redraw.
  queueMicrotask(draw);
  if (!changed) return;
  checks += 1;
  checkSoon();
};

reporting(async () => {
  const asked = new URLSearchParams(location.search);
  history.replaceState(null, "", "/quick");
  for (const entry of designs) {
    work.kinds.set(entry.chassis, entry.kind);
    work.costs.set(JSON.stringify(entry.design), entry.cost);
  }
  work.onChange(true);
  const [scenario, design] = ["scenario", "design"].map((name) => asked.get(name));
  if (scenario) replaceDraft(await draftOf(scenario));
  if (design) {
    shown = "Forces";
    enlist(0, await get("/designs/{id}", { id: design }));
  }
})();
