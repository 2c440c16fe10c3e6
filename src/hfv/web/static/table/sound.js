// The battle's sounds, and the mute button.

/** @param {import("./battle_view.js").BattleView} _view */
export function connectSound(_view) {}
