// Fan Tan scored by the order of going out: the players are tapped in turn.

/** @import { Panel, Turn } from "./entry-screen.js" */
import { _ } from "../../language/text.js";
import { points } from "../../rules/deal.js";
import { keyed, without } from "../../rules/state.js";
import { entryScreen } from "./entry-screen.js";
import { nameKeys } from "./keys.js";

/** @param {Turn} turn @returns {Panel} */
function goingOutPanel({ players, row, draft, edit, save }) {
  const ids = players.map(({ id }) => id);
  const typed = draft.counts.place;
  const out = ids.filter((id) => id in typed).sort((one, other) => typed[one] - typed[other]);
  const rest = without(ids, out);
  const order = rest.length > 1 ? out : [...out, ...rest];
  const isWhole = order.length === ids.length;

  /** Another tap takes that place back, with those after it. @param {string} id */
  function tap(id) {
    const now = out.includes(id) ? out.slice(0, out.indexOf(id)) : [...out, id];
    return edit({ counts: { place: keyed(now, (_id, at) => at + 1) } });
  }
  const scores = points(row.deal, { place: order.map((_id, at) => at + 1) });
  const counts = { place: ids.map((id) => order.indexOf(id) + 1) };
  const asked = out.length ? _("Who went out next?") : _("Who went out first?");
  return {
    question: isWhole ? _("Is this right?") : asked,
    note: order.map((id, at) => `${at + 1}. ${players[ids.indexOf(id)].label}`).join(" · "),
    keys: [nameKeys(players, out.at(-1), tap)],
    cells: keyed(order, (id, at) => ({ points: scores[at], isWorkedOut: !out.includes(id) })),
    onCell: tap,
    main: {
      action: isWhole ? save({ players: ids, counts, starter: null, unchecked: false }) : undefined,
    },
  };
}

export const screen = entryScreen(goingOutPanel);
