// Shows what the server has refused or lost, and lets the keeper choose what becomes of it.

/** @import { Entry, State } from "../../rules/types.js" */
/** @import { Action, Dialog, DialogView, Phone, WaitingCommand } from "../types.js" */
import { dayOf } from "../../language/days.js";
import { _, listed, ngettext, signed } from "../../language/text.js";
import { counterName, roundName, rulesName } from "../../language/words.js";
import { sheetOf } from "../../rules/sheet.js";
import { byPerson, entered, roundAt, withIds } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { omitting } from "../../web/records.js";
import { closeDialog, inOrder, openDialog } from "../actions.js";
import { button } from "../markup/controls.js";
import { gameRoute, href, show } from "../routes.js";
import { saveAsFile } from "../screens/copies.js";
import { waitingFor, withoutWaiting } from "../sync/outbox.js";
import {
  giveWay,
  passToHeirs,
  putGameBack,
  putRoundsBack,
  refusedCommands,
  restoreFirst,
  resumeFirst,
  useMine,
} from "../sync/refused.js";
import { keepSeparately, roundsLacking } from "../sync/rescue.js";
import { presentIdsOf } from "../sync/seen-game.js";

/** Nothing, if there is no such way out. @param {string} kind @param {string} label @param {Action | undefined | false} action */
const offer = (kind, label, action) => action && button(kind, inOrder(action, closeDialog), label);

/** @typedef {Pick<WaitingCommand, "after" | "people">} Copy A game, and all whom it names. */

/** @param {Copy} copy @param {string} id */
const nameIn = ({ people }, id) => people.find((each) => each.id === id)?.name;

/** @param {WaitingCommand} command */
function whichGame(command) {
  const { after } = command;
  const names = after.seats.map((id) => nameIn(command, id)).join(", ");
  return element(
    "p",
    {},
    element("b", {}, `${rulesName(after.rules)} · ${dayOf(after)}`),
    ` ${names}`,
  );
}

/** Each of those rounds with its points, as that copy has them. @param {Copy} copy @param {string[]} rounds */
const roundList = (copy, rounds) =>
  sheetOf(copy.after)
    .scored.filter(({ id }) => rounds.includes(id))
    .map(({ deal, players, points }) => {
      const seats = copy.after.seats.filter((id) => players.includes(id));
      const scores = seats.map((id) => `${nameIn(copy, id)} ${signed(points?.[id] ?? 0)}`);
      return element("p", {}, element("b", {}, `${roundName(deal.round)}: `), scores.join(", "));
    });

/** All that the commands hold: their rounds, and how many other changes. @param {WaitingCommand[]} commands */
function allOf(commands) {
  const last = commands[commands.length - 1];
  const startsIt = commands.some(({ command }) => command.kind === "start");
  const entries = commands.filter(({ command }) => command.kind === "enter");
  const rounds = startsIt ? entered(last.after) : entries.map(({ command }) => command.round);
  const others = commands.length - entries.length - (startsIt ? 1 : 0);
  const said = ngettext(
    "%(num)s other change to the game",
    "%(num)s other changes to the game",
    others,
  );
  return [...roundList(last, rounds), others > 0 && element("p", {}, said)];
}

/** What was entered in a round, beside what is saved. @param {WaitingCommand} mine @param {State} theirs @param {Record<string, string>} ids */
function bothVersions(mine, theirs, ids) {
  const { command, after } = mine;
  const round = roundAt(after.rules, after.rounds[command.round]?.number);
  const [own, saved] = [withIds(command.entry, ids), theirs.rounds[command.round]?.entry].map(
    (entry) => byPerson(/** @type {Entry} */ (entry)),
  );
  const rows = round.counters.flatMap((counter) =>
    after.seats.map((id) => {
      const values = [own, saved].map((counts) => counts[counter.key]?.[ids[id] ?? id]);
      return element(
        "tr",
        { class: values[0] !== values[1] && "differs" },
        element("th", { scope: "row" }, `${nameIn(mine, id)}, ${counterName(round, counter)}`),
        values.map((value) => element("td", {}, value ?? "–")),
      );
    }),
  );
  const heads = [roundName(round), _("Yours"), _("Saved")].map((text) =>
    element("th", { scope: "col" }, text),
  );
  return element(
    "table.sheet.versions",
    {},
    element("thead", {}, element("tr", {}, heads)),
    element("tbody", {}, rows),
  );
}

