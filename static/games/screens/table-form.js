// The form for who plays and by which rules: for a new game, and for putting one right.

/** @import { Action, Group, Phone, Player, Table, TableForm } from "../types.js" */
import { _ } from "../../language/text.js";
import { rulesLine } from "../../language/words.js";
import { MAX_PLAYERS, MIN_PLAYERS } from "../../rules/entries.js";
import { FEWEST_FOR_DEALER_TO_SIT_OUT } from "../../rules/state.js";
import { element } from "../../web/markup.js";
import { demand, inOrder, openDialog } from "../actions.js";
import { icon } from "../markup/controls.js";
import { goTo } from "../routes.js";
import { playersOf } from "../sync/holdings.js";
import { nameKey, playerCalled } from "../sync/names.js";

const USUAL_PLAYERS = 4;
const CHIPS_SHOWN = 16;

/** @typedef {TableForm["seats"][number]} Seat */

/** From the first tap on, the form is in the state, and nothing from the server changes it. @param {TableForm} form @param {Partial<TableForm>} changes @returns {Action} */
export const changeForm = (form, changes) => (phone) => ({
  ...phone,
  tableForm: { ...form, complaint: undefined, ...changes },
});

/** Opens the new game's form, filled in. @param {string} group @param {Table} table */
export function newGameWith(group, { players, dealer, rules }) {
  const seats = players.map(({ name }) => ({ name }));
  const form = { seats, dealer: players.findIndex(({ id }) => id === dealer), rules };
  return inOrder(goTo({ screen: "newGame", group }), changeForm(form, {}));
}

/** Closes the gaps. The deal stays with its player, or else goes to the top. @param {TableForm} form @param {Seat[]} wanted */
function reseat(form, wanted) {
  const seats = wanted.filter(({ name }) => name.trim());
  return changeForm(form, { seats, dealer: Math.max(seats.indexOf(form.seats[form.dealer]), 0) });
}

/** @param {TableForm} form @param {number} at */
function moveUp(form, at) {
  if (!at || !form.seats[at]) return changeForm(form, {});
  const { seats } = form;
  return reseat(form, [
    ...seats.slice(0, at - 1),
    seats[at],
    seats[at - 1],
    ...seats.slice(at + 1),
  ]);
}

/** @param {TableForm} form @param {number} at @returns {Action} */
const typeName = (form, at) => (phone, name) => {
  const length = Math.max(form.seats.length, at + 1);
  const seats = Array.from({ length }, (_seat, each) =>
    each === at ? { name } : (form.seats[each] ?? { name: "" }),
  );
  return changeForm(form, { seats })(phone);
};

/** @param {TableForm} form @param {number} at @param {boolean} isFixed Nobody can be added or removed. */
function seatRow(form, at, isFixed) {
  const { name = "", player, hasLeft } = form.seats[at] ?? {};
  const number = at + 1;
  const label = _("Player %(number)s", { number });
  const typing = {
    autocomplete: "off",
    autocapitalize: "words",
    enterkeyhint: "next",
    list: "known-names",
  };
  /** @param {string} symbol @param {string} said @param {Action} onclick @param {boolean} isUsable */
  const tool = (symbol, said, onclick, isUsable) =>
    element(
      "button.icon-button",
      { type: "button", "aria-label": said, class: !isUsable && "unusable", onclick },
      icon(symbol),
    );
  const isTaken = Boolean(name.trim());
  const dealsFirst = element(
    "label.deals-first",
    { class: (!isTaken || (hasLeft && form.dealer !== at)) && "unusable" },
    element("input", {
      type: "radio",
      name: "dealer",
      "aria-label": _("%(name)s deals first", { name: name.trim() || label }),
      checked: form.dealer === at,
      oninput: changeForm(form, { dealer: at }),
    }),
    element("span", {}, _("Deals first")),
  );
  return element(
    "li",
    {},
    player
      ? element(
          "span.name",
          {},
          element("bdi", {}, name),
          hasLeft && element("small", {}, ` ${_("left the game")}`),
        )
      : element("input", {
          type: "text",
          placeholder: label,
          "aria-label": label,
          value: name,
          oninput: typeName(form, at),
          ...typing,
        }),
    dealsFirst,
    tool("up", _("Move player %(number)s up", { number }), moveUp(form, at), isTaken && at > 0),
    !isFixed &&
      tool(
        "remove",
        _("Remove player %(number)s", { number }),
        reseat(
          form,
          form.seats.filter((_seat, each) => each !== at),
        ),
        isTaken,
      ),
  );
}

