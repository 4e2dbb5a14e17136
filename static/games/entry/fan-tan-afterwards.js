// Fan Tan once the cards are down: each player's cards left, and then one player's passes.

/** @import { Panel, Turn } from "./entry-screen.js" */
import { _, ngettext } from "../../language/text.js";
import { MAX_PASSES, sum } from "../../rules/deal.js";
import { handOf, workOutPasses } from "../../rules/fantan.js";
import { passesMarked } from "../../rules/marks.js";
import { keyed } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { changeSettings } from "../actions.js";
import { button } from "../markup/controls.js";
import {
  canTally,
  followsTurns,
  hasTally,
  passesGiven,
  priceOf,
  starterButton,
} from "./fan-tan-common.js";
import { passesFrom, reviewPanel, witnessOf } from "./fan-tan-review.js";
import { nameKeys, numberPad } from "./keys.js";

const PASSES_ON_THE_PAD = 13;

/** @param {Turn} turn @param {"passes" | "cards_left"} key */
function blankIn(turn, key) {
  const known = key === "passes" ? passesGiven(turn) : turn.draft.counts.cards_left;
  return turn.players.filter(({ id }) => !(id in known));
}

/** The cards alone, until the passes are known. @param {Turn} turn @returns {Panel["cells"]} */
function cardCells(turn) {
  const typed = turn.draft.counts.cards_left;
  const counted = turn.row.players.filter((id) => id in typed);
  return keyed(counted, (id) => ({ points: typed[id] * priceOf(turn, "cards_left") }));
}

/** Why no game can end with those hands, if none can. @param {Turn} turn @param {number} starter */
function faultInCards(turn, starter) {
  const { row, draft, game } = turn;
  const left = row.players.map((id) => draft.counts.cards_left[id]);
  const tooMany = row.players.find((_id, place) => left[place] > handOf(place, left.length));
  if (tooMany)
    return _("%(name)s was not dealt that many cards", { name: game.people[tooMany].label });
  if (left.filter((cards) => cards === 0).length > 1)
    return _("Only one can have gone out, with 0 cards");
  if (blankIn(turn, "cards_left").length) return "";
  if (!left.includes(0)) return _("One must have gone out, with 0 cards");
  const isPossible = !followsTurns(turn) || workOutPasses(left, starter, [], row.deal.rules);
  return isPossible ? "" : _("No game can end so. Check the cards, and who started");
}

/** What the table is asked to do while it plays. @param {Turn} turn */
function whileYouPlay(turn) {
  if (hasTally(turn)) {
    const passes = sum(Object.values(passesGiven(turn)));
    return ngettext("One pass is tallied", "%(num)s passes are tallied", passes);
  }
  if (!priceOf(turn, "passes")) return _("Play until someone is out");
  if (!followsTurns(turn)) return _("Everyone: remember how many times you pass");
  return _("%(name)s: remember how many times you pass", { name: turn.players[0].label });
}

/** @param {Turn} turn @param {number} starter @param {string} fault @returns {Panel} */
function cardsPanel(turn, starter, fault) {
  const { players, row, draft, edit, pointAt } = turn;
  const [typed, blank] = [draft.counts.cards_left, blankIn(turn, "cards_left")];
  const marked = players.find(({ id }) => id === draft.marked) ?? blank[0] ?? players[0];
  /** @param {number} count */
  function enter(count) {
    const onwards = [...players.slice(players.indexOf(marked)), ...players];
    const next = onwards.find((each) => each !== marked && blank.includes(each));
    const counts = { ...draft.counts, cards_left: { ...typed, [marked.id]: count } };
    const isAtFault = faultInCards({ ...turn, draft: { ...draft, counts } }, starter);
    return edit({
      counts,
      marked: isAtFault ? marked.id : (next?.id ?? null),
      asking: null,
      out: null,
    });
  }
  const hand = handOf(row.players.indexOf(marked.id), players.length);
  const asked = _("How many cards has %(name)s left?", { name: marked.label });
  const isInPlay = blank.length === players.length;
  const tallyIt = button(".small", changeSettings({ tallies: true }), _("Count passes as we play"));
  return {
    question: isInPlay ? whileYouPlay(turn) : asked,
    note: isInPlay
      ? _("Afterwards: how many cards has %(name)s left?", { name: marked.label })
      : fault,
    isWrong: Boolean(fault),
    // They keep their place, so that the keys stay under the finger.
    extras: [starterButton(turn, starter), canTally(turn) && tallyIt],
    keys: [
      numberPad(row.deal.most.cards_left, enter, {
        room: hand,
        chosen: typed[marked.id],
        asks: "cards_left",
      }),
    ],
    cells: cardCells(turn),
    marked: marked.id,
    onCell: (id) => pointAt({ marked: id, asking: "cards_left" }),
    main: {},
  };
}

