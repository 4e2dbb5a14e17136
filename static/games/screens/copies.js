// Games that only this phone has, as a file: any server imports it, and the pocket edition reads it.

/** @import { Action, Game, Phone } from "../types.js" */
import { _, ngettext } from "../../language/text.js";
import { element } from "../../web/markup.js";
import { changeSettings, runErrand } from "../actions.js";
import { button, icon } from "../markup/controls.js";
import { onlyHere } from "../sync/holdings.js";
import { distinct, firstStuck } from "../sync/outbox.js";
import { readCopy } from "../sync/reading-copies.js";
import { today } from "../sync/starting.js";

/** @param {Game[]} games */
const finishedIds = (games) =>
  games.filter(({ sheet, state }) => sheet.finished && !state.deleted).map(({ id }) => id);

/** With `version` and `delivered`, whoever reads it can tell what it adds to their own copy. @param {Phone} phone @param {Game} game */
const gameInFile = ({ edition }, { id, state, started_at, version, waiting, delivered }) => ({
  id,
  state,
  created_at: started_at,
  version: (!edition.isPocket && version) || undefined,
  delivered: delivered ?? waiting.map((command) => command.id),
});

/** @param {string} group @returns {Action} */
export const saveAsFile = (group) => (phone) => {
  const games = onlyHere(phone, group).reverse();
  const people = games.flatMap((game) => [...(game.waiting.at(-1)?.people ?? []), ...game.players]);
  const text = JSON.stringify({
    format: "scorekeeper",
    version: 2,
    players: distinct(people).map(({ id, name, colour }) => ({ id, name, colour })),
    games: games.map((game) => gameInFile(phone, game)),
  });
  /** @type {Action} */
  const done = (later, isSaved) =>
    isSaved ? changeSettings({ copied: { games: finishedIds(games) } })(later) : later;
  return runErrand({ kind: "saveFile", name: `5-kamp-${today()}.json`, text, done })(phone);
};

/** @param {Phone} phone @param {{id: string}} group */
export const saveUnsentButton = (phone, { id }) =>
  !phone.edition.isPocket &&
  (!phone.isInContact || firstStuck(phone)) &&
  onlyHere(phone, id).length > 0 &&
  button("", saveAsFile(id), _("Save the unsent games as a file"));

/** @param {Phone} phone @param {{id: string}} group */
export function copyReminder(phone, { id }) {
  if (!phone.edition.isPocket) return null;
  const copied = phone.settings.copied?.games ?? [];
  const count = finishedIds(onlyHere(phone, id)).filter((each) => !copied.includes(each)).length;
  const said = ngettext(
    "This phone holds the only copy of %(num)s game.",
    "This phone holds the only copy of %(num)s games.",
    count,
  );
  return (
    count > 0 &&
    element(
      "div.notice.stack",
      {},
      element("p", {}, said),
      button("", saveAsFile(id), _("Save a copy")),
    )
  );
}

export const readCopyRow = () =>
  element(
    "label.file",
    {},
    icon("exchange"),
    element("span", {}, _("Read a saved copy")),
    element("input#copy.spoken", {
      type: "file",
      accept: ".json,application/json",
      oninput: readCopy,
    }),
  );
