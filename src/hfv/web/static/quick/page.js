// The quick-battle page: redrawing, asking the server's verdict, and keeping the result.
import { ApiError, get, post, upload } from "../api.js";
import { capital, debounced, fill, find, h, set, toast } from "../dom.js";
import { filledOut, freshDraft, replaceDraft, undo, work } from "./draft.js";
import { inspector } from "./inspector.js";
import { drawLayout } from "./layout.js";
import { enlist, forcesPanel, mapPanel, shelf, surprise, termsPanel } from "./panels.js";

/** @import { Entry } from "./panels.js" */

const PANELS = { Map: mapPanel, Forces: forcesPanel, Terms: termsPanel };
let shown = /** @type {keyof typeof PANELS} */ ("Map");
let checks = 0;
let pressed = false;
let stale = false;

function draw() {
  // Leaving a field changes the draft as a click begins. Replacing the button would lose the click.
  stale = pressed;
  if (pressed) return;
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
  fill(find("#panel"), PANELS[shown]());
  fill(find("#inspector"), inspector());
  set(find("#undo"), { "aria-disabled": !work.canUndo });
}

/** @param {string} kind @param {string} text */
function tell(kind, text) {
  fill(set(find("#verdict"), { class: `message ${kind}` }), text);
}

/** The side and the thing that a key such as sides[1].units[2].at points to. @param {string} where */
function culprit(where) {
  const [outer, inner] = [...where.matchAll(/(\w+)\[(\d+)]/g)].map(([, list, number]) => ({
    list,
    index: Number(number) - 1,
  }));
  const found = outer && work.plan[outer.list]?.[outer.index];
  return outer?.list === "sides"
    ? { side: found, thing: inner && found?.units[inner.index] }
    : { thing: found };
}

/** Returns the scenario's file, or nothing if it has a fault. @returns {Promise<string>} */
async function check() {
  const { plan } = work;
  const number = ++checks;
  const { units, problem, where, file } = await post("/drafts", work.draft);
  if (number !== checks) return file;
  const known = work.costs.size;
  plan.sides.forEach((side, index) =>
    side.units.forEach(({ design }, place) => {
      work.kinds.set(design.chassis, units[index][place].kind);
      work.costs.set(JSON.stringify(design), units[index][place].cost);
    }),
  );
  const { side, thing } = culprit(where);
  const empty = plan.sides.find((each) => !each.units.length);
  work.faulty = thing ?? null;
  if (empty) tell("", `${empty.name} needs a unit. Add one under Forces, or press Surprise me.`);
  else if (problem)
    tell(
      "warning",
      `${side ? `${side.name}: ${problem}` : capital(problem)}.`.replace(/ \[[\w-]+]/, ""),
    );
  else tell("success", "Ready to play.");
  if (work.costs.size > known) draw();
  else drawLayout();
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
const keep = async (file) =>
  post("/scenarios", { file: await upload(file), house_rules: work.draft.house_rules });

find("#play").onclick = withFile(async (file) =>
  location.assign(`/?scenario=${(await keep(file)).id}`),
);
find("#keep").onclick = withFile(async (file) =>
  toast(`${(await keep(file)).name} is now among your scenarios.`, "success"),
);
find("#download").onclick = withFile(async (file) =>
  h("a", { href: URL.createObjectURL(file), download: file.name }).click(),
);
find("#afresh").onclick = () => replaceDraft(freshDraft());
find("#undo").onclick = undo;

addEventListener(
  "pointerdown",
  ({ target }) => {
    pressed = target instanceof Element && Boolean(target.closest("button"));
  },
  true,
);
for (const release of ["click", "pointercancel", "pointerup"]) {
  addEventListener(
    release,
    () => {
      pressed = false;
      setTimeout(() => stale && draw());
    },
    true,
  );
}

const checkSoon = debounced(reporting(check));
work.onChange = (changed) => {
  // A moment later, once the focus has gone to wherever the Tab key is taking it.
  setTimeout(draw);
  if (!changed) return;
  checks += 1;
  checkSoon();
};

reporting(async () => {
  const asked = new URLSearchParams(location.search);
  history.replaceState(null, "", "/quick");
  const [{ designs }, { scenarios }] = await Promise.all([get("/designs"), get("/scenarios")]);
  shelf.designs = /** @type {Entry[]} */ (designs).filter((entry) => !entry.problem);
  shelf.maps = scenarios;
  find("#surprise").onclick = reporting(surprise);
  for (const entry of shelf.designs) {
    work.kinds.set(entry.chassis, entry.kind);
    work.costs.set(JSON.stringify(entry.design), entry.cost);
  }
  work.onChange(true);
  const [scenario, design] = ["scenario", "design"].map((name) => asked.get(name));
  if (scenario)
    replaceDraft(filledOut(await get(`/scenarios/${encodeURIComponent(scenario)}/draft`)));
  if (design) {
    shown = "Forces";
    enlist(0, await get(`/designs/${encodeURIComponent(design)}`));
  }
})();
