// Playing with people at other devices.

/** @param {import("./battle_view.js").BattleView} _view */
export function connectFriends(_view) {}
