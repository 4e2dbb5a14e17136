// Types only: no page loads this file. What is stored is a format: see docs/offline.md.

/** @import { Command, Entry, Rules, Sheet, State } from "../rules/types.js" */
/** @import { Child } from "../web/markup.js" */
/** @import { Answer } from "../web/requests.js" */

/**
 * @typedef {object} Phone The whole state of the app. It is replaced, never changed.
 *
 * Kept in the phone's storage:
 * @property {Record<string, Group>} groups
 * @property {Record<string, StoredGame>} games
 * @property {Record<string, WaitingCommand>} waiting
 * @property {Record<string, Typing>} drafts By "GAME.ROUND".
 * @property {Record<string, {group: string, entries: Record<string, Entry | null>, ended_at?: string}>} wrote
 *   By game: the rounds that this phone entered, so that it can tell if one is replaced,
 *   and when it ended the game.
 * @property {Record<string, {group: string}>} tables By game: a cup table's code was scanned.
 * @property {Settings} settings
 *
 * Gone with the page:
 * @property {Edition} edition
 * @property {Route} route
 * @property {number} steps Rises with each move that Back should undo.
 * @property {Dialog | null} dialog
 * @property {TableForm | null} tableForm
 * @property {string | null} typingIn The key of the draft that was last tapped in.
 * @property {LastChange | null} lastChange
 * @property {{savedRound?: string, newLeaders?: string[], isWon?: boolean}} moment
 * @property {string | null} awaitsRematchOf
 * @property {string[]} flashes What the server said on the way here.
 * @property {boolean} isInContact
 * @property {boolean} isDelayed Whether sending has failed since it last succeeded.
 * @property {Record<string, Answer>} refusals By game.
 * @property {string[]} postponed The refusals that the keeper has been shown.
 * @property {Trouble | null} trouble
 * @property {string[]} freshGroups Those whose kit has come since the page was opened.
 * @property {string[]} unstored The keys that the storage had no room for.
 * @property {Record<string, string>} fragments The server's HTML, by path.
 * @property {Record<string, any>} parts The modules that have been loaded: see parts.js.
 * @property {boolean} hasMissingParts
 * @property {Errand[]} errands
 * @property {{sheetWidth: number, rem: number}} measures In pixels.
 * @property {{isNeeded: boolean, isOn: boolean}} awakeVideo
 * @property {string[]} duel
 */

/** @typedef {(phone: Phone, input?: any) => Phone} Action A field's action gets what it holds. */
/** @typedef {{isPocket: boolean, root: string, language: string}} Edition */
/** @typedef {{kind: string, complaint?: Error, [field: string]: any}} Dialog */
/** @typedef {{kind: string, [field: string]: any}} Errand Something to be done once, such as printing. */
/** @typedef {{of: string, detail: string, status: number}} Trouble Why a game or group is denied. */
/** @typedef {{game: string, said: string, undo: Command, people: Player[], drafts: Phone["drafts"]}} LastChange */

/**
 * @typedef {object} Settings
 * @property {{group: string}} [last] The group last shown.
 * @property {boolean} [tallies] Whether Fan Tan's passes are counted as they are said.
 * @property {{games: string[]}} [copied] In the pocket edition: the games that are in a saved file.
 * @property {string} [language] In the pocket edition.
 */

/**
 * @typedef {object} Route
 * @property {"home" | "newGame" | "standings" | "more" | "game"} screen
 * @property {string} [group]
 * @property {string} [game]
 * @property {number} [roundNumber] As in the address, until the game is at hand.
 * @property {string} [round] Its id, which stays the same if a change of rules moves it.
 * @property {string} [rules] For a new game: a preset's key, or the id of house rules.
 * @property {string} [edition] Of those house rules.
 */

/** @typedef {{id: string, name: string, colour: number, short_name?: string, former_ids?: string[]}} Player */
/** @typedef {Player & {label: string, badge: string}} Person A player as shown at one table. */
/** @typedef {{players: Player[], dealer: string, rules: Rules}} Table */

/**
 * @typedef {object} TableForm Who is to play, and by which rules.
 * @property {{name: string, player?: Player, hasLeft?: boolean}[]} seats One with a `player` is in the game already.
 * @property {number} dealer
 * @property {Rules} rules
 * @property {string} [complaint]
 */

