// When a seat passes to another id, what was typed or entered for that seat goes along, at that
// moment. So nothing old is left to send a later number to the wrong person.

/** @import { Draft, Game, Phone } from "../types.js" */
import { heirsOf, withIds, without } from "../../rules/state.js";
import { mapped } from "../../web/records.js";
import { seenGame } from "../sync/seen-game.js";

/** From each id to the one that now has its seat: by a takeover, its undoing, or a merge. @param {Game} earlier @param {Game} game */
function seatsPassedOn(earlier, game) {
  const came = without(game.state.seats, earlier.state.seats);
  const [successors, earlierSuccessors] = [heirsOf(game.state), heirsOf(earlier.state)];
  const pairs = earlier.state.seats.flatMap((old) => {
    const takesItBack = (/** @type {string} */ id) =>
      earlierSuccessors[id] === old && !game.state.seats.includes(old);
    const heir = came.find(
      (id) => [successors[old], game.presentIds[old]].includes(id) || takesItBack(id),
    );
    return heir ? [[old, heir]] : [];
  });
  return Object.fromEntries(pairs);
}

/** A draft from an earlier release may name someone who has since been replaced. @param {Game} game */
const seatsPassedOnEarlier = ({ state, presentIds }) => ({ ...heirsOf(state), ...presentIds });

/** @param {Draft} draft @param {Record<string, string>} ids @returns {Draft} */
function draftWithIds(draft, ids) {
  const now = (/** @type {string | null | undefined} */ id) => (id ? (ids[id] ?? id) : null);
  const byPlayer = (/** @type {Record<string, number>} */ counts) =>
    Object.fromEntries(Object.entries(counts).map(([id, count]) => [now(id), count]));
  return {
    ...draft,
    counts: mapped(draft.counts, byPlayer),
    marked: now(draft.marked),
    starter: now(draft.starter),
    out: now(draft.out),
    witness: now(draft.witness),
    undoneBy: draft.undoneBy && withIds(draft.undoneBy, ids),
  };
}

/** @param {Phone} phone @param {string} game @param {Record<string, string>} ids @returns {Phone} */
function withSeatsPassedOn(phone, game, ids) {
  const drafts = mapped(phone.drafts, (typing, key) => {
    if (!key.startsWith(game)) return typing;
    const trail = typing.trail.map((draft) => draftWithIds(draft, ids));
    const [replaces, table] = [withIds(typing.replaces, ids), withIds(typing.table, ids)];
    return { ...typing, trail, replaces, table };
  });
  const wrote = mapped(phone.wrote, (own, id) =>
    id === game ? { ...own, entries: mapped(own.entries, (entry) => withIds(entry, ids)) } : own,
  );
  return { ...phone, drafts, wrote };
}

/** @param {Phone} phone @param {Phone} before */
export function draftsFollowTheirPlayers(phone, before) {
  if (phone.games === before.games && phone.waiting === before.waiting) return phone;
  const typedIn = Object.keys(phone.drafts).map((key) => key.split(".")[0]);
  return [...new Set([...typedIn, ...Object.keys(phone.wrote)])].reduce((next, id) => {
    const [game, earlier] = [seenGame(phone, id), seenGame(before, id)];
    if (!game || game === earlier) return next;
    const ids = earlier ? seatsPassedOn(earlier, game) : seatsPassedOnEarlier(game);
    return Object.keys(ids).length ? withSeatsPassedOn(next, id, ids) : next;
  }, phone);
}
