import { _, LOCALE } from "./text.js";

/** A game's date, and no more of it than is known. @param {{played_on: string, date_precision: string}} game */
export function dayOf({ played_on, date_precision: known }) {
  if (known === "unknown") return _("Date unknown");
  return new Date(`${played_on}T12:00`).toLocaleDateString(LOCALE, {
    day: known === "day" ? "numeric" : undefined,
    month: known === "year" ? undefined : "long",
    year: "numeric",
  });
}
