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
 * @typedef {object} Run
 * @property {string} label
 * @property {number} instances
 * @property {string[]} totals
 * @property {string[]} cells   of the first instance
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
 * @property {?Picture} [picture]
 *
 * @typedef {object} Data
 * @property {string} problem
 * @property {string} summary
 * @property {string} goal
 * @property {string} input
 * @property {string} verdict
 * @property {string} text
 * @property {?Picture} picture
 * @property {?{whole: boolean, nodes: TreeNode[]}} tree
 * @property {Shape[]} shapes
 * @property {boolean} cutShort   some of the four above, or a profile, may be incomplete
 * @property {string} config
 * @property {boolean} compared
 * @property {string[]} faults
 * @property {string[]} headings
 * @property {Run[]} runs
 * @property {string[][]} slowest
 * @property {string[][]} facts
 */

/** @type {Data} */
const data = JSON.parse(document.getElementsByTagName("script")[0].text);
