// Where the battle stands: the turn, who is next, what each side wants, and who is left.
import { fill, find, h } from "../dom.js";
import { listOf, signed } from "../format.js";
import { dicePad, die } from "../widgets/dice.js";
import { damageTrack, plightOf } from "../widgets/sheet.js";
import { showOrderOfPlay } from "./order_of_play.js";
import { keepingEnd } from "./unit_names.js";

/** @import { Child } from "../dom.js" */
/** @import { Scene } from "./scene.js" */
/** @import { AwaitedDie, Battle, Position, Setting, Side } from "./types.js" */

const PHASES = [1, 2, 3, 4, 5, 6];

/** @param {Setting} setting */
export function deadlineOf({ turn_limit: last, at_turn_limit: winner, sides }) {
  const outcome = winner === "draw" ? "it is a draw" : `the victory goes to ${winner}`;
  const tieBreaks = [
    ...(sides.some((side) => side.goal === "hold") ? ["points"] : []),
    ...(winner === "draw" && sides.some((side) => side.has_aims) ? ["second aims"] : []),
  ];
  const level = tieBreaks.length ? ` and ${listOf(tieBreaks)} do not decide it,` : "";
  return `If nobody has won by the end of turn ${last},${level} ${outcome}.`;
}

/** @param {Battle} battle @param {Side} side */
const goalOf = ({ position }, { name }) =>
  position.score.sides.find(({ side }) => side === name)?.goal_text;

/**
 * The side that the viewer is playing at the moment, if any.
 * @param {Battle} battle
 * @param {Setting} setting
 */
export const ownSide = ({ you }, setting) =>
  setting.sides.find((side) => side.name === (you.sides.length === 1 ? you.sides[0] : you.side));

/**
 * @param {Scene} scene
 * @param {{turn: number | null, phase: number | null}} moment
 * @param {number} [moves] The phases that the acting unit moves in.
 */
export function showClock({ setting }, { turn, phase }, moves = 0) {
  if (turn === 0) return fill(find("#clock"), h("span", {}, "Before turn ", h("b", {}, 1)));
  return fill(
    find("#clock"),
    h(
      "span",
      {},
      "Turn ",
      h("b", {}, turn || 1),
      h("span", { class: "muted" }, `/${setting.turn_limit}`),
    ),
    h(
      "span",
      {
        class: "phases",
        role: "img",
        "aria-label": phase ? `Phase ${phase}` : "Before phase 1",
        title: moves > 0 && "It moves in the underlined phases",
      },
      phase === 0 && turn ? h("b", { class: "now wide" }, "On foot") : "Phase",
      PHASES.map((each) =>
        h("b", { class: `${each === phase ? "now" : ""} ${each <= moves ? "moves" : ""}` }, each),
      ),
    ),
  );
}

/** @param {Scene} scene @param {Position} position @param {boolean} yours */
export function showNext(scene, position, yours) {
  const unit = position.units[position.acting ?? -1];
  showClock(scene, position, position.deploying ? 0 : unit?.speed_factor);
  showOrderOfPlay(scene, position);
  fill(
    find("#next"),
    position.result
      ? "Finished"
      : unit && [
          h(
            "span",
            { class: yours && "whose" },
            position.deploying ? "Deploy: " : yours ? "Your move: " : "Next: ",
          ),
          scene.badge(unit.side),
          h("b", {}, keepingEnd(unit.name)),
        ],
  );
}

/** @param {Scene} scene @param {Battle} battle */
export function showOwnSide(scene, battle) {
  const side = ownSide(battle, scene.setting);
  fill(
    find("#goal"),
    side ? ["You are ", scene.badge(side.name), h("b", {}, side.name)] : "You are watching",
  );
}

/** Shown until the player's first order. @param {Scene} scene @param {Battle} battle */
export function briefingOf({ setting, scoreboard }, battle) {
  const side = ownSide(battle, setting);
  return (
    side &&
    h(
      "aside",
      { "aria-label": "Briefing" },
      h(
        "button",
        {
          type: "button",
          class: "quiet small",
          "aria-label": "Close the briefing",
          onclick: () => fill(find("#briefing")),
        },
        "✕",
      ),
      h(
        "p",
        {},
        h("b", {}, `You are ${side.name}. ${goalOf(battle, side)}. `),
        h("span", {}, side.briefing || setting.description),
        side.briefing &&
          h(
            "button",
            { type: "button", class: "read on-phone", onclick: () => scoreboard.open() },
            "Read the briefing",
          ),
      ),
      !battle.position.deploying &&
        h(
          "p",
          { class: "how" },
          "Pick an action, check the ghost and the odds, then press the big button. ",
          "Tap an enemy or a far place to plot a route.",
        ),
    )
  );
}

/** How each unit came out of the battle. @param {Scene} scene @param {Position} position */
export function survivorsOf(scene, { units }) {
  return h(
    "ul",
    { class: "survivors", "aria-label": "The units at the end" },
    units
      .filter((unit) => unit.side)
      .map((unit) =>
        h(
          "li",
          {},
          h("b", {}, scene.badge(unit.side), unit.name),
          h("small", { class: "muted" }, plightOf(unit) || `${unit.points}/${unit.full_points}`),
          damageTrack({ ...unit, increments: [] }),
        ),
      ),
  );
}

/** @param {Scene} scene @param {Battle} battle */
export function waitingPanel(scene, { position, players, trouble, you }) {
  const side = position.side_to_act ?? "";
  const person = players[side] === "remote" || players[side] === "here";
  return h(
    "div",
    { class: "desk-body centred" },
    h("h2", {}, scene.badge(side), `Waiting for ${side}`),
    h(
      "p",
      { class: "muted" },
      `${position.units[position.acting ?? -1]?.name ?? side} ${position.deploying ? "deploys" : "acts"} next.`,
      person ? " The move will show here as soon as it is made." : " The bot is thinking.",
      players[side] === "remote" && you.role === "owner" && " The link to send is under Battle.",
    ),
    trouble && h("p", { class: "message error" }, trouble),
  );
}

/** @param {AwaitedDie} awaited @param {Child} rule @param {(face: number) => unknown} onFace */
export function diePanel({ reason, unit, modifiers, faces, yours, dice, shown }, rule, onFace) {
  return h(
    "div",
    { class: "desk-body centred" },
    h("h2", {}, yours ? (dice > 1 ? "Roll two dice" : "Roll a die") : "Waiting for a die"),
    h("p", { id: "die-for" }, unit && [h("b", {}, unit), ": "], reason, " ", rule),
    modifiers.length > 0 &&
      h(
        "p",
        { class: "muted" },
        modifiers.map(([amount, name]) => `${signed(amount)} ${name}`).join(", "),
      ),
    dice > 1 &&
      h(
        "p",
        { id: "which-die" },
        shown.length
          ? ["The first was ", shown.map(die), ". Now the ", h("b", {}, "second"), "."]
          : ["They are added together. Give the ", h("b", {}, "first"), "."],
      ),
    yours && [
      dicePad(onFace),
      h("p", { class: "hint" }, "Tap what it shows, or press its number. Undo takes a die back."),
    ],
    faces.length > 0 && h("p", { class: "muted" }, "So far: ", faces.map(die)),
  );
}
