// The whole page, as markup. Like every view it only reads the state.

/** @import { Phone, Screen } from "./types.js" */
import { _ } from "../language/text.js";
import { element } from "../web/markup.js";
import { icon } from "./markup/controls.js";
import { href } from "./routes.js";
import { isChoosing, isLastRound, shownGame, shownRow } from "./screens/in-view.js";
import { notices } from "./screens/notices.js";
import { mayScore } from "./sync/access.js";
import { syncWarning } from "./sync/status.js";

/** The part that draws the screen. @param {Phone} phone */
function screenName(phone) {
  const { screen, group = "" } = phone.route;
  if (screen !== "game") {
    const known = phone.groups[group];
    if (!known?.last_rules) return "missing";
    return screen === "newGame" && !known.is_keeper ? "home" : screen;
  }
  const game = shownGame(phone);
  if (!game) return "missing";
  const row = shownRow(phone, game);
  if (!row) return "result";
  if (!mayScore(phone, game)) return "watching";
  return isChoosing(phone, game) ? "choosing" : row.deal.kind;
}

/** @param {Phone} phone */
export function partsNeeded(phone) {
  const names = [screenName(phone)];
  const game = shownGame(phone);
  if (game && isLastRound(game)) names.push("needs");
  if (phone.dialog) names.push("dialogs");
  return names;
}

/** @param {Phone} phone @returns {Screen} */
function loadingScreen({ hasMissingParts }) {
  const said = _("This screen did not arrive. It comes when the signal is back.");
  return { title: "5-kamp", content: [hasMissingParts && element("p.notice", {}, said)] };
}

/** @param {Phone} phone @param {Screen} screen */
function titleBar(phone, { title, subtitle, warning, back, actions = [] }) {
  const problem = syncWarning(phone) || warning;
  const status = {
    role: "status",
    class: problem && "warns",
    "data-waiting": Object.keys(phone.waiting).length,
  };
  return element(
    "header.top",
    {},
    element(
      "div.bar",
      {},
      back &&
        element(
          "a.icon-button",
          { href: href(phone, back), "aria-label": _("Back") },
          icon("back"),
        ),
      element(
        "div.titles",
        {},
        element("h1", {}, title),
        element("p#sync", status, problem || subtitle),
      ),
      actions,
    ),
  );
}

/** @param {Phone} phone */
export function view(phone) {
  const { parts, dialog } = phone;
  const [name, ...others] = partsNeeded(phone).filter((each) => each !== "dialogs");
  const isLoaded = [name, ...others].every((each) => parts[each]);
  /** @type {Screen} */
  const screen = isLoaded ? parts[name].screen(phone) : loadingScreen(phone);
  return {
    title: screen.title,
    kind: screen.kind ?? "",
    /** Changes when the person has come to something else. */
    scene: isLoaded ? `${name} ${phone.route.game ?? ""}` : "",
    body: [
      titleBar(phone, screen),
      element("main", {}, notices(phone), screen.content),
      screen.places,
      dialog && parts.dialogs?.dialogView(phone, dialog),
    ],
  };
}
