// The battle's sounds, the mute button, and the chime that says when it is your move.
import { fill, h, set } from "../dom.js";
import { icon } from "../widgets/board.js";
import { RECIPES, synthesise } from "./sound_recipes.js";
import { isAsked } from "./undo_controls.js";

/** @import { BattleView } from "./battle_view.js" */
/** @import { SoundName } from "./sound_recipes.js" */

const MUTED = "hfv-muted";
const VOLUME = 0.5;
/** The same sound again this soon would only be louder. */
const SOONEST_REPEAT_MS = 120;
/** Bots mostly answer at once, and a chime for every order would nag. */
const LONG_WAIT_MS = 4000;
const SPEAKER = "M4 9H8L13 5V19L8 15H4Z";

/** Null until the page has been touched, before which a browser plays nothing. @type {AudioNode | null} */
let output = null;
/** @type {Map<SoundName, number>} */
const lastPlayed = new Map();

const isMuted = () => localStorage.getItem(MUTED) === "yes";

function wake() {
  if (isMuted() || !window.AudioContext) return;
  if (!output) {
    const context = new AudioContext();
    output = new GainNode(context, { gain: VOLUME });
    output.connect(new DynamicsCompressorNode(context)).connect(context.destination);
  }
  if (output.context instanceof AudioContext) output.context.resume();
}

/** @param {SoundName} name @param {number} [power] From 0 to 1. */
export function sound(name, power = 0.5) {
  const now = Date.now();
  // Sounds given to a suspended context would all go off when it woke.
  if (output?.context.state !== "running" || isMuted()) return;
  if (now - (lastPlayed.get(name) ?? 0) < SOONEST_REPEAT_MS) return;
  lastPlayed.set(name, now);
  synthesise(RECIPES[name](power), output);
}

/** A small sound, as for a message. */
export const chime = () => sound("message");

function muteButton() {
  const name = "Mute the sound";
  const button = h("button", { type: "button", id: "mute", title: name, "aria-label": name });
  const draw = () =>
    fill(
      set(button, { "aria-pressed": isMuted() }),
      icon(SPEAKER + (isMuted() ? "M17 9L22 15M22 9L17 15" : "M16 9Q18 12 16 15M19 6Q24 12 19 18")),
    );
  button.addEventListener("click", () => {
    localStorage.setItem(MUTED, isMuted() ? "no" : "yes");
    wake();
    chime();
    draw();
  });
  // Another tab may change it.
  window.addEventListener("storage", draw);
  return draw();
}

/** @param {BattleView} view */
function chimeOnYourMove(view) {
  /** Since when it has been somebody else's move. @type {number | null} */
  let waitingSince = null;
  view.addEventListener("settled", () => {
    const battle = view.shown;
    if (!battle) return;
    if (!(battle.choices || battle.die?.yours || isAsked(battle))) {
      waitingSince ??= Date.now();
      return;
    }
    const away = document.hidden || !document.hasFocus();
    const friends = Object.entries(battle.players).some(
      ([side, player]) => !battle.you.sides.includes(side) && ["here", "remote"].includes(player),
    );
    if (waitingSince !== null && (away || friends || Date.now() - waitingSince > LONG_WAIT_MS))
      sound("your-move");
    waitingSince = null;
  });
}

/** @param {BattleView} view */
export function connectSound(view) {
  view.scene.board.tools.append(muteButton());
  for (const gesture of ["pointerup", "keydown"]) document.addEventListener(gesture, wake, true);
  // The press that led here from another of our pages counts, in some browsers.
  if (navigator.userActivation?.hasBeenActive) wake();
  chimeOnYourMove(view);
}
