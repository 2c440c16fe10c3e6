// The debrief of a finished battle.

/** @param {import("./battle_view.js").BattleView} _view */
export function connectDebrief(_view) {}
