// Tables that have come to Fan Tan.

import { REFERENCE_ROUNDS, tableWith, World } from "./world.js";

export const FAN_TAN = REFERENCE_ROUNDS[3];
export const PASSES = { Kari: 2, Per: 3, Ola: 4, Liv: 2 };
export const savedRound = async (group, game) => (await group.fetch(game)).rounds[3];

export async function tally(phone, passes) {
  for (const [name, count] of Object.entries(passes)) {
    await phone.tap(...Array(count).fill(`${name} passed`));
  }
}

export function tablesOn(server) {
  const atFanTan = (fields) => tableWith(server, REFERENCE_ROUNDS.slice(0, 3), fields);

  /** A game of one round of Fan Tan, at those prices. */
  async function underHouseRules(passes, cards, more = {}) {
    const world = new World(server);
    const group = await world.newGroup();
    const counters = [
      { counts: "passes", points: passes },
      { counts: "cards_left", points: cards },
    ];
    const { id } = await group.saveHouseRules({ name: "Kabal", rounds: [{ counters }], ...more });
    const game = await group.start({ rules: { house_rules: id }, first_dealer: 3 });
    return { group, game, phone: await world.newPhone(group.keeper_key, game.url) };
  }

  return { atFanTan, underHouseRules };
}
