/* global counted, data, html, note, table */
/* exported showImprovements, showLearning */

/** @type {Record<string, string>} */
const methods = {
  "improve": "Improve walks no search tree. It takes a first solution, and then changes it again and " +
    "again: it moves or swaps choices, or frees some of them and searches those anew. That finds good " +
    "solutions, but does not prove them.",
  "learning": "Learning walks no fixed search tree. Each solution sets the value that the next must beat, " +
    "until none can.",
  "auto": "Auto shares its time between several ways to search, and gives more to those that do well.",
};

/**
 * @param {Element} holder
 * @param {Run} run   with at least one improvement
 */
function showImprovements(holder, {strategy, walksTree, improvements: {first, last, byFinder}}) {
  /** @type {(finder: string) => string} */
  const nameOf = (finder) => finder || strategy;
  const finders = Object.entries(byFinder).sort((a, b) => b[1] - a[1]);
  const total = finders.reduce((sum, [, count]) => sum + count, 0);
  const [time, value, finder] = last[last.length - 1];
  const story = total === 1
    ? `The first solution, ${value}, was found by ${nameOf(finder)} after ${time}, and nothing beat it.`
    : `It went from ${first} to ${value} in ${time}, through ${counted(total, "solution")}: ` +
      finders.map(([name, count]) =>
        `${count === total ? "all" : count.toLocaleString("en")} by ${nameOf(name)}`).join(", ") + ".";
  const rows = table(["solution", "time", "value", "found by"], last.map(([when, what, by], at) =>
    [(total - last.length + at + 1).toLocaleString("en"), when, what, nameOf(by)]).reverse());
  rows.classList.add("long");
  const method = strategy === "learning" && walksTree ? "" : methods[strategy];
  holder.replaceChildren(html("p", {}, story), ...method ? [note(method)] : [], rows,
    ...last.length < total ? [note(`These are the last ${last.length}.`)] : []);
}

/**
 * @param {Element} holder
 * @param {Run} run
 */
function showLearning(holder, {work}) {
  if (!data.hasOwnBranching) {
    holder.replaceChildren(html("p", {}, "This model is not made of constraints, so there was nothing to " +
      "learn from. The search ran as restarts: short dives, each in another order."));
    return;
  }
  const meanings = [
    ["propagation", "times that a constraint was used to rule out values"],
    ["conflict", "dead ends, each of which was traced back to its cause"],
    ["clause", "rules learned from those causes, which keep the search out of the same dead ends"],
    ["restart", "times that it began again from the top, with what it had learned"],
  ];
  holder.replaceChildren(html("dl", {class: "figures"}, ...meanings.flatMap(([name, meaning]) =>
    [html("dt", {}, counted(work[name + "s"], name)), html("dd", {}, meaning)])));
}
