/* global counted, html, note */
/* exported showSymmetry */

/** @param {TreeNode[]} solutions */
function weightOf(solutions) {
  return solutions.reduce((sum, {weight = 1}) => sum + weight, 0);
}

/**
 * A row of dots for each solution: itself, and then the images that it stands for.
 * @param {TreeNode} start
 * @param {TreeNode[]} solutions
 * @param {boolean} whole   these are all that it has
 */
function startCard(start, solutions, whole) {
  const [mostRows, mostDots] = [8, 16];
  const rows = solutions.slice(0, mostRows).filter(({weight = 1}) => weight <= mostDots).map(({weight = 1}) =>
    html("span", {class: "images"}, ...Array.from({length: weight}, () => html("i", {}))));
  const total = solutions.length === 0 ? "no solution"
    : `${solutions.length} found, standing for ${weightOf(solutions).toLocaleString("en")}`;
  return html("button", {}, html("b", {}, start.words), whole ? total : `each counts for ${start.weight}`,
    ...whole ? rows : []);
}

/**
 * Says why a count is more than the solutions in its tree, and draws what each start adds to it.
 * @param {Element} holder
 * @param {Tree} tree
 * @param {(index: number) => void} choose   a node
 */
function showSymmetry(holder, {whole, starts, nodes}, choose) {
  if (!nodes.some(({weight = 1}) => weight > 1)) return;
  const solutions = nodes.filter(({kind}) => kind === "solution");
  holder.append(html("p", {},
    "This count uses symmetry. Solutions come in sets that are images of each other, such as a board's " +
    "turns and reflections. The search leaves out most images, and counts each solution that it finds " +
    "for those that it stands for. " +
    (starts > 0 ? `It begins from ${counted(starts, "start")}, in each of which some choices are already made. ` : "") +
    (whole ? `So the tree holds ${counted(solutions.length, "solution")}, and the count is ` +
      `${weightOf(solutions).toLocaleString("en")}.` : "")));
  if (starts === 0) return;
  const firsts = nodes.flatMap(({depth, kind}, index) => depth === 1 && kind !== "more" ? [index] : []);
  const cards = firsts.flatMap((first, at) => {
    const below = nodes.slice(first, firsts[at + 1]).filter(({kind}) => kind === "solution");
    if (whole && below.length === 0) return [];
    const card = startCard(nodes[first], below, whole);
    card.onclick = () => choose(first);
    return [card];
  });
  const rest = starts - cards.length;
  holder.append(note((whole ? "A filled dot is a solution in the tree, and the hollow ones are its images. " : "") +
    (rest === 0 ? "" : `Not drawn: ${counted(rest, "start")}${whole ? " with no solution" : ""}.`)),
  html("div", {class: "starts"}, ...cards));
}
