// Types only: no page loads this file. scorekeeper/rules/{model,state,commands}.py say what they mean.

/** @typedef {[suit: string, rank: number]} Card */

/**
 * @typedef {object} Counter
 * @property {string} key
 * @property {string} counts
 * @property {number} points
 * @property {string | null} suit
 * @property {number | null} rank
 * @property {number[]} [by_place]
 * @property {number} [total]
 */

/**
 * @typedef {object} Round
 * @property {string} key
 * @property {Counter[]} counters
 * @property {string | null} name
 * @property {string | null} trump
 * @property {boolean} all_free
 * @property {boolean} ace_low
 * @property {boolean} [all_to_others]
 * @property {string} [note]
 */

/**
 * @typedef {object} Rules
 * @property {string} preset
 * @property {string | null} name
 * @property {Round[]} rounds
 * @property {string} opening_seven
 * @property {string} fantan_starter
 * @property {boolean} must_beat
 * @property {Card[]} taken_out
 * @property {string} [absent_score]
 * @property {boolean} [dealer_sits_out]
 * @property {"highest"} [wins]
 * @property {string} [note]
 * @property {boolean} [counter_clockwise]
 * @property {boolean} [dealer_leads]
 * @property {boolean} [dealer_chooses]
 * @property {boolean} [each_deals_all]
 * @property {number | "chosen"} [opening_rank]
 * @property {boolean} [fantan_ace_high]
 * @property {boolean} [fantan_extra_turn]
 */

/**
 * @typedef {object} Deal One round for so many players.
 * @property {Rules} rules
 * @property {Round} round
 * @property {number} number
 * @property {number} players
 * @property {"tricks" | "passes" | "place" | "free"} kind
 * @property {boolean} fantan Whether passes are tallied.
 * @property {Card[]} takenOut
 * @property {Record<string, number>} most One player's highest count, by counter. In a round
 *   of tricks, also what all add up to.
 */

/** @typedef {Record<string, number[]>} Counts For each counter, a count for each player. */
/** @typedef {{players: string[], dealer: string, starter_chosen: boolean}} WorkedOut */
/** @typedef {{players: string[], counts: Counts, starter: string | null, unchecked: boolean, uncounted?: true, worked_out?: WorkedOut}} Counted */
/** @typedef {Counted | {players: string[], points: number[]}} Entry */
/** @typedef {{id: string, player: string}} Mark One pass in Fan Tan. */

/**
 * @typedef {object} RoundState
 * @property {number} number
 * @property {string | null} dealer
 * @property {string[]} absent
 * @property {Entry | null} entry
 * @property {Mark[]} [marks]
 * @property {string[]} [since_left]
 */

/** @typedef {{id: string, player: string, points: number, reason: string}} Adjustment */

/**
 * @typedef {object} State
 * @property {Rules} rules
 * @property {string[]} seats
 * @property {string[]} left
 * @property {Record<string, string>} successors
 * @property {string[]} order
 * @property {Record<string, RoundState>} rounds
 * @property {Adjustment[]} adjustments
 * @property {Record<string, number> | null} stated_totals
 * @property {boolean} ended
 * @property {boolean} given_up
 * @property {boolean} deleted
 * @property {string} played_on
 * @property {string} date_precision
 * @property {string} place
 * @property {string} note
 */

/** @typedef {Partial<Omit<State, "rounds">> & {rounds?: Record<string, RoundState | null>}} Patch */
/** @typedef {{kind: string, [field: string]: any}} Command */

/**
 * @typedef {object} Row A round on the sheet.
 * @property {string} id
 * @property {Deal} deal
 * @property {string} dealer
 * @property {string[]} players Those who play it, in turn after the dealer.
 * @property {Entry | null} entry
 * @property {Record<string, number> | null} points By player, with the stand-in scores.
 */

/**
 * @typedef {object} Sheet
 * @property {Row[]} dealt In the order of dealing.
 * @property {Row[]} rows In the order of the rules.
 * @property {Row[]} scored
 * @property {Row | undefined} next
 * @property {boolean} finished
 * @property {Record<string, number>} totals
 * @property {Record<string, number>} places Whoever has left has none.
 */

/**
 * @typedef {"deleted" | "round_changed" | "table_changed" | "details_changed" | "changed_later"
 *   | "has_rounds" | "has_left" | "finished" | "nothing_entered" | "too_few" | "too_many"
 *   | "too_many_seats" | "too_many_adjustments" | "too_many_deals" | "too_many_points"
 *   | "too_few_prices" | "would_clear" | "unsound" | "invalid" | "impossible"
 *   | "wrong_total" | "turn_order"} Reason
 */

export {};
