// Keeps what the phone holds up to date. A game in play has a stream of its own. Anywhere else,
// the group's stream says when to fetch its kit again.

/** @import { Action, Device, Phone, Store } from "../types.js" */
import { mapped } from "../../web/records.js";
import { isLastRound, shownGame, shownGroupId } from "../screens/in-view.js";
import { isAtCupTable } from "../sync/access.js";
import { afterGame, afterKit, gamesInDoubt } from "../sync/answers.js";
import { gamesOf } from "../sync/holdings.js";
import { isOver } from "../sync/seen-game.js";

/** Each as "game ID" or "group ID". @param {Phone} phone */
function streamsWanted(phone) {
  const game = shownGame(phone);
  if (!phone.route.game) return phone.route.group ? [`group ${phone.route.group}`] : [];
  if (!game || isAtCupTable(phone, game)) return [`game ${phone.route.game}`];
  if (!game.version || isOver(game)) return [`group ${game.group}`];
  // So that the keeper is told if what they entered in the game before is replaced.
  const earlier = gamesOf(phone, game.group).find(
    ({ id, version }) => id !== game.id && version && phone.wrote[id],
  );
  // So that Rematch knows if the house rules have been changed meanwhile.
  const needsKit = game.state.rules.name && isLastRound(game);
  return [
    `game ${game.id}`,
    ...(earlier ? [`game ${earlier.id}`] : []),
    ...(needsKit ? [`group ${game.group}`] : []),
  ];
}

/** @param {Store} store @param {Device} device @param {() => void} sendNow */
export function listeningEffect(store, device, sendNow) {
  /** @type {Map<string, () => void>} How to stop each. */
  const streams = new Map();
  /** @type {Map<string, {isOutdated: boolean}>} */
  const kitsOnTheirWay = new Map();
  const groupsAskedFor = new Set();

  /** @param {Action} action */
  function takeIn(action) {
    store.dispatch(action);
    const { isDelayed, isInContact } = store.current();
    if (isDelayed && isInContact) sendNow();
  }

  /** @param {string} id */
  async function fetchGame(id) {
    const versionAsked = store.current().games[id]?.version;
    takeIn(afterGame(id, await device.request("GET", `/api/games/${id}`), versionAsked));
  }

  /** One at a time, and once more if it was asked for meanwhile. @param {string} group */
  async function fetchKit(group) {
    const onItsWay = kitsOnTheirWay.get(group);
    if (onItsWay) {
      onItsWay.isOutdated = true;
      return;
    }
    const fetching = { isOutdated: false };
    kitsOnTheirWay.set(group, fetching);
    const versionsAsked = mapped(store.current().games, ({ version }) => version);
    const answer = await device.request("GET", `/api/groups/${group}/kit`);
    takeIn(afterKit(group, answer, versionsAsked));
    if (answer?.status === 200) {
      for (const id of gamesInDoubt(store.current(), answer.body)) await fetchGame(id);
    }
    kitsOnTheirWay.delete(group);
    if (fetching.isOutdated) fetchKit(group);
  }

  /** @param {string} id */
  function watchGame(id) {
    const onOpen = () => {
      const versionAsked = store.current().games[id]?.version;
      return (/** @type {string} */ data) =>
        takeIn(afterGame(id, { status: 200, body: JSON.parse(data) }, versionAsked));
    };
    return device.watch(`${device.edition.root}/api/games/${id}/events`, onOpen, () =>
      fetchGame(id),
    );
  }

  /** @param {string} id */
  function watchGroup(id) {
    const refresh = () => void fetchKit(id);
    return device.watch(`${device.edition.root}/api/groups/${id}/events`, () => refresh, refresh);
  }

  function catchUp() {
    const phone = store.current();
    const wanted = streamsWanted(phone);
    for (const [name, stop] of streams) {
      if (wanted.includes(name)) continue;
      stop();
      streams.delete(name);
    }
    for (const name of wanted.filter((each) => !streams.has(each))) {
      const [kind, id] = name.split(" ");
      streams.set(name, kind === "game" ? watchGame(id) : watchGroup(id));
    }
    // A page that opens on a game needs the kit too, to start the next one with no signal.
    const [game, group] = [shownGame(phone), shownGroupId(phone)];
    if (game && group && !isAtCupTable(phone, game) && !groupsAskedFor.has(group)) {
      groupsAskedFor.add(group);
      fetchKit(group);
    }
  }

  return (/** @type {Phone} */ phone, /** @type {Phone} */ before) => {
    const mayDiffer = /** @type {const} */ (["route", "games", "waiting"]);
    if (mayDiffer.some((part) => phone[part] !== before[part])) device.afterPaint(catchUp);
  };
}
