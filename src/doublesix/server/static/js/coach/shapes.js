// What the server's coaching routes send.

/** @import { Ghost, Layout } from "../board/board.js" */

/**
 * @typedef {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} Grade
 * @typedef {{move: string, name: string, tile: string | null, ghost: Ghost | null}} Move
 * @typedef {Move & {points: number, loss: number, error: number, grade: Grade, reason: string}} Option
 * @typedef {{options: Option[], measure: string}} Hint
 *
 * @typedef {object} Tracker
 * @property {string[]} unseen
 * @property {number[]} counts how many of them bear each number
 * @property {{name: string, lacks: number[], percentages: number[]}[]} holdings
 *
 * @typedef {object} Match
 * @property {string} id
 * @property {string} title
 * @property {string} measure
 * @property {{name: string, side: number}[]} seats a name lists everyone who had the seat
 * @property {Person[]} people
 * @property {number[]} scores
 * @property {Round[]} rounds
 *
 * @typedef {{seat: number, name: string, bot: string | null, rounds: number[]}} Person
 * @typedef {"clock" | "stand_in"} Proxy
 *
 * @typedef {object} Round
 * @property {number} number
 * @property {string[]} players
 * @property {{seat: number, by: Proxy}[]} proxied the moves that were made for a player
 * @property {number[]} results
 * @property {number | null} winner
 * @property {string} ending
 *
 * @typedef {object} Step the table as dealt, or after a move
 * @property {Layout} layout
 * @property {string[][]} hands
 * @property {number | null} seat who moved
 * @property {Proxy | null} by what moved for them
 * @property {string} text
 * @property {number | null} stock
 * @property {number | null} count
 * @property {number | null} pot
 *
 * @typedef {{number: number, seat: number, played: Option, best: Option}} Decision
 * @typedef {{result: number, deal: number, luck: number, own_mistakes: number, others_mistakes: number}} Split
 * @typedef {{expectations: number[][], splits: Split[], decisions: Decision[]}} Findings
 *
 * @typedef {object} RealTable a round of real tiles, as the first seat sees it
 * @property {Layout} layout
 * @property {string[]} names
 * @property {number | null} partner
 * @property {number | null} turn
 * @property {string[]} hand
 * @property {number[]} sizes
 * @property {string[]} unseen
 * @property {boolean} owed the tiles of the lot have yet to be named
 * @property {Move[]} moves
 * @property {Move[]} when_stuck what this game ever lets a player with no fitting tile do
 * @property {string} last
 * @property {Ending | null} ending
 *
 * @typedef {object} Ending
 * @property {string} verdict
 * @property {boolean} decided false while a blocked round's winner depends on tiles yet to be named
 * @property {number} award
 * @property {boolean} chips
 * @property {string | null} sum
 * @property {number | null} asking the seat whose tiles are wanted next
 * @property {string[]} candidates the tiles that it could hold
 * @property {string[][]} hands what is known of each
 */

export {};
