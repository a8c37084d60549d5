/* global data, html, note, showHistory, showPicture, showProfile, showTree, table */

const main = document.getElementsByTagName("main")[0];
const instances = Math.max(...data.runs.map((run) => run.instances));

/**
 * @param {string} id
 * @param {string} title
 * @param {"half"|"whole"} width
 */
function addSection(id, title, width) {
  return main.appendChild(html("section", {id, class: width}, html("h2", {}, title)));
}

/**
 * Draws now, and again whenever the holder has another width.
 * @param {Element} holder
 * @param {() => void} draw
 */
function keepDrawn(holder, draw) {
  let width = holder.clientWidth;
  draw();
  new ResizeObserver(() => {
    if (width === holder.clientWidth) return;
    width = holder.clientWidth;
    requestAnimationFrame(draw);
  }).observe(holder);
}

function addHeader() {
  const verdict = data.verdict.replace(/^feasible$/, "feasible: a solution is found")
    .replace(/^./, (letter) => letter.toUpperCase());
  document.title = `${data.problem}: ${data.verdict}`;
  main.append(html("header", {},
    note([data.problem, data.input, `goal ${data.goal}`].filter(Boolean).join(" \u00b7 ")),
    html("h1", {}, verdict || "No result for the first instance in this sitting"),
    note(data.summary + (instances > 1
      ? `. This page shows the first of ${instances.toLocaleString("en")} instances, then totals.` : "")),
    ...data.cutShort ? [note("Parts of this page may be missing: making them took too much time or " +
      "memory, or the plugin failed. The result is not affected.")] : [],
    ...data.faults.map((fault) => html("p", {class: "fault"}, `Fault: ${fault}. Run bt-run check.`))));
}

function addAnswer() {
  if (!data.text) return;
  const section = addSection("answer", data.goal === "all" ? "The first solution" : "The answer", "half");
  const text = html("pre", {tabindex: 0}, data.text);
  if (data.picture) {
    showPicture(section.appendChild(html("div", {})), data.picture, "The answer; its text follows");
  }
  section.append(data.picture ? html("details", {}, html("summary", {}, "As text"), text) : text);
}

function addHistory() {
  if (!data.runs.some((run) => run.values.length + run.bounds.length > 0)) return;
  const holder = addSection("history", "Best value and bound over time", "half").appendChild(html("div", {}));
  keepDrawn(holder, () => showHistory(holder, data.runs));
}

function addTable() {
  const rows = data.runs.filter((run) => run.cells.length > 0).map((run) => run.cells.slice(1));
  addSection("runs", data.compared ? "The strategies" : "The run", "whole")
    .append(table(data.headings.slice(1), rows));
}

function addProfile() {
  if (!data.runs.some((run) => run.profile.rows.length > 0)) return;
  const section = addSection("profile", "Nodes at each depth, and what ended them", "half");
  const select = html("select", {"aria-label": "Strategy"},
    ...data.runs.map((run) => html("option", {}, run.label)));
  if (data.compared) section.append(html("div", {class: "controls"}, select));
  const holder = section.appendChild(html("div", {}));
  const draw = () => showProfile(holder, data.runs[select.selectedIndex].profile);
  select.onchange = draw;
  keepDrawn(holder, draw);
}

function addTree() {
  if (!data.tree) return;
  const section = addSection("tree", "The search tree", "whole");
  showTree(section, data.tree.nodes);
  section.append(note((data.tree.whole
    ? "The whole of a plain depth-first search, with no memo."
    : "A sample of the plain depth-first tree: its top, and the way to the answer if there is one.") +
    " In the list, the arrow keys move and fold."));
}

function addBatch() {
  if (instances <= 1) return;
  addSection("batch", "All instances", "whole").append(
    table(["strategy", "status", "time searching", "nodes"], data.runs.map((run) => run.totals)),
    note(`A sample: the ${data.slowest.length} slowest searches.`), table(data.headings, data.slowest));
}

function addProvenance() {
  addSection("repeat", "To repeat this", "whole").append(
    note(`Save this as run.yaml, and run: bt-run ${data.compared ? "compare " : ""}--config run.yaml`),
    html("pre", {tabindex: 0}, data.config),
    html("dl", {}, ...data.facts.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)])));
}

// The answer shares its row with one chart.
const order = data.goal === "best" ? [addHistory, addTable, addProfile] : [addProfile, addTable];
for (const add of [addHeader, addAnswer, ...order, addTree, addBatch, addProvenance]) add();
