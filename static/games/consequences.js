// What follows by itself from any change, whether a tap or the server made it.

/** @import { Game, Phone } from "./types.js" */
import { without } from "../rules/state.js";
import { changeSettings } from "./actions.js";
import { draftsFollowTheirPlayers } from "./entry/following-players.js";
import { notingLatePasses } from "./entry/late-passes.js";
import { gameRoute, goTo } from "./routes.js";
import { isTypingInView, shownGame, shownGroupId } from "./screens/in-view.js";
import { firstStuck } from "./sync/outbox.js";
import { isOver, rematchId, seenGame } from "./sync/seen-game.js";

/** @param {Phone} phone @param {Phone} before */
export function withConsequences(phone, before) {
  const steps = [
    draftsFollowTheirPlayers,
    notingLatePasses,
    namingTheGroup,
    namingTheRound,
    goingAlongToTheRematch,
    markingTheMoment,
    offeringTheChoice,
  ];
  return steps.reduce((next, step) => step(next, before), phone);
}

/** The first page shows the group last shown. @param {Phone} phone */
function namingTheGroup(phone) {
  const { route, groups, settings } = phone;
  const last = settings.last?.group ?? "";
  if (!route.game && !route.group) {
    const group = last in groups ? last : Object.keys(groups)[0];
    return group ? { ...phone, route: { ...route, group } } : phone;
  }
  const group = shownGroupId(phone) ?? "";
  return group in groups && group !== last ? changeSettings({ last: { group } })(phone) : phone;
}

/** By its id, so that it stays in view if a change of rules gives it another number. @param {Phone} phone */
function namingTheRound(phone) {
  const { roundNumber } = phone.route;
  const game = shownGame(phone);
  if (!game || !roundNumber) return phone;
  return { ...phone, route: gameRoute(game.id, game.sheet.rows[roundNumber - 1]?.id) };
}

/** The screen changes game by itself only for a rematch that begins while this one is in view. @param {Phone} phone */
function goingAlongToTheRematch(phone) {
  const game = shownGame(phone);
  const hasNoRematch = game && !game.rematch_started && !seenGame(phone, rematchId(game));
  if (!game || hasNoRematch || phone.awaitsRematchOf !== game.id) {
    const awaitsRematchOf = hasNoRematch && !game.cup ? game.id : null;
    return awaitsRematchOf === phone.awaitsRematchOf ? phone : { ...phone, awaitsRematchOf };
  }
  const isBusy = phone.dialog || phone.route.round || isTypingInView(phone, game);
  const next = game.sheet.finished && !isBusy && latestRematch(phone, game);
  return next ? { ...goTo(gameRoute(next.id))(phone), awaitsRematchOf: next.id } : phone;
}

/** A phone may have slept through several. @param {Phone} phone @param {Game} game @returns {Game | undefined} */
function latestRematch(phone, game) {
  const next = seenGame(phone, rematchId(game));
  if (!next || !isOver(next)) return next;
  return next.sheet.finished ? latestRematch(phone, next) : undefined;
}

/** @param {Game} game */
const leaders = ({ sheet }) =>
  sheet.scored.length ? Object.keys(sheet.places).filter((id) => sheet.places[id] === 1) : [];

/** Saving a round, taking the lead and winning are each marked, on every phone. @param {Phone} phone @param {Phone} before */
function markingTheMoment(phone, before) {
  const [game, earlier] = [shownGame(phone), shownGame(before)];
  if (game?.id !== earlier?.id) return { ...phone, moment: {} };
  if (!game || !earlier || game.sheet.scored.length === earlier.sheet.scored.length) return phone;
  const saved = game.sheet.scored.find(({ id }) => !earlier.state.rounds[id]?.entry);
  const moment = {
    savedRound: saved?.id,
    newLeaders: without(leaders(game), leaders(earlier)),
    isWon: game.sheet.finished && !earlier.sheet.finished,
  };
  return { ...phone, moment };
}

/** Once, and only for the game in view. Elsewhere a notice leads to it. @param {Phone} phone */
function offeringTheChoice(phone) {
  const stuck = firstStuck(phone, phone.route.game);
  if (!phone.route.game || !stuck || phone.dialog || phone.postponed.includes(stuck.id)) {
    return phone;
  }
  const dialog = { kind: "refused", game: stuck.game };
  return { ...phone, dialog, postponed: [...phone.postponed, stuck.id] };
}
