// What threatens the player's units.

/** @param {import("./battle_view.js").BattleView} _view */
export function connectDanger(_view) {}
