// What the table is told about a round: its aim and prices, who deals, and which cards to take out.

/** @import { Row } from "../../rules/types.js" */
/** @import { Child } from "../../web/markup.js" */
/** @import { Game } from "../types.js" */
import { _, listed, ngettext } from "../../language/text.js";
import { aim, prices, reminders, roundName } from "../../language/words.js";
import { leaderOf } from "../../rules/sheet.js";
import { present, without } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { openDialog } from "../actions.js";
import { roundFace, someCards } from "../markup/cards.js";

/** @param {Game} game @param {Row} row */
function roles({ state, people }, row) {
  const { kind } = row.deal;
  const resting = without(present(state), row.players).map((id) => people[id].label);
  const hasLeader =
    kind === "tricks" || (kind === "place" && state.rules.fantan_starter !== "holder");
  const said = [
    _("%(dealer)s deals", { dealer: people[row.dealer].label }),
    hasLeader && _("%(leader)s leads", { leader: people[leaderOf(row)].label }),
    resting.length &&
      ngettext("%(names)s sits out", "%(names)s sit out", resting.length, {
        names: listed(resting),
      }),
  ];
  return said.filter(Boolean).join(" · ");
}

/** The cards that the round before did without, and this one needs. @param {Game} game @param {Row} row */
function cardsToPutBack({ state, sheet }, row) {
  if (row.deal.kind === "free") return [];
  const before = state.rules.dealer_chooses
    ? sheet.scored.at(-1)
    : sheet.dealt[sheet.dealt.indexOf(row) - 1];
  return before?.deal.takenOut.slice(row.deal.takenOut.length) ?? [];
}

/** @param {Game} game @param {Row} row @param {Child} [last] */
export function briefing(game, row, last) {
  const { rules, round, takenOut } = row.deal;
  const showRules = openDialog({ kind: "roundRules", round: row.id });
  return element(
    "section.briefing",
    {},
    element(
      "button",
      { onclick: showRules, "aria-haspopup": "dialog" },
      roundFace(row.deal),
      element("small", {}, _("Rules")),
    ),
    element(
      "div",
      { tabindex: 0, role: "group", "aria-label": _("About the round") },
      element(
        "h2",
        { tabindex: -1 },
        `${roundName(round)}: `,
        element(
          "span",
          {},
          aim(rules, round).replace(/^./, (first) => first.toLowerCase()),
        ),
      ),
      element(
        "p.deal",
        {},
        element("b", {}, roles(game, row)),
        " ",
        someCards(_("Take out"), takenOut),
        " ",
        someCards(_("Put back"), cardsToPutBack(game, row)),
      ),
      element("p", {}, `${prices(round)}. ${reminders(rules, round)}`),
    ),
    last,
  );
}
