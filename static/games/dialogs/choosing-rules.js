// Choosing the rules, and the questions that rules can raise when a game is to start.

/** @import { Options } from "../../rules/presets.js" */
/** @import { Rules } from "../../rules/types.js" */
/** @import { Action, Dialog, DialogView, Group, Phone, TableForm } from "../types.js" */
import { _, capitalised, signed } from "../../language/text.js";
import { cardName, roundName, rulesName } from "../../language/words.js";
import { SUITS } from "../../rules/deal.js";
import { optionsOf, PRESETS, withOptions } from "../../rules/presets.js";
import { MAX_PRICE, missingPrices, playing, withPrices } from "../../rules/prices.js";
import { same } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { demand } from "../actions.js";
import { button, icon, spoken } from "../markup/controls.js";
import { field, form, segments, tickBox } from "../markup/fields.js";
import { href } from "../routes.js";
import { shownGame, shownGroupId } from "../screens/in-view.js";
import { changeForm, newGameWith } from "../screens/table-form.js";
import { nameKey } from "../sync/names.js";
import { seenGame } from "../sync/seen-game.js";
import { nextTable, rematchBy, withoutTableOptions } from "../sync/starting.js";
import { changeDialog } from "./typing.js";

const MAX_QUEEN_POINTS = 20;

/** With what was chosen for this table only. @param {Rules} rules @param {Rules} from */
function withTableOptions(rules, from) {
  const { absent_score, dealer_sits_out } = optionsOf(from);
  return withOptions(rules, { absent_score, dealer_sits_out });
}

/** @param {Rules} offer @param {Rules} chosen */
const isChosen = (offer, chosen) =>
  chosen.name
    ? same(offer, withoutTableOptions(chosen))
    : !offer.name && offer.preset === chosen.preset;

/** The presets, the group's house rules, and any older copy that is in use here. @param {Phone} phone @param {Group} group @param {Rules} chosen */
function offersFor(phone, group, chosen) {
  const offers = [...PRESETS, ...(group.house_rules ?? []).map(({ rules }) => rules)].map(
    (rules) => ({ rules, isOld: false }),
  );
  for (const rules of [shownGame(phone)?.state.rules, chosen]) {
    if (rules && !offers.some((offer) => isChosen(offer.rules, rules))) {
      offers.push({ rules: withoutTableOptions(rules), isOld: true });
    }
  }
  return offers;
}

/** @param {TableForm} table @param {{rules: Rules, isOld: boolean}} offer */
function offerRow(table, { rules, isOld }) {
  const classic = _(
    "The older rules: a queen costs 5, the ace is low in Pass, you must beat the card before, and whoever holds the seven starts.",
  );
  const about =
    rules.preset === "femkamp-classic" && !rules.name
      ? classic
      : rules.rounds.map(roundName).join(" · ");
  const oninput = changeForm(table, { rules: withTableOptions(rules, table.rules) });
  return element(
    "label.choice",
    {},
    element("input", {
      type: "radio",
      name: "rules",
      checked: isChosen(rules, table.rules),
      oninput,
    }),
    element(
      "span",
      {},
      element("b", {}, rulesName(rules)),
      " ",
      element("small", {}, about),
      isOld && element("small", {}, _("As they were last played")),
    ),
  );
}

/** @param {Options} options @param {(changes: Partial<Options>) => Action} change */
function presetOptions({ queen_points, opening_seven, fantan_starter, all_clubs_free }, change) {
  /** @param {number} points @param {string} label @param {string} sign */
  const stepTo = (points, label, sign) =>
    element(
      "button.button",
      {
        type: "button",
        "aria-label": label,
        "data-repeats": label,
        onclick: change({ queen_points: Math.min(Math.max(points, 1), MAX_QUEEN_POINTS) }),
      },
      sign,
    );
  /** @type {[string, import("../../web/markup.js").Children][]} */
  const sevens = SUITS.map((suit) => [
    suit,
    [icon(suit), spoken(capitalised(cardName([suit, 7])))],
  ]);
  // The holder can only start if it is agreed which seven.
  const chooseSeven = (/** @type {string} */ seven) =>
    change({ opening_seven: seven, ...(seven === "any" && { fantan_starter: "left_of_dealer" }) });
  /** @type {[string, string][]} */
  const starters = [["left_of_dealer", _("Left of the dealer")]];
  if (opening_seven !== "any") starters.push(["holder", _("Whoever holds the seven")]);
  return [
    element(
      "div.stepper",
      { role: "group", "aria-label": _("A queen costs") },
      element("span", {}, _("A queen costs")),
      stepTo(queen_points - 1, _("One point less"), "−"),
      element("output", {}, queen_points),
      stepTo(queen_points + 1, _("One point more"), "+"),
    ),
    segments(
      _("The seven that opens Fan Tan"),
      [...sevens, ["any", _("Any")]],
      opening_seven,
      chooseSeven,
    ),
    segments(_("First turn in Fan Tan"), starters, fantan_starter, (starter) =>
      change({ fantan_starter: starter }),
    ),
    tickBox(
      _("Whoever takes every club scores 0"),
      all_clubs_free,
      change({ all_clubs_free: !all_clubs_free }),
    ),
  ];
}

