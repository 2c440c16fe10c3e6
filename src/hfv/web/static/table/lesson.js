// A lesson's coaching.

/** @param {import("./battle_view.js").BattleView} _view */
export function connectLesson(_view) {}