/**
 * @typedef {object} Group
 * @property {string} id
 * @property {string} name
 * @property {boolean} is_keeper
 * @property {boolean} is_named
 * @property {Player[]} [people]
 * @property {{id: string, edition?: string, rules: Rules}[]} [house_rules]
 * @property {Rules} [last_rules] Missing until the group's kit has come.
 * @property {string[]} [on_table]
 */

/**
 * @typedef {object} StoredGame The server's last word on a game.
 * @property {string} id
 * @property {string} group
 * @property {number} version 0 for one that the server has not heard of.
 * @property {State} state
 * @property {Player[]} players
 * @property {string} started_at
 * @property {string | null} [ended_at]
 * @property {Record<string, number>} [revisions] By round.
 * @property {string[]} [delivered] In the pocket edition: an id for each change so far, which
 *   tells whether a copy in a file is older or newer.
 * @property {string} [rematch_id]
 * @property {boolean} [rematch_started]
 * @property {{name: string, url: string, table: number, closed: boolean} | null} [cup]
 */

/**
 * @typedef {object} WaitingCommand
 * @property {string} id Sorts in the order of entry, and starts with its time.
 * @property {string} group
 * @property {string} game
 * @property {Command} command
 * @property {Player[]} people All whom it names.
 * @property {State} after The game as it then stood on this phone, which can always be kept.
 * @property {string} [lost] For a start: the id under which the server once had this game.
 *   It is not sent until the keeper has chosen.
 */

/**
 * @typedef {StoredGame & {sheet: Sheet, people: Record<string, Person>, waiting: WaitingCommand[],
 *   presentIds: Record<string, string>}} Game As this phone sees it, with what waits laid on top.
 */

/**
 * @typedef {object} Draft A round being typed.
 * @property {Record<string, Record<string, number>>} counts By counter, and then by player.
 * @property {number} step Which counter is asked for.
 * @property {string | null} marked Whose count is asked for.
 * @property {string | null} starter
 * @property {string | null} out In a tally: who went out.
 * @property {"starter" | "cards_left" | "witness" | "passes" | null} [asking] In Fan Tan, if not what is next.
 * @property {string | null} [witness] In Fan Tan: whose passes give the others'.
 * @property {string} [lastTallied] Whose passes were last changed, to be read aloud.
 * @property {boolean} [uncounted] In Fan Tan: nobody counted their passes.
 * @property {boolean} [ignoresTally] In Fan Tan: the marks are not to be trusted.
 * @property {number} [firstKey] The lowest count on the pad.
 * @property {string} [digits] In free points: what has been typed since the player was marked.
 * @property {Command} [undoneBy] If this tap gave a command: the one that takes it back.
 */

/**
 * @typedef {object} Typing
 * @property {string} group
 * @property {Entry | null} replaces The entry that the typing began from.
 * @property {Draft[]} trail The draft before the first tap, and after each.
 * @property {{players: string[], starter: string | null}} [table] What the numbers were typed for.
 * @property {boolean} [hasLatePasses] Passes from this phone came after the round was saved.
 */

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {string} [subtitle]
 * @property {string} [warning] In place of the subtitle.
 * @property {string} [back]
 * @property {string} [kind] A class for the page.
 * @property {Child[]} [actions]
 * @property {Child[]} content
 * @property {Child} [places] The bottom bar.
 */

/** @typedef {{heading: string, content: import("../web/markup.js").Children[], leave?: string | null, kind?: string}} DialogView */

/**
 * @typedef {object} Device What the app needs of a browser. Under Node, the tests bring their own.
 * @property {Edition} edition
 * @property {() => Storage} storage It throws where storage is blocked.
 * @property {(method: string, path: string, body?: unknown) => Promise<Answer | null>} request
 * @property {(path: string) => Promise<string | null>} fetchText
 * @property {typeof import("../live/watch.js").watch} watch
 * @property {(ms: number, job: () => void) => () => void} after Gives a way to cancel.
 * @property {(job: () => void) => void} afterPaint
 * @property {History} history
 * @property {(name: string) => Promise<unknown>} load
 * @property {(page: ReturnType<typeof import("./view.js").view>) => void} draw
 * @property {(isWanted: boolean) => void} stayAwake
 * @property {Record<string, (errand: Errand) => unknown>} errands
 */

/**
 * @typedef {object} History
 * @property {() => {path: string, isOnTop: boolean}} current
 * @property {(path: string, isOnTop: boolean) => void} push
 * @property {(path: string, isOnTop: boolean) => void} replace
 * @property {() => void} back
 */

/** @typedef {ReturnType<typeof import("./store.js").createStore>} Store */

export {};
