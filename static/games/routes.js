// The addresses that the phone draws by itself, and moving between them.

/** @import { Action, Edition, Phone, Route } from "./types.js" */
import { openDialog } from "./actions.js";

const OF_GROUP = /^\/groups\/(\w+)(?:\/(new|standings|more)(?:\/[\w-]+)?)?$/;
const OF_GAME = /^\/games\/([\w-]+)$/;
/** @type {Record<string, Route["place"]>} */
const PLACES = { new: "newGame", standings: "standings", more: "more" };

/** Null for a page that only the server has. @param {string} address @returns {Route | null} */
export function routeOf(address) {
  const [path, search] = address.split("?");
  const query = new URLSearchParams(search);
  if (query.has("lang")) return null;
  if (path === "/" || path === "/play") return { place: "home" };
  const [, game] = path.match(OF_GAME) ?? [];
  if (game) {
    const roundNumber = Number(query.get("round")) || undefined;
    return { place: "game", game: game.toLowerCase(), roundNumber };
  }
  const [, group, place] = path.match(OF_GROUP) ?? [];
  if (!group) return null;
  const [rules, edition] = [query.get("rules") ?? undefined, query.get("edition") ?? undefined];
  return { place: PLACES[place] ?? "home", group, rules, edition };
}

/** @param {Route} route @param {number} [roundNumber] */
export function pathOf({ place, group, game, rules, edition }, roundNumber) {
  if (game) return roundNumber ? `/games/${game}?round=${roundNumber}` : `/games/${game}`;
  if (!group) return "/";
  if (place === "home") return `/groups/${group}`;
  if (place !== "newGame") return `/groups/${group}/${place}`;
  const query = new URLSearchParams({ ...(rules && { rules }), ...(edition && { edition }) });
  return `/groups/${group}/new${rules ? `?${query}` : ""}`;
}

/** With no server, the path stands after a #. @param {{edition: Edition}} phone @param {string} path */
export const href = ({ edition }, path) => (edition.isPocket ? `#${path}` : edition.root + path);

/** The phone has a plain stand-in for these pages of the server's. @param {Route} route */
export const isStandIn = ({ place }) => place === "standings" || place === "more";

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
export const gameRoute = (game, round) => ({ place: "game", game, round });

/** Null if the browser is to follow the link itself. @param {Phone} phone @param {string} path */
export function actionForLink({ isInContact, edition }, path) {
  const route = routeOf(path);
  const hasServer = isInContact && !edition.isPocket;
  if (route && !(hasServer && isStandIn(route))) return goTo(route);
  // On plain HTTP the browser would show an error, and this page could not be opened again.
  return isInContact ? null : openDialog({ kind: "noContact", path });
}
