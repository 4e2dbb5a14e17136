// The app's code comes in parts, so that a first round need not wait for the rest. A part that
// has been loaded is in `phone.parts`. The first four are named after the kind of round that they enter.

/** @type {Record<string, () => Promise<unknown>>} */
export const PARTS = {
  tricks: () => import("./entry/tricks.js"),
  passes: () => import("./entry/fan-tan.js"),
  place: () => import("./entry/going-out.js"),
  free: () => import("./entry/free-points.js"),
  needs: () => import("./screens/needs.js"),
  choosing: () => import("./screens/choosing.js"),
  watching: () => import("./screens/watching.js"),
  result: () => import("./screens/result.js"),
  home: () => import("./screens/home.js"),
  newGame: () => import("./screens/new-game.js"),
  standings: () => import("./screens/standings.js"),
  more: () => import("./screens/more.js"),
  missing: () => import("./screens/missing.js"),
  dialogs: () => import("./dialogs/index.js"),
};