/** @param {Phone} phone @param {WaitingCommand} aside @returns {DialogView} */
function lostByTheServer(phone, aside) {
  const putBack = putRoundsBack(phone, aside);
  const { lost: id = "", group } = aside;
  const lacking = roundsLacking(phone, id, aside.after);
  const stored = phone.games[id];
  const inTheirPlace =
    putBack && stored ? roundList({ after: stored.state, people: stored.players }, lacking) : [];
  const keepApart = inOrder(putGameBack([aside], aside.game), show(gameRoute(aside.game)));
  return {
    heading: _("The server has lost some of a game"),
    content: [
      element(
        "p",
        {},
        _(
          "This phone has rounds that the server no longer has. It may have been restored from a backup.",
        ),
      ),
      whichGame(aside),
      roundList(aside, lacking),
      inTheirPlace.length > 0 &&
        [element("p", {}, _("They would replace this:")), inTheirPlace].flat(),
      offer(".primary", _("Put them back"), putBack),
      !putBack &&
        phone.groups[group]?.is_keeper &&
        offer("", _("Keep mine as a separate game"), keepApart),
      button(".danger", openDialog({ kind: "throwAway", game: aside.game }), _("Throw them away")),
    ],
    leave: _("Decide later"),
  };
}

/** The game is as another phone left it, and ours does not fit. @param {Phone} phone @param {string} game */
function inConflict(phone, game) {
  const [commands, stored] = [refusedCommands(phone, game), phone.games[game]];
  const last = commands[commands.length - 1];
  const toHeirs = passToHeirs(phone, game);
  const isOfARound = "replaces" in last.command && last.command.round in last.after.rounds;
  return [
    isOfARound && commands[0].command.round
      ? bothVersions(last, stored.state, presentIdsOf(stored.players))
      : allOf(commands),
    offer(".primary", _("Use mine"), useMine(phone, game)),
    toHeirs &&
      offer(
        ".primary",
        _("Use mine, for %(names)s", { names: listed(toHeirs.names) }),
        toHeirs.action,
      ),
    offer(".primary", _("Play on with my round"), resumeFirst(phone, game)),
    offer("", _("Keep what is saved"), giveWay(game)),
    phone.groups[last.group]?.is_keeper &&
      offer("", _("Keep mine as a separate game"), keepSeparately(game)),
  ];
}

/** The game is still there, so a copy of it would only count twice. @param {Phone} phone @param {string} game */
function shutOut(phone, game) {
  const waiting = waitingFor(phone, game);
  const { group_deleted } = phone.refusals[game].body;
  return [
    allOf(waiting),
    !group_deleted &&
      element("a.button.primary", { href: href(phone, "/join") }, _("Paste the new link")),
    button("", saveAsFile(waiting[0].group), _("Save the unsent games as a file")),
    button(".danger", openDialog({ kind: "throwAway", game }), _("Throw it away")),
  ];
}

/** @param {Phone} phone @param {string} game */
function gone(phone, game) {
  const waiting = waitingFor(phone, game);
  const { deleted } = phone.refusals[game].body;
  const mayStart = phone.groups[waiting[0].group]?.is_keeper;
  return [
    allOf(waiting),
    mayStart && offer(".primary", _("Restore the game"), restoreFirst(phone, game)),
    mayStart &&
      !deleted &&
      offer(".primary", _("Put the whole game back"), putGameBack(waiting, game)),
    button("", saveAsFile(waiting[0].group), _("Save the unsent games as a file")),
    button(".danger", openDialog({ kind: "throwAway", game }), _("Throw it away")),
  ];
}

/** Nothing of it has reached the server, which will not have it. @param {Phone} phone @param {string} game */
const notTaken = (phone, game) => [
  allOf(waitingFor(phone, game)),
  offer("", _("Keep mine as a separate game"), keepSeparately(game)),
  button("", saveAsFile(waitingFor(phone, game)[0].group), _("Save the unsent games as a file")),
  button(".danger", openDialog({ kind: "throwAway", game }), _("Throw it away")),
];

/** @param {Phone} phone @param {Dialog} dialog @returns {DialogView | undefined} */
export function refused(phone, { game }) {
  const [[first], refusal] = [waitingFor(phone, game), phone.refusals[game]];
  if (first?.lost) return lostByTheServer(phone, first);
  if (!first || !refusal) return undefined;
  const byStatus = { 401: shutOut, 403: shutOut, 404: gone }[refusal.status];
  const choices =
    byStatus ?? (phone.games[game] && first.command.kind !== "start" ? inConflict : notTaken);
  return {
    heading: refusal.body.detail,
    content: [whichGame(first), ...choices(phone, game)],
    leave: _("Decide later"),
  };
}

/** It cannot be undone, so it names all that goes. @param {Phone} phone @param {Dialog} dialog @returns {DialogView | undefined} */
export function throwAway(phone, { game }) {
  const waiting = waitingFor(phone, game);
  if (!waiting.length) return undefined;
  const [first] = waiting;
  /** @type {Action} */
  const discard = (now) => ({
    ...withoutWaiting(now, waiting),
    wrote: omitting(now.wrote, first.lost ?? game),
  });
  return {
    heading: _("Throw all this away for good?"),
    content: [
      whichGame(first),
      first.lost ? roundList(first, roundsLacking(phone, first.lost, first.after)) : allOf(waiting),
      offer(".danger", _("Yes, throw it away"), discard),
    ],
  };
}
