// Figures and dates of the statistics, in the reader's language.

/** @import { State } from "../rules/types.js" */
/** @import { Duel } from "./duel.js" */
import { _, LOCALE, ngettext } from "../language/text.js";

/** @param {number} games */
export const gamesText = (games) => ngettext("%(num)s game", "%(num)s games", games);

/** @param {number} value */
export const hundredths = (value) =>
  value.toLocaleString(LOCALE, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** No more of the date than is known. @param {State} state */
export function dateText({ played_on, date_precision }) {
  if (date_precision === "unknown") return _("Date unknown");
  return new Date(`${played_on}T12:00`).toLocaleDateString(LOCALE, {
    year: "numeric",
    month: date_precision === "year" ? undefined : "long",
    day: date_precision === "day" ? "numeric" : undefined,
  });
}

/** @param {Duel} duel */
export function duelVerdict({ games, level, streak }) {
  const said = [ngettext("%(num)s game together.", "%(num)s games together.", games)];
  if (level) said.push(_("%(number)s ended level.", { number: level }));
  if (streak) {
    said.push(
      ngettext(
        "%(name)s was ahead last time.",
        "%(name)s has been ahead the last %(num)s times.",
        streak.games,
        { name: streak.player.name },
      ),
    );
  }
  return said.join(" ");
}