/** @param {Options} options @param {(changes: Partial<Options>) => Action} change */
function tableOptions({ dealer_sits_out, absent_score }, change) {
  /** @type {[string, string][]} */
  const standIns = [
    ["average", _("The average")],
    ["worst", _("The worst")],
    ["zero", "0"],
  ];
  return [
    tickBox(
      _("The dealer sits out (four or more players)"),
      dealer_sits_out,
      change({ dealer_sits_out: !dealer_sits_out }),
    ),
    segments(_("Whoever misses a round gets"), standIns, absent_score, (score) =>
      change({ absent_score: score }),
    ),
  ];
}

/** @param {Phone} phone @param {Dialog} dialog @returns {DialogView | undefined} */
export function chooseRules(phone, { returnTo }) {
  const [table, group] = [phone.tableForm, phone.groups[shownGroupId(phone) ?? ""]];
  if (!table || !group) return undefined;
  const options = optionsOf(table.rules);
  const change = (/** @type {Partial<Options>} */ changes) =>
    changeForm(table, { rules: withOptions(table.rules, changes) });
  const own = { href: href(phone, `/groups/${group.id}/rules`) };
  return {
    heading: _("Rules"),
    content: [
      element(
        "fieldset",
        { "aria-labelledby": "asked" },
        offersFor(phone, group, table.rules).map((offer) => offerRow(table, offer)),
      ),
      element("div.stack", {}, table.rules.name ? [] : presetOptions(options, change)),
      tableOptions(options, change),
      !phone.edition.isPocket &&
        element("a.button.quiet", own, _("Read the rules, or make your own")),
      button(".primary.big.pinned", (now) => ({ ...now, dialog: returnTo }), _("Done")),
    ],
    leave: null,
  };
}

/** For rounds scored by place, at a table larger than the rules have prices for. @param {Phone} _phone @param {Dialog} dialog @returns {DialogView} */
export function prices(_phone, { rules, players, goOn, typed }) {
  const missing = missingPrices(rules, players).map(({ number, round, given }) => {
    const places = Array.from(
      { length: playing(rules, players) - given.length },
      (_place, at) => given.length + at + 1,
    );
    return { number, round, given, places };
  });
  /** @param {string} key */
  function priceTyped(key) {
    const text = (typed[key] ?? "").trim().replace(/^[−–]/, "-");
    demand(
      /^-?\d+$/.test(text) && Math.abs(Number(text)) <= MAX_PRICE,
      _("Give each place a whole number from −%(most)s to %(most)s", { most: MAX_PRICE }),
    );
    return Number(text);
  }
  /** @type {Action} */
  const submit = (phone) => {
    let priced = rules;
    for (const { number, given, places } of missing) {
      priced = withPrices(priced, number, [
        ...given,
        ...places.map((place) => priceTyped(`${number}-${place}`)),
      ]);
    }
    return goOn(priced)(phone);
  };
  const fields = missing.flatMap(({ number, round, given, places }) => [
    element("p", {}, `${roundName(round)}: ${given.map(signed).join(", ")}, …`),
    ...places.map((place) => {
      const key = `${number}-${place}`;
      /** @type {Action} */
      const oninput = (phone, text) => changeDialog({ typed: { ...typed, [key]: text } })(phone);
      return field(_("Points for place %(place)s", { place }), key, {
        value: typed[key] ?? "",
        oninput,
      });
    }),
  ]);
  return {
    heading: _("The rules need points for every place at the table"),
    content: [form(submit, _("Go on"), fields)],
  };
}

/** @param {Phone} phone @param {Dialog} dialog @returns {DialogView | undefined} */
export function rematchRules(phone, dialog) {
  const game = seenGame(phone, dialog.game);
  if (!game) return undefined;
  const table = nextTable(game);
  const name = rulesName(table.rules);
  const namesake = phone.groups[game.group].house_rules?.find(
    ({ rules }) => nameKey(rulesName(rules)) === nameKey(name),
  );
  return {
    heading: namesake
      ? _("“%(name)s” has been changed since that game", { name })
      : _("“%(name)s” has been renamed or deleted since that game", { name }),
    content: [
      namesake &&
        button(
          ".primary",
          rematchBy(game, withTableOptions(namesake.rules, table.rules)),
          _("The new rules"),
        ),
      button("", rematchBy(game, table.rules), _("The same as last time")),
      button("", newGameWith(game.group, table), _("Choose other rules")),
    ],
  };
}