/** Why the passes that the others' follow from cannot be right, if they cannot. @param {Turn} turn @param {number} starter */
function faultInPasses(turn, starter) {
  const { row, game } = turn;
  const witness = witnessOf(turn);
  const areAllKnown = !blankIn(turn, "passes").length;
  if (!witness || !followsTurns(turn) || areAllKnown || passesFrom(turn, starter, witness))
    return "";
  const least = passesFrom(turn, starter, null)?.[row.players.indexOf(witness)] ?? 0;
  const name = game.people[witness].label;
  if (passesGiven(turn)[witness] > least)
    return _("%(name)s cannot have passed that often", { name });
  return ngettext(
    "With those cards left, %(name)s passed at least once",
    "With those cards left, %(name)s passed at least %(num)s times",
    least,
    { name },
  );
}

/** @param {Turn} turn @param {string} fault @returns {Panel} */
function passesPanel(turn, fault) {
  const { players, draft, edit, pointAt } = turn;
  const [typed, witness] = [draft.counts.passes, witnessOf(turn)];
  const asked = draft.asking === "passes" ? draft.marked : fault && witness;
  const marked = players.find(({ id }) => id === asked) ?? blankIn(turn, "passes")[0] ?? players[0];
  const isFirst = followsTurns(turn) && (!witness || Boolean(fault));
  const enter = (/** @type {number} */ count) =>
    edit({
      counts: { ...draft.counts, passes: { ...(isFirst ? {} : typed), [marked.id]: count } },
      witness: isFirst ? marked.id : witness,
      marked: marked.id,
      uncounted: false,
      asking: null,
      firstKey: 0,
    });
  const least = draft.firstKey ?? 0;
  const most = Math.min(least + PASSES_ON_THE_PAD - 1, MAX_PASSES);
  const more = edit({
    asking: "passes",
    marked: marked.id,
    firstKey: most < MAX_PASSES ? most + 1 : 0,
  });
  const lastKey = element("button.key", { "aria-label": _("Other numbers"), onclick: more }, "…");
  const choose = (/** @type {string} */ id) => pointAt({ marked: id, asking: "passes" });
  const nobody = edit({ counts: { ...draft.counts, passes: {} }, uncounted: true, asking: null });
  const hint = hasTally(turn)
    ? _("The tally says %(count)s", {
        count: passesMarked(turn.game.state.rounds[turn.row.id], marked.id),
      })
    : isFirst && _("One player’s passes give everyone’s");
  return {
    question: _("How many times did %(name)s pass?", { name: marked.label }),
    note: fault || hint || "",
    isWrong: Boolean(fault),
    hidesBriefing: true,
    extras: [
      isFirst && button(".small", pointAt({ asking: "witness" }), _("Someone else remembers")),
      followsTurns(turn) && !hasTally(turn) && button(".small", nobody, _("Nobody counted")),
    ],
    keys: [
      numberPad(most, enter, {
        least,
        chosen: passesGiven(turn)[marked.id],
        lastKey,
        asks: "passes",
      }),
    ],
    cells: cardCells(turn),
    marked: marked.id,
    onCell: choose,
    main: {},
  };
}

/** @param {Turn} turn @returns {Panel} */
function witnessPanel(turn) {
  const choose = (/** @type {string} */ id) => turn.pointAt({ marked: id, asking: "passes" });
  return {
    question: _("Who remembers their passes?"),
    hidesBriefing: true,
    keys: [nameKeys(turn.players, null, choose)],
    cells: cardCells(turn),
    onCell: choose,
    main: {},
  };
}

/** @param {Turn} turn @param {number} starter @returns {Panel} */
export function afterwardsPanel(turn, starter) {
  const { asking, uncounted } = turn.draft;
  const cardFault = faultInCards(turn, starter);
  if (cardFault || asking === "cards_left" || blankIn(turn, "cards_left").length) {
    return cardsPanel(turn, starter, cardFault);
  }
  if (asking === "witness") return witnessPanel(turn);
  const areKnown = followsTurns(turn)
    ? witnessOf(turn) || uncounted
    : !blankIn(turn, "passes").length;
  const passFault = faultInPasses(turn, starter);
  if (passFault || asking === "passes" || (!areKnown && priceOf(turn, "passes"))) {
    return passesPanel(turn, passFault);
  }
  return reviewPanel(turn, starter);
}
