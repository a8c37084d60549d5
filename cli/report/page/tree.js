/* global html, keepDrawn, note, showPicture */
/* exported showTree */

/** @param {TreeNode} node */
function fateOf({kind, value, best, weight}) {
  const fate = {
    "branched": "",
    "dead-end": "dead end",
    "refused": "refused",
    "cut": `cut by bound: at best ${value}`,
    "solution": (best ? "\u2605 best solution" : "solution") + (value ? `, objective ${value}` : ""),
    "unexplored": "goes on below",
    "more": "more choices, not shown",
  }[kind];
  const worth = kind === "solution" ? `counts for ${weight}` : `each solution counts for ${weight}`;
  return [fate, weight && kind !== "dead-end" ? worth : ""].filter(Boolean).join(", ");
}

/** @param {TreeNode} node */
function wordsOf(node) {
  return node.depth === 0 ? "the root" : node.words;
}

/**
 * The nodes as a list that folds. One is chosen, and its state is drawn beside the list.
 * @param {Element} holder
 * @param {TreeNode[]} nodes   in the order of the search
 * @returns {(index: number) => void}   which chooses a node
 */
function showTree(holder, nodes) {
  /** @type {number[]} */
  const lastAtDepth = [];
  const parents = nodes.map(({depth}, index) => {
    lastAtDepth[depth] = index;
    return depth === 0 ? -1 : lastAtDepth[depth - 1];
  });
  /** @type {(index: number) => number[]} */
  const above = (index) => parents[index] < 0 ? [] : [...above(parents[index]), parents[index]];
  /** @type {(index: number) => boolean} */
  const hasChildren = (index) => parents[index + 1] === index;
  const unfolded = nodes.map(({depth}) => depth < (nodes.length <= 60 ? Infinity : 1));

  const items = nodes.map((node) => html("div", {role: "treeitem", class: node.kind + (node.best ? " best" : ""),
    "aria-level": node.depth + 1, style: `--depth: ${Math.min(node.depth, 16)}`},
  html("span", {class: "fold"}), html("span", {class: "choice"}, wordsOf(node)),
  html("span", {class: "fate"}, fateOf(node))));
  const list = html("div", {role: "tree", "aria-label": "The search tree"}, ...items);
  const back = html("button", {id: "back"}, "\u2190 Back");
  const forward = html("button", {id: "forward"}, "Forward \u2192");
  const toSolution = html("button", {id: "to-solution"}, "Next solution");
  const best = nodes.findIndex((node) => node.best);
  const toBest = html("button", {id: "to-best"}, "\u2605 Best");
  const status = html("span", {id: "step", class: "note", "aria-live": "polite"});
  const state = html("div", {id: "state"});
  const way = note("");
  holder.append(html("div", {class: "controls"}, back, forward, toSolution, ...best < 0 ? [] : [toBest], status),
    html("div", {class: "beside"}, list, ...nodes.some((node) => node.picture) ? [html("div", {}, state, way)] : []));

  let chosen = 0;
  const nextSolution = () => nodes.findIndex(({kind}, index) => index > chosen && kind === "solution");

  /** @param {number} index */
  function choose(index) {
    if (!(index >= 0 && index < nodes.length)) return;
    chosen = index;
    for (const ancestor of above(chosen)) unfolded[ancestor] = true;
    items.forEach((item, at) => {
      item.hidden = at > 0 && (items[parents[at]].hidden || !unfolded[parents[at]]);
      item.tabIndex = at === chosen ? 0 : -1;
      item.setAttribute("aria-selected", String(at === chosen));
      if (hasChildren(at)) item.setAttribute("aria-expanded", String(unfolded[at]));
    });
    const top = items[chosen].offsetTop;
    list.scrollTop = Math.min(top - 40, Math.max(list.scrollTop, top + 60 - list.clientHeight));
    const [start, , end] = Array.from(items[chosen].getElementsByTagName("span"));
    list.scrollLeft = Math.min(start.offsetLeft, end.offsetLeft + end.offsetWidth + 8 - list.clientWidth);
    back.setAttribute("aria-disabled", String(chosen === 0));
    forward.setAttribute("aria-disabled", String(chosen === nodes.length - 1));
    toSolution.setAttribute("aria-disabled", String(nextSolution() < 0));

    const node = nodes[chosen];
    status.textContent = `Step ${chosen} of ${nodes.length - 1}: ` +
      [wordsOf(node), fateOf(node)].filter(Boolean).join(", ");
    const drawn = node.kind === "refused" || node.kind === "more" ? parents[chosen] : chosen;
    const words = [...above(drawn), drawn].slice(1).map((at) => nodes[at].words);
    way.textContent = (words.length > 8 ? ["\u2026", ...words.slice(-8)] : words).join(" \u203a ");
    const picture = nodes[drawn].picture;
    if (!state.isConnected) return;
    if (picture) showPicture(state, picture, "The state at this step", nodes[drawn] === node ? null : node.picture);
    else state.replaceChildren(note("This state has no picture."));
  }

  /** @param {number} index @param {boolean} open */
  function fold(index, open) {
    unfolded[index] = open;
    choose(index);
  }

  back.onclick = () => choose(chosen - 1);
  forward.onclick = () => choose(chosen + 1);
  toSolution.onclick = () => choose(nextSolution());
  toBest.onclick = () => choose(best);
  items.forEach((item, index) => {
    item.onclick = (event) =>
      event.target === item.firstChild ? fold(index, !unfolded[index]) : choose(index);
  });
  list.onkeydown = (event) => {
    const shown = items.flatMap((item, index) => item.hidden ? [] : [index]);
    /** @type {Record<string, () => void>} */
    const actions = {
      "ArrowDown": () => choose(shown[shown.indexOf(chosen) + 1]),
      "ArrowUp": () => choose(shown[shown.indexOf(chosen) - 1]),
      "Enter": () => fold(chosen, !unfolded[chosen]),
      " ": () => fold(chosen, !unfolded[chosen]),
      "Home": () => choose(0),
      "End": () => choose(shown[shown.length - 1]),
    };
    if (!(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
    items[chosen].focus({preventScroll: true});
  };
  // The buttons' arrows work while the tree is in sight, unless the focus has a use for them.
  document.addEventListener("keydown", (event) => {
    const step = ["ArrowLeft", "", "ArrowRight"].indexOf(event.key) - 1;
    const focus = document.activeElement || document.body;
    const {top, bottom} = holder.getBoundingClientRect();
    const isInSight = top < innerHeight && bottom > 0;
    const isOurs = holder.contains(focus) || (isInSight && !focus.matches("select, pre, .scroll"));
    if (Math.abs(step) !== 1 || !isOurs || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    choose(chosen + step);
    if (list.contains(focus)) items[chosen].focus({preventScroll: true});
  });
  keepDrawn(holder, () => choose(chosen));
  return choose;
}
