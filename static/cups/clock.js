// Sends the phone's date and time with a draw. The server may be in another time zone.

import { all } from "../web/dom.js";

const MS_IN_A_MINUTE = 60000;

addEventListener("submit", () => {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * MS_IN_A_MINUTE);
  const clock = local.toISOString().slice(0, "2027-03-28T20:15:00".length);
  for (const field of all('[name="clock"]')) field.setAttribute("value", clock);
});
