import { _, LOCALE } from "./text.js";

/** Made once, as making one takes far longer than using it. @type {Record<string, Intl.DateTimeFormat>} */
const FORMATS = {
  day: new Intl.DateTimeFormat(LOCALE, { day: "numeric", month: "long", year: "numeric" }),
  month: new Intl.DateTimeFormat(LOCALE, { month: "long", year: "numeric" }),
  year: new Intl.DateTimeFormat(LOCALE, { year: "numeric" }),
};

/** A game's date, and no more of it than is known. @param {{played_on: string, date_precision: string}} game */
export function dayOf({ played_on, date_precision: known }) {
  if (known === "unknown") return _("Date unknown");
  return FORMATS[known].format(new Date(`${played_on}T12:00`));
}
