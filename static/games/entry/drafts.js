// A round being typed. Every tap is kept on the phone, with a trail to undo it by.

/** @import { Command, Row } from "../../rules/types.js" */
/** @import { Action, Draft, Game, Phone, Typing } from "../types.js" */
import { leaderOf } from "../../rules/sheet.js";
import { agree, byPerson, keyed, same } from "../../rules/state.js";
import { omitting } from "../../web/records.js";

const UNDO_STEPS = 60;

/** @param {Game} game @param {Row} row */
export const draftKey = (game, row) => `${game.id}.${row.id}`;

/** A tap that gave a command has left nothing here to lose. @param {Typing | undefined} typing */
const tapsOf = (typing) => typing?.trail.slice(1).filter(({ undoneBy }) => !undoneBy) ?? [];

/** @param {Draft} draft */
const hasCounts = ({ counts }) => Object.values(counts).some((each) => Object.keys(each).length);

/** In a new round, who started or went out is not worth keeping once another phone saves. @param {Typing | undefined} typing */
const hasTaps = (typing) => tapsOf(typing).some((draft) => typing?.replaces || hasCounts(draft));

/** @param {Phone} phone @param {Game} game @param {Row} row */
export const isTyping = (phone, game, row) => hasTaps(phone.drafts[draftKey(game, row)]);

/** The rounds that are not saved, and have marks or taps. @param {Phone} phone @param {Game} game */
export const begunRows = (phone, game) =>
  game.sheet.dealt.filter(
    (row) =>
      !row.entry &&
      (game.state.rounds[row.id].marks || tapsOf(phone.drafts[draftKey(game, row)]).length),
  );

/** Who plays, in turn, and who starts unless the cards decide that. @param {Row} row */
export const tableOf = (row) => ({
  players: row.players,
  starter: row.deal.rules.fantan_starter === "holder" ? null : leaderOf(row),
});

/** Whether the numbers were typed for other players, or another order of turns. @param {Phone} phone @param {Game} game @param {Row} row */
export function isForAnotherTable(phone, game, row) {
  const [{ table }, now] = [typingOf(phone, game, row), tableOf(row)];
  const isBegun = isTyping(phone, game, row) || game.state.rounds[row.id].marks;
  if (!table || !isBegun) return false;
  if (row.deal.fantan) return !same(table, now);
  return !same([...table.players].sort(), [...now.players].sort());
}

/** @param {Game} game @param {Row} row @param {Partial<Typing>} changes @returns {Action} */
export const changeTyping = (game, row, changes) => (phone) => {
  const typing = { ...typingOf(phone, game, row), ...changes };
  return { ...phone, drafts: { ...phone.drafts, [draftKey(game, row)]: typing } };
};

/** What is saved, if anything. @param {Row} row @returns {Draft} */
function firstDraft({ entry }) {
  const saved = entry && "counts" in entry ? entry : null;
  const counts = byPerson(saved);
  const blank = { step: 0, marked: null, starter: saved?.starter ?? null, out: null };
  // Passes that nobody counted were only worked out.
  if (saved?.uncounted) return { ...blank, counts: { ...counts, passes: {} }, uncounted: true };
  if (!saved?.worked_out) return { ...blank, counts };
  const passes = omitting(counts.passes, ...saved.worked_out.players);
  return { ...blank, counts: { ...counts, passes } };
}

/** @param {Phone} phone @param {Game} game @param {Row} row @returns {Typing} */
export function typingOf(phone, game, row) {
  const typing = phone.drafts[draftKey(game, row)];
  if (typing && (hasTaps(typing) || agree(typing.replaces, row.entry))) return typing;
  return { group: game.group, replaces: row.entry, trail: [firstDraft(row)] };
}

/** With a place for each of the round's counters. @param {Phone} phone @param {Game} game @param {Row} row @returns {Draft} */
export function draftOf(phone, game, row) {
  const { trail } = typingOf(phone, game, row);
  const draft = trail[trail.length - 1];
  return { ...draft, counts: keyed(Object.keys(row.deal.most), (key) => draft.counts[key] ?? {}) };
}

/** @param {Game} game @param {Row} row @param {(trail: Draft[], last: Draft) => Draft[]} change @returns {Action} */
const changeTrail = (game, row, change) => (phone) => {
  const [key, typing] = [draftKey(game, row), typingOf(phone, game, row)];
  const [first, ...taps] = change(typing.trail, typing.trail[typing.trail.length - 1]);
  const trail = [first, ...taps.slice(-UNDO_STEPS)];
  const table = isForAnotherTable(phone, game, row) ? typing.table : tableOf(row);
  return {
    ...phone,
    drafts: { ...phone.drafts, [key]: { ...typing, trail, table } },
    typingIn: key,
  };
};

/** A tap that Undo takes back. @param {Game} game @param {Row} row @param {Partial<Draft>} changes @param {Command} [undoneBy] @returns {Action} */
export const edit = (game, row, changes, undoneBy) => (phone) => {
  const add = changeTrail(game, row, (trail, last) => [
    ...trail,
    { ...last, ...changes, undoneBy },
  ]);
  // From here on, Undo is about this round.
  return add({ ...phone, lastChange: null });
};

/** A tap that only moves to another question. @param {Game} game @param {Row} row @param {Partial<Draft>} changes */
export const pointAt = (game, row, changes) =>
  changeTrail(game, row, (trail, last) => [
    ...trail.slice(0, -1),
    { ...last, ...changes, digits: "", firstKey: 0 },
  ]);

/** @param {Game} game @param {Row} row */
export const takeLastTapBack = (game, row) => changeTrail(game, row, (trail) => trail.slice(0, -1));

/** @param {Game} game @param {Row} row @returns {Action} */
export const dropDraft = (game, row) => (phone) => ({
  ...phone,
  drafts: omitting(phone.drafts, draftKey(game, row)),
});
