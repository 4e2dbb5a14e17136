// The addresses that the phone draws by itself, and moving between them.

/** @import { Action, Edition, Phone, Route } from "./types.js" */
import { openDialog, runErrand } from "./actions.js";

const OF_GROUP = /^\/groups\/(\w+)(?:\/(new|standings|more)(?:\/[\w-]+)?)?$/;
const OF_GAME = /^\/games\/([\w-]+)$/;
/** @type {Record<string, Route["screen"]>} */
const SCREENS = { new: "newGame", standings: "standings", more: "more" };

/** Null for a page that only the server has. @param {string} address @returns {Route | null} */
export function routeOf(address) {
  const [path, search] = address.split("?");
  const query = new URLSearchParams(search);
  if (query.has("lang")) return null;
  if (path === "/" || path === "/play") return { screen: "home" };
  const [, game] = path.match(OF_GAME) ?? [];
  if (game) {
    const roundNumber = Number(query.get("round")) || undefined;
    return { screen: "game", game: game.toLowerCase(), roundNumber };
  }
  const [, group, screen] = path.match(OF_GROUP) ?? [];
  if (!group) return null;
  const [rules, edition] = [query.get("rules") ?? undefined, query.get("edition") ?? undefined];
  return { screen: SCREENS[screen] ?? "home", group, rules, edition };
}

/** @param {Route} route @param {number} [roundNumber] */
export function pathOf({ screen, group, game, rules, edition }, roundNumber) {
  if (game) return roundNumber ? `/games/${game}?round=${roundNumber}` : `/games/${game}`;
  if (!group) return "/";
  if (screen === "home") return `/groups/${group}`;
  if (screen !== "newGame") return `/groups/${group}/${screen}`;
  const query = new URLSearchParams({ ...(rules && { rules }), ...(edition && { edition }) });
  return `/groups/${group}/new${rules ? `?${query}` : ""}`;
}

/** With no server, the path stands after a #. @param {{edition: Edition}} phone @param {string} path */
export const href = ({ edition }, path) => (edition.isPocket ? `#${path}` : edition.root + path);

/** The phone has a plain stand-in for these pages of the server's. @param {Route} route */
const isStandIn = ({ screen }) => screen === "standings" || screen === "more";

/** Shows the route in place of the present one. @param {Route} route @returns {Action} */
export const show = (route) => (phone) => ({
  ...phone,
  route,
  dialog: null,
  tableForm: null,
  typingIn: null,
  flashes: [],
});

/** Shows the route, so that Back leads here again. @param {Route} route @returns {Action} */
export const goTo = (route) => (phone) => ({ ...show(route)(phone), steps: phone.steps + 1 });

/** @param {string} game @param {string} [round] @returns {Route} */
export const gameRoute = (game, round) => ({ screen: "game", game, round });

/** @param {string} path @returns {Action} */
export const followLink = (path) => (phone) => {
  const route = routeOf(path);
  if (route && (phone.edition.isPocket || !isStandIn(route))) return goTo(route)(phone);
  const withNoServer = route ? goTo(route) : openDialog({ kind: "noContact", path });
  if (!phone.isInContact) return withNoServer(phone);
  // If the signal has gone unnoticed, the browser would show an error in place of this page, and
  // on plain HTTP the page could not be opened again. So the server is asked first.
  /** @type {Action} */
  const done = (later, hasAnswered) => {
    const hasMovedOn = later.route !== phone.route || later.drafts !== phone.drafts;
    if (hasMovedOn) return later;
    return hasAnswered
      ? runErrand({ kind: "leave", path })(later)
      : withNoServer({ ...later, isInContact: false });
  };
  return runErrand({ kind: "askIfThere", done })(phone);
};
