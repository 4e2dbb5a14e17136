// How one round is played. It comes from the phone, so that it is there with no signal.

/** @import { Deal } from "../../rules/types.js" */
/** @import { Dialog, DialogView, Game, Phone } from "../types.js" */
import { howToPlay } from "../../language/how-to-play.js";
import { _, capitalised, signed } from "../../language/text.js";
import { aim, counterName, isOneOfAKind, prices, roundName } from "../../language/words.js";
import { element } from "../../web/markup.js";
import { href } from "../routes.js";

/** @param {Deal} deal */
function priceList({ round, most, players, kind }) {
  if (kind === "place" || kind === "free") return element("p", {}, `${prices(round)}.`);
  const rows = round.counters.map((counter) => {
    const inAll = _("%(total)s in all with %(players)s players", {
      total: most[counter.key],
      players,
    });
    const hasTotal = kind === "tricks" && !isOneOfAKind(counter);
    return element(
      "tr",
      {},
      element(
        "th",
        { scope: "row" },
        capitalised(counterName(round, counter)),
        hasTotal && element("span.hint", {}, ` ${inAll}`),
      ),
      element("td", {}, signed(counter.points)),
    );
  });
  const heads = [_("What counts"), _("Points each")].map((text) =>
    element("th", { scope: "col" }, text),
  );
  return element(
    "table.sheet.prices",
    {},
    element("thead", {}, element("tr", {}, heads)),
    element("tbody", {}, rows),
  );
}

/** @param {Phone} phone @param {Game} game @param {Dialog} dialog @returns {DialogView | undefined} */
export function roundRules(phone, game, dialog) {
  const deal = game.sheet.rows.find(({ id }) => id === dialog.round)?.deal;
  if (!deal) return undefined;
  const { rules, round, number } = deal;
  const example = { href: href(phone, `/games/${game.id}/rounds/${number}/rules`) };
  return {
    heading: roundName(round),
    content: [
      element("p.lead", {}, `${aim(rules, round)}.`),
      priceList(deal),
      element("h3", {}, _("How it is played")),
      element(
        "ol.how",
        {},
        howToPlay(deal).map((step) => element("li", {}, step)),
      ),
      rules.note && element("p.hint", {}, rules.note),
      !phone.edition.isPocket && element("a.button", example, _("An example")),
    ],
    leave: _("To the game"),
  };
}
