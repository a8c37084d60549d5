/* exported data */
"use strict";

/**
 * What bt-run writes into the page. All of its text may be a user's, so none is read as markup.
 *
 * @typedef {[number, number, number, number, number, number, number, string]} Shape
 *   kind, tone, x, y, dx, dy, extent and text, as in bt/abi.h
 * @typedef {number[]} Picture   runs of shapes: the first, then how many
 * @typedef {[number, number]} Point   seconds and a value
 *
 * @typedef {object} Profile
 * @property {number} nodes
 * @property {number} counted
 * @property {number} sampled
 * @property {number} step   the depths in a row
 * @property {number[][]} rows   reached, branched, dead ends, cut, remembered, solutions
 *
 * @typedef {object} Improvements   an empty finder is the strategy itself
 * @property {string} first   the value of the first of all
 * @property {[string, string, string][]} last   time, value and finder
 * @property {Record<string, number>} byFinder
 *
 * @typedef {object} Run
 * @property {string} label
 * @property {string} strategy
 * @property {string[]} totals
 * @property {string[]} cells   this and the rest are of the first instance
 * @property {boolean} finished   with a proof, or under the goal first a solution
 * @property {boolean} walksTree
 * @property {boolean} hasProfile
 * @property {Record<string, number>} work   nodes, propagations, conflicts, clauses and restarts
 * @property {Improvements} improvements
 * @property {Point[]} values
 * @property {Point[]} bounds
 * @property {boolean} thinned
 * @property {Profile} profile
 *
 * @typedef {object} TreeNode
 * @property {"branched"|"dead-end"|"refused"|"cut"|"solution"|"unexplored"|"more"} kind
 * @property {number} depth
 * @property {string} words
 * @property {string} [value]
 * @property {boolean} [best]
 * @property {number} [weight]   how many solutions a solution, or each below a start, counts for
 * @property {?Picture} [picture]   of a refused choice: its parent's, with the choice drawn in
 *
 * @typedef {{whole: boolean, starts: number, nodes: TreeNode[]}} Tree
 *
 * @typedef {{objective: string, text: string, picture: ?Picture, isPictureLeftOut: boolean}} Solution
 * @typedef {{size: number, rules: string[], isMinimal: boolean, reason: string}} Conflict   with its first rules
 *
 * @typedef {object} Data
 * @property {string} problem
 * @property {string} summary
 * @property {string} goal
 * @property {string} input
 * @property {string} sweep
 * @property {string} verdict
 * @property {?Conflict} conflict
 * @property {boolean} hasCutoff
 * @property {number} kept   how many solutions, under keep
 * @property {string} ownOutput   what a front end prints for the answer, or empty
 * @property {Solution[]} solutions   the answer, and the next of those that were kept
 * @property {?Tree} tree
 * @property {Shape[]} shapes
 * @property {boolean} cutShort   some of the three above, or a profile, may be incomplete
 * @property {boolean} hasOwnBranching
 * @property {string} config   empty if the command is a front end's
 * @property {string} command
 * @property {string[]} caveats
 * @property {boolean} compared
 * @property {string} winner
 * @property {string[][]} standings   with headings, or empty
 * @property {string[]} faults
 * @property {string[]} failures
 * @property {string[]} headings
 * @property {Run[]} runs   the first of them
 * @property {number} runCount
 * @property {number} results
 * @property {string[][]} rows   with headings
 * @property {boolean} hasEveryRow   or else the slowest
 * @property {string[][]} facts
 */

/** @type {Data} */
const data = JSON.parse(document.getElementsByTagName("script")[0].text);