/** @param {string} name @param {number} colour @param {Action} onclick @param {boolean} [isPressed] */
export const nameChip = (name, colour, onclick, isPressed) =>
  element(
    "button.chip",
    { type: "button", "data-colour": colour, "aria-pressed": isPressed, onclick },
    element("bdi", {}, name),
  );

/** One tap seats a known player, and another takes them off. @param {TableForm} form @param {Player} player */
function playerChip(form, { name, colour }) {
  const others = form.seats.filter((seat) => nameKey(seat.name) !== nameKey(name));
  const isSeated = others.length < form.seats.length;
  const hasRoom = others.filter((seat) => seat.name.trim()).length < MAX_PLAYERS;
  return nameChip(
    name,
    colour,
    reseat(form, isSeated || !hasRoom ? others : [...others, { name }]),
    isSeated,
  );
}

/** @param {Phone} phone @param {Group} group @param {TableForm} form @param {boolean} [isFixed] */
export function seatsField(phone, group, form, isFixed = false) {
  const known = isFixed ? [] : playersOf(phone, group);
  const spare = form.seats.at(-1)?.name.trim() ? 1 : 0;
  const rows = isFixed
    ? form.seats.length
    : Math.min(Math.max(USUAL_PLAYERS, form.seats.length + spare), MAX_PLAYERS);
  return element(
    "fieldset.table-form",
    {},
    element("legend", {}, _("Who is playing?")),
    element("p.hint", {}, _("In the order you sit, clockwise.")),
    known.length > 0 &&
      element(
        "div.known",
        {},
        known.slice(0, CHIPS_SHOWN).map((player) => playerChip(form, player)),
      ),
    element(
      "ol",
      {},
      Array.from({ length: rows }, (_row, at) => seatRow(form, at, isFixed)),
    ),
    element(
      "datalist#known-names",
      {},
      known.map(({ name }) => element("option", { value: name })),
    ),
  );
}

/** @param {TableForm} form @param {import("../types.js").Dialog | null} returnTo */
export const rulesButton = (form, returnTo) =>
  element(
    "button.rules-line",
    {
      type: "button",
      "aria-haspopup": "dialog",
      onclick: inOrder(changeForm(form, {}), openDialog({ kind: "chooseRules", returnTo })),
    },
    element("span", {}, rulesLine(form.rules)),
    " ",
    element("b", {}, _("Change rules")),
  );

/** Throws a `Complaint` if it is not ready. @param {Phone} phone @param {Group} group @param {TableForm} form @returns {Table} */
export function tableOf(phone, group, { seats, dealer, rules }) {
  const taken = seats.filter(({ name }) => name.trim());
  /** @type {Player[]} */
  const players = [];
  for (const { name, player } of taken) {
    const next = player ?? playerCalled(name, [...players, ...playersOf(phone, group)]);
    const twice = _("%(name)s is listed twice. Add an initial if they are two people", {
      name: next.name,
    });
    demand(!players.some(({ id }) => id === next.id), twice);
    players.push(next);
  }
  demand(players.length >= MIN_PLAYERS, _("It takes at least two players"));
  const areEnough = taken.filter(({ hasLeft }) => !hasLeft).length >= FEWEST_FOR_DEALER_TO_SIT_OUT;
  demand(
    !rules.dealer_sits_out || areEnough,
    _("The dealer can only sit out with four or more players"),
  );
  return { players, dealer: players[Math.max(taken.indexOf(seats[dealer]), 0)].id, rules };
}
