// A duel, as templates/stats/duel.html draws it.

/** @import { Child } from "../web/markup.js" */
/** @import { Duel, Meeting, Side } from "./duel.js" */
import { _, signed } from "../language/text.js";
import { pointsText, roundName } from "../language/words.js";
import { element } from "../web/markup.js";
import { dateText, duelVerdict } from "./words.js";

/** @param {Duel} duel */
export function duelView(duel) {
  const { sides } = duel;
  const names = sides.map(({ player }) =>
    element("th", { scope: "col", "data-colour": player.colour }, element("bdi", {}, player.name)),
  );
  const heading = element("th", { scope: "rowgroup", colspan: 3 }, _("The last meetings"));
  const ahead = sides.map((side) => [side.ahead]);
  const wins = sides.map((side) => [side.wins]);
  return element(
    "section.duel",
    {},
    element(
      "table",
      {},
      element("caption", {}, duelVerdict(duel)),
      element("thead", {}, element("tr", {}, element("td"), names)),
      element(
        "tbody",
        {},
        row("tr.score", _("Ended ahead"), ahead),
        row("tr", _("Won the game"), wins),
        row("tr", _("Best round"), sides.map(bestRound)),
      ),
      element("tbody", {}, element("tr", {}, heading), duel.lastMeetings.map(meetingRow)),
    ),
  );
}

/** @param {string} tag @param {string} label @param {Child[][]} cells */
function row(tag, label, cells) {
  const figures = cells.map((cell) => element("td", {}, cell));
  return element(tag, {}, element("th", { scope: "row" }, label), figures);
}

/** @param {Side} side */
function bestRound({ bestRound: best }) {
  if (!best) return ["–"];
  const gain = _("%(points)s better in all", { points: pointsText(best.gain) });
  return [element("bdi", {}, roundName(best.round)), element("small", {}, gain)];
}

/** @param {Meeting} meeting */
function meetingRow({ game, pair, ahead }) {
  const totals = pair.map(({ player, total }) => [
    player === ahead ? element("mark", {}, signed(total)) : signed(total),
  ]);
  return row("tr", dateText(game.state), totals);
}
