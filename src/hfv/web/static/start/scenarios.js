// The scenarios, and setting one up.
import { del, downloadLink, get, post } from "../api.js";
import { looksOf } from "../art/sides.js";
import { tableOf, tablePicture } from "../art/terrain.js";
import { fill, find, h } from "../dom.js";
import { confirmed } from "../notices.js";
import { chosenFile, chosenPlayers, dialogAt, oneAtATime, playerRows, trying } from "./dialogs.js";
import { showSeats } from "./seats.js";

/** @import { Place } from "../widgets/types.js" */
/** @typedef {import("../types.js").Schemas["ListedScenario"]} Scenario */

const setUp = dialogAt("#set-up");
const uploading = dialogAt("#uploading");
const alert = find("#battles-error");

/**
 * @param {string} id
 * @param {Place[]} [places] Where to pose its units, if not where they start.
 */
export async function pictureOf(id, places = []) {
  const { setting, position } = await get("/scenarios/{id}", { id });
  const looks = looksOf(setting.sides.map((side) => side.name));
  const units = position.units.filter((unit) => unit.kind !== "object");
  return tablePicture(
    tableOf(setting),
    units.map((unit, index) => ({
      ...unit,
      ...places[index],
      sideIndex: looks.get(unit.side) ?? 0,
    })),
  );
}

const pictures = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      pictures.unobserve(target);
      trying(alert, async () =>
        fill(target, await pictureOf(target.getAttribute("data-id") ?? "")),
      );
    }
  },
  { rootMargin: "1500px" },
);

export async function listScenarios() {
  const { scenarios } = await get("/scenarios", {});
  const rank = (/** @type {Scenario} */ each) =>
    each.stock ? (each.id === "first-steps" ? 1 : 2) : 0;
  fill(find("#scenarios"), scenarios.sort((a, b) => rank(a) - rank(b)).map(card));
  for (const picture of document.querySelectorAll("#scenarios .picture:empty"))
    pictures.observe(picture);
}

/** @param {Scenario} scenario */
function card({ id, name, description, stock }) {
  const open = () => trying(alert, () => showSetUp(id));
  const remove = () =>
    trying(alert, async () => {
      if (
        !(await confirmed(`Delete the scenario ${name}? Battles started from it go on.`, "Delete"))
      )
        return;
      await del("/scenarios/{id}", { id });
      await listScenarios();
    });
  const picture = h("div", {
    class: "picture",
    "data-id": id,
    "data-own-children": true,
    onclick: open,
  });
  return h(
    "article",
    { class: "card scenario", "data-key": id },
    picture,
    h("h3", {}, name, !stock && [" ", h("span", { class: "tag" }, "yours")]),
    h("p", { class: "muted small" }, description),
    h(
      "div",
      { class: "row" },
      h("button", { class: "grow", "aria-label": `Play ${name}…`, onclick: open }, "Play…"),
      h(
        "a",
        {
          class: "button quiet small",
          href: `/quick?scenario=${id}`,
          "aria-label": `Edit a copy of ${name}`,
        },
        "Edit",
      ),
      h(
        "a",
        {
          class: "button quiet small",
          href: downloadLink("/scenarios/{id}/file", { id }),
          "aria-label": `Download ${name}`,
        },
        "Download",
      ),
      !stock &&
        h(
          "button",
          { class: "quiet small", "aria-label": `Delete ${name}`, onclick: remove },
          "Delete",
        ),
    ),
  );
}

/** @param {string} id */
export async function showSetUp(id) {
  const { setting } = await get("/scenarios/{id}", { id });
  const sides = find("#set-up-sides");
  const form = find("form", HTMLFormElement, setUp);
  const options = [...form.querySelectorAll("select")].filter((select) => select.dataset.option);
  const nameOf = (/** @type {HTMLSelectElement} */ select) => select.dataset.option ?? "";
  fill(find("#set-up-title"), setting.name);
  fill(find("#set-up-description"), setting.description);
  fill(
    sides,
    playerRows(setting.sides.map(({ name }, index) => [name, index ? "standard" : "here"])),
  );
  for (const select of options) select.value = setting.options[nameOf(select)];

  form.onsubmit = oneAtATime(setUp, async () => {
    const players = chosenPlayers(sides);
    // An option left alone is not sent, so that a house-rules file may set it.
    const changed = options.filter((select) => select.value !== setting.options[nameOf(select)]);
    const battle = await post(
      "/battles",
      {},
      {
        scenario: id,
        players,
        dice: new FormData(form).get("dice") === "typed" ? "typed" : "rolled",
        options: Object.fromEntries(changed.map((select) => [nameOf(select), select.value])),
        house_rules: await chosenFile("#house-rules"),
      },
    );
    if (Object.values(players).includes("remote")) await showSeats(battle.id);
    else location.assign(battle.url);
    setUp.close();
  });
  setUp.showModal();
}

find("#upload").onclick = () => uploading.showModal();
uploading.onsubmit = oneAtATime(uploading, async () => {
  const file = await chosenFile("#scenario-file");
  if (!file) return;
  const { id } = await post(
    "/scenarios",
    {},
    { file, house_rules: await chosenFile("#scenario-rules") },
  );
  await listScenarios();
  await showSetUp(id);
  uploading.close();
});
