// A new game: who plays, and the rules in one line. The rules that are shown are the rules that start.

/** @import { Rules } from "../../rules/types.js" */
/** @import { Action, Group, Phone, Screen } from "../types.js" */
import { _ } from "../../language/text.js";
import { PRESETS } from "../../rules/presets.js";
import { element } from "../../web/markup.js";
import { button } from "../markup/controls.js";
import { form } from "../markup/fields.js";
import { placesBar } from "../markup/lists.js";
import { show } from "../routes.js";
import { newId } from "../sync/outbox.js";
import { startGame, usualRules } from "../sync/starting.js";
import { rulesButton, seatsField, tableOf } from "./table-form.js";

/** Undefined while the phone lacks the rules that the address asks for. @param {Phone} phone @param {Group} group @returns {Rules | undefined} */
function rulesAskedFor(phone, group) {
  const { rules: asked, edition } = phone.route;
  if (!asked) return usualRules(phone, group);
  const house = group.house_rules?.find(({ id }) => id === asked);
  const isCurrent = phone.freshGroups.includes(group.id) || (edition && house?.edition === edition);
  return PRESETS.find(({ preset }) => preset === asked) ?? (isCurrent ? house?.rules : undefined);
}

/** @param {Phone} phone @param {Group} group */
function withoutTheRules(phone, group) {
  const isGone = phone.freshGroups.includes(group.id);
  const lacking = phone.isInContact
    ? _("Fetching the rules…")
    : _("Those rules are not on this phone yet. They come when there is contact.");
  return [
    element(
      "p.notice",
      { role: "status" },
      isGone ? _("Those house rules have been deleted.") : lacking,
    ),
    (isGone || !phone.isInContact) &&
      button("", show({ screen: "newGame", group: group.id }), _("Play by other rules")),
  ];
}

/** @param {Phone} phone @param {Group} group @param {import("../types.js").TableForm} table */
function tableForm(phone, group, table) {
  /** @type {Action} */
  const start = (now) => startGame(group.id, tableOf(now, group, table), newId())(now);
  return form(
    start,
    _("Start the game"),
    seatsField(phone, group, table),
    rulesButton(table, null),
    table.complaint && element("p#complaint.notice.bad", { role: "alert" }, table.complaint),
  );
}

/** @param {Phone} phone @returns {Screen} */
export function screen(phone) {
  const group = phone.groups[phone.route.group ?? ""];
  const rules = rulesAskedFor(phone, group);
  const table = phone.tableForm ?? (rules && { seats: [], dealer: 0, rules });
  const content = table ? [tableForm(phone, group, table)] : withoutTheRules(phone, group);
  if (phone.route.screen === "newGame")
    return { title: _("New game"), back: `/groups/${group.id}`, content };
  const welcome = _("You play the cards, we do the sums, and the fewest points wins.");
  return {
    title: "5-kamp",
    content: [element("p.lead", {}, welcome), ...content],
    places: placesBar(phone),
  };
}
