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
 * @property {{name: string, side: number, bot: boolean}[]} players
 * @property {number[]} scores
 * @property {{number: number, results: number[], winner: number | null, ending: string}[]} rounds
 *
 * @typedef {object} Step the table as dealt, or after a move
 * @property {Layout} layout
 * @property {string[][]} hands
 * @property {number | null} seat who moved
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
 * @property {number | null} turn
 * @property {string[]} hand
 * @property {number[]} sizes
 * @property {string[]} unseen
 * @property {boolean} owed the tiles of the lot have yet to be named
 * @property {Move[]} moves
 * @property {string} last
 */

export {};
