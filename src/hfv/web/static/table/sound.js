// The battle's sounds, and the mute button.

/** @param {import("./battle_view.js").BattleView} _view */
export function connectSound(_view) {}

/** A small sound, as for a message. */
export function chime() {}
