// What the server handed the page, and the bits of it that several views draw.

/** @import { Player, SheetSpec } from "../types.js" */
import { element, embedded } from "../dom.js";

/** @type {{sheet: SheetSpec, text: Record<string, any>}} */
export const { sheet, text } = embedded("#sheet-data");

/** @param {Player} player */
export const nameTag = ({ name, colour }) =>
  element(
    "span.player",
    { "data-colour": colour },
    element("i.badge", { "data-initial": [...name][0].toUpperCase(), "aria-hidden": true }),
    element("bdi", {}, name),
  );

/**
 * A button for each player, in seat order.
 * @param {Player[]} players @param {number | null} marked @param {(seat: number) => void} choose
 * @param {(seat: number) => Node} [count] Left out, a digit on the keyboard picks the player.
 */
export const seatButtons = (players, marked, choose, count) =>
  element(
    "div",
    { "data-seats": players.length },
    ...players.map((player, seat) =>
      element(
        "button.key.seat",
        {
          "aria-pressed": seat === marked,
          "aria-keyshortcuts": count ? undefined : seat + 1,
          onclick: () => choose(seat),
        },
        nameTag(player),
        count?.(seat) ?? "",
      ),
    ),
  );
