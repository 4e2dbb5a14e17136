// Whether counts add up, in words.

/** @import { Counter, Deal } from "../../rules/types.js" */
import { _, ngettext, signed } from "../../language/text.js";
import { counterName } from "../../language/words.js";

/** As in "12 of 13 tricks: one is missing". @param {Deal} deal @param {Counter} counter @param {number} counted */
export function countedOfTotal({ round, most }, counter, counted, isComplete = true) {
  const total = counter.total ?? most[counter.key];
  const said = _("%(counted)s of %(total)s %(things)s", {
    counted: signed(counted),
    total: signed(total),
    things: counterName(round, counter),
  });
  const off = Math.abs(counted - total);
  if (!off || !isComplete) return said;
  return counted > total
    ? `${said}: ${ngettext("one too many", "%(off)s too many", off, { off })}`
    : `${said}: ${ngettext("one is missing", "%(off)s are missing", off, { off })}`;
}
