/* global counted, data, html, isChart, keepDrawn, note, showAnswer, showConflict, showHistory,
   showImprovements, showLearning, showProfile, showRepeat, showSymmetry, showTree, table */

const main = document.getElementsByTagName("main")[0];
// Those that have a result for the instance which the page shows in full.
const featured = data.runs.filter((run) => run.cells.length > 0);
const isOneOfMany = data.results > Math.max(featured.length, 1) ||
  (data.failures.length > 0 && data.results > 0 && data.hasEveryRow);

/**
 * @param {string} id
 * @param {string} title
 * @param {"half"|"whole"} width
 */
function addSection(id, title, width) {
  return main.appendChild(html("section", {id, class: width}, html("h2", {}, title)));
}

/** @param {string} text */
function capitalized(text) {
  return text.replace(/^./, (letter) => letter.toUpperCase());
}

function addHeader() {
  const verdict = capitalized(data.verdict.replace(/^feasible$/, "feasible: a solution is found"));
  document.title = `${data.input || data.problem}: ${data.verdict}`;
  main.append(html("header", {},
    note([data.problem, data.input, data.sweep, `goal ${data.goal}`].filter(Boolean).join(" \u00b7 ")),
    html("h1", {}, verdict || "No result for the first instance in this run"),
    ...data.winner ? [html("p", {class: "winner"}, capitalized(data.winner) + ".")] : [],
    note(data.summary + (isOneOfMany ? ". The heading and the pictures are of the first instance; " +
      `"All results" covers all ${counted(data.results, "result")}.` : "")),
    ...data.cutShort ? [note("Parts of this page may be missing: making them took too much time or " +
      "memory, or the plugin failed. The result is not affected.")] : [],
    ...data.failures.map((failure) => html("p", {class: "fault"}, `Failed: ${failure}`)),
    ...data.faults.map((fault) => html("p", {class: "fault"}, `Fault: ${fault}. Run bt-run check.`))));
}

function addConflict() {
  if (data.conflict) showConflict(addSection("conflict", "Why there is no solution", "whole"), data.conflict);
}

function addAnswer() {
  if (data.solutions.length === 0) return;
  const title = data.goal === "all" ? "The first solution"
    : data.kept > 1 ? `The ${data.kept.toLocaleString("en")} solutions that were kept` : "The answer";
  const {picture} = data.solutions[0];
  showAnswer(addSection("answer", title, picture && isChart(picture) ? "whole" : "half"));
}

function addHistory() {
  if (!featured.some((run) => run.values.length > 0 || run.bounds.length > 1)) return;
  const holder = addSection("history", "Best value and bound over time", "half").appendChild(html("div", {}));
  keepDrawn(holder, () => showHistory(holder, featured));
}

// The times come next to the names, so that a phone shows them together.
function addTable() {
  if (featured.length === 0) return;
  const toFinish = data.goal === "first" ? "time to finish" : "time to proof";
  /** @type {(cells: string[], finish: string) => string[]} */
  const ordered = ([, strategy, status, value, bound, toBest, total, ...rest], finish) =>
    [strategy, finish, toBest, value, bound, status, total, ...rest];
  const section = addSection("runs", data.compared ? "The strategies" : "The run", "whole");
  const rows = featured.map((run) => ordered(run.cells, run.finished ? run.cells[6] : "-"));
  /** @type {(cells: string[]) => string[]} */
  const used = (cells) => cells.filter((_, column) => rows.some((row) => row[column] !== "-"));
  section.append(table(used(ordered(data.headings, toFinish)), rows.map(used)));
  if (!data.compared) return;
  section.append(note("Each strategy is timed once, after a warm-up. Times within 10% or 0.2 ms of " +
    "each other are too close to rank."));
}

/**
 * A section about one run, with a choice of them in a comparison.
 * @param {Element} section
 * @param {Run[]} runs
 * @param {(holder: Element, run: Run) => void} show
 */
function showOneOf(section, runs, show) {
  const select = html("select", {"aria-label": "Strategy"}, ...runs.map((run) => html("option", {}, run.label)));
  if (data.compared) section.append(html("div", {class: "controls"}, select));
  const holder = section.appendChild(html("div", {}));
  const draw = () => show(holder, runs[select.selectedIndex]);
  select.onchange = draw;
  keepDrawn(holder, draw);
}

function addProfile() {
  const runs = featured.filter((run) => run.hasProfile && run.profile.rows.length > 0);
  if (runs.length === 0) return;
  showOneOf(addSection("profile", "Nodes at each depth, and what ended them", "half"), runs,
    (holder, run) => showProfile(holder, run.profile, run.work.nodes));
}

function addImprovements() {
  const runs = featured.filter((run) => run.improvements.last.length > 0 &&
    (!run.walksTree || Object.keys(run.improvements.byFinder).some(Boolean)));
  if (runs.length === 0) return;
  showOneOf(addSection("improvements", "How the solution got better", "half"), runs, showImprovements);
}

function addLearning() {
  const runs = featured.filter((run) => run.strategy === "learning" || run.work.clauses > 0);
  if (runs.length > 0) showOneOf(addSection("learning", "What the search learned", "half"), runs, showLearning);
}

function addTree() {
  if (!data.tree) return;
  const section = addSection("tree", "The search tree", "whole");
  const symmetry = section.appendChild(html("div", {id: "symmetry"}));
  showSymmetry(symmetry, data.tree, showTree(section.appendChild(html("div", {})), data.tree.nodes));
  const lacksAnswer = data.solutions.length > 0 && data.tree.starts === 0 &&
    !data.tree.nodes.some(({kind}) => kind === "solution");
  section.append(note((data.tree.whole
    ? "The whole of a plain depth-first search, with no memo."
    : lacksAnswer ? "The top of the plain depth-first tree. There was no time to follow it to the answer."
      : "A sample of the plain depth-first tree: its top, and the way to the answer if there is one.") +
    " The keys \u2190 and \u2192 do what the buttons do. In the list, \u2191 and \u2193 move, and Enter folds."));
}

function addBatch() {
  if (!isOneOfMany) return;
  const section = addSection("batch", "All results", "whole");
  if (data.standings.length > 0) {
    section.append(table(data.standings[0], data.standings.slice(1)),
      note("Finished: proved, or under the goal first solved. Best result: no other found more. A tie " +
        "is a win for each. The time is to finish, or else to the strategy's best solution."));
  } else if (data.runs.length < data.results) {
    section.append(table([data.sweep ? "run" : "strategy", "status", "time searching", "nodes"],
      data.runs.map((run) => run.totals)));
    if (data.runCount > data.runs.length) {
      section.append(note(`Not shown: ${counted(data.runCount - data.runs.length, "more run")}.`));
    }
  }
  const [headings, ...rows] = data.rows;
  if (!data.hasEveryRow) section.append(note(`A sample: the ${rows.length} slowest searches.`));
  section.append(table(headings, rows));
}

function addRepeat() {
  showRepeat(addSection("repeat", "To repeat this", "whole"));
}

// The answer shares its row with one chart.
const order = data.goal === "best"
  ? [addHistory, addTable, addProfile, addImprovements, addLearning]
  : [addProfile, addLearning, addTable];
const sections = data.hasEveryRow ? [addBatch, addAnswer, ...order, addTree] : [addAnswer, ...order, addTree, addBatch];
for (const add of [addHeader, addConflict, ...sections, addRepeat]) add();
