/* global data, html, hue, note, svg, table, withTooltip */
/* exported showHistory, showProfile */

const chartHeight = 250;
const plot = {left: 56, right: 24, top: 16, bottom: 36};

/**
 * Round numbers from at most `low` to at least `high`.
 * @param {number} low
 * @param {number} high
 * @param {number} leastStep
 */
function ticksOver(low, high, leastStep) {
  const rough = Math.max((high - low) / 5, leastStep, Math.abs(high) * 1e-12);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) || 10);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first);
  return Array.from({length: count + 1}, (_, index) => (first + index) * step);
}

/**
 * "1.5M", but never at the cost of a digit.
 * @param {number} number
 */
function compact(number) {
  const notation = Math.abs(number) >= 1e4 && Number(number.toPrecision(3)) === number ? "compact" : "standard";
  return number.toLocaleString("en", {notation, maximumSignificantDigits: 15});
}

/**
 * An empty chart as wide as its holder, with its upright axis.
 * @param {Element} holder
 * @param {number[]} ticks
 * @param {string} label
 */
function emptyChart(holder, ticks, label) {
  const width = holder.clientWidth;
  const left = Math.max(plot.left, ...ticks.map((tick) => 8 * compact(tick).length + 12));
  const chart = svg("svg", {class: "chart", viewBox: `0 0 ${width} ${chartHeight}`, role: "img",
    "aria-label": label});
  /** @type {(share: number) => number} */
  const x = (share) => left + share * (width - left - plot.right);
  /** @type {(value: number) => number} */
  const y = (value) => chartHeight - plot.bottom - (value - ticks[0]) /
    (ticks[ticks.length - 1] - ticks[0]) * (chartHeight - plot.bottom - plot.top);
  for (const tick of ticks) {
    chart.append(svg("line", {class: "grid", x1: x(0), x2: x(1), y1: y(tick), y2: y(tick)}),
      svg("text", {x: left - 8, y: y(tick) + 4, "text-anchor": "end"}, compact(tick)));
  }
  /** @type {(share: number, text: string) => void} */
  const labelBelow = (share, text) =>
    chart.append(svg("text", {x: x(share), y: chartHeight - 6, "text-anchor": "middle"}, text));
  return {chart, x, y, labelBelow, room: Math.floor(width / 64)};
}

/** @param {[string, string][]} entries   names and colours */
function legend(entries) {
  return html("div", {class: "legend"}, ...entries.map(([name, colour]) =>
    html("span", {}, html("span", {class: "swatch", style: `background: ${colour}`}), name)));
}

/**
 * A sign for a strategy that does not depend on its colour alone.
 * @param {number} index
 * @param {number} across
 * @param {number} down
 */
function marker(index, across, down) {
  const outlines = ["-4,-2 -2,-4 2,-4 4,-2 4,2 2,4 -2,4 -4,2", "-4,-4 4,-4 4,4 -4,4", "0,-5 5,4 -5,4",
    "0,-5.5 5.5,0 0,5.5 -5.5,0", "0,5 5,-4 -5,-4"];
  const colour = hue(index, "line");
  const isHollow = Math.floor(index / outlines.length) % 2 === 1;
  return svg("polygon", {points: outlines[index % outlines.length], transform: `translate(${across} ${down})`,
    style: `fill: ${isHollow ? "var(--paper)" : colour}; stroke: ${colour}; stroke-width: 1.5`});
}

/**
 * Buttons, each of which fades the lines of the other runs.
 * @param {Run[]} runs
 * @param {Element[]} groups   the lines of each
 */
function legendOfLines(runs, groups) {
  let chosen = -1;
  const buttons = runs.map((run, index) => html("button", {"aria-pressed": "false"},
    svg("svg", {viewBox: "-7 -7 14 14", "aria-hidden": "true"}, marker(index, 0, 0)), run.label));
  buttons.forEach((button, index) => {
    button.onclick = () => {
      chosen = chosen === index ? -1 : index;
      buttons.forEach((each, at) => each.setAttribute("aria-pressed", String(at === chosen)));
      groups.forEach((group, at) => group.classList.toggle("faded", chosen >= 0 && at !== chosen));
    };
  });
  return html("div", {class: "legend"}, ...buttons);
}

/**
 * @param {Element} holder
 * @param {Run[]} runs   at least one with a point
 */
function showHistory(holder, runs) {
  const points = runs.flatMap((run) => [...run.values, ...run.bounds]);
  const values = points.map((point) => point[1]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = low === high ? 1 : 0;
  const {chart, x, y, labelBelow, room} = emptyChart(holder,
    ticksOver(low - margin, high + margin, values.every(Number.isInteger) ? 1 : 0),
    "Best value and bound over time");

  /** @type {(seconds: number) => number} */
  const logOf = (seconds) => Math.log10(Math.max(seconds, 1e-6));
  const logs = points.map((point) => logOf(point[0]));
  const first = Math.floor(Math.min(...logs));
  const decades = Math.max(1, Math.ceil(Math.max(...logs)) - first);
  for (let decade = 0; decade <= decades; decade += Math.ceil(decades / room)) {
    const power = first + decade;
    const [shift, unit] = power < -3 ? [6, "\u00b5s"] : power < 0 ? [3, "ms"] : [0, "s"];
    labelBelow(decade / decades, `${compact(10 ** (power + shift))} ${unit}`);
  }

  // Each strategy's lines are thinner than the last one's, so that equal values do not hide each other.
  const widening = Math.min(1.5, 4.5 / runs.length);
  const groups = runs.map((run, index) => {
    const colour = hue(index, "line");
    const thickness = 1.5 + widening * (runs.length - 1 - index);
    const group = chart.appendChild(svg("g", {class: "run"}));
    for (const line of [run.bounds, run.values].filter((some) => some.length > 0)) {
      const places = line.map(([time, value]) => [x((logOf(time) - first) / decades), y(value)]);
      const d = places.map(([across, down], at) =>
        at === 0 ? `M${across} ${down}` : `H${across}V${down}`).join("");
      const isBound = line === run.bounds;
      /** @type {(at: number) => string} */
      const valueAt = (at) => line[at][1].toLocaleString("en", {maximumFractionDigits: 18});
      group.append(withTooltip(svg("path", {d, fill: "none", style: `stroke: ${colour}`,
        "stroke-width": thickness, "stroke-dasharray": isBound ? "5 4" : "none"}),
      `${run.label}: ${isBound ? "bound" : "best value"} ends at ${valueAt(line.length - 1)}`));
      if (isBound) continue;
      for (const at of [0, line.length - 1]) {
        group.append(withTooltip(marker(index, places[at][0], places[at][1]), `${run.label}: ${valueAt(at)}`));
      }
    }
    return group;
  });
  holder.replaceChildren(chart, ...runs.length > 1 ? [legendOfLines(runs, groups)] : [],
    note("Solid: the best value found. Dashed: the bound. Where they meet, the value is proved." +
      (runs.length > 1 ? " Choose a name to see only its lines." : "") +
      (runs.some((run) => run.thinned) ? " Long lines show a sample of their points." : "")));
}

/**
 * @param {Profile} profile
 * @param {number} ofRun   its nodes
 */
function coverageOf({nodes, counted, sampled}, ofRun) {
  const [all, exact, some] = [nodes, counted, sampled].map((count) => count.toLocaleString("en"));
  if (sampled > 0) {
    return `Of ${all} nodes, ${exact} were counted. The rest are estimated from ${some} that ` +
      "were sampled all through the run, so a depth with few nodes may be far out.";
  }
  if (counted < nodes) return `Of ${all} nodes, ${exact} were counted.`;
  if (nodes === ofRun) return `Every node was counted: ${all} in all.`;
  return `Every node was counted in a second search, on one thread: ${all} in all. The run itself took ` +
    `${ofRun.toLocaleString("en")}, since threads, kernels and local search visit other nodes.`;
}

/**
 * @param {Element} holder
 * @param {Profile} profile
 * @param {number} nodesOfRun
 */
function showProfile(holder, profile, nodesOfRun) {
  /** @type {[string, string][]} */
  const fates = [["branched", hue(0, "line")], ["dead end", hue(7, "line")],
    ["cut by bound", hue(1, "line")], ["in the memo", hue(4, "line")],
    [data.hasCutoff ? "complete: it may miss the cutoff" : "solution", hue(2, "line")],
    ["other: dropped, complete or left open", "var(--faint)"]];
  const rows = profile.rows.map(([reached, ...met]) =>
    [...met, Math.max(0, met.reduce((rest, count) => rest - count, reached))]);
  const tallest = Math.max(1, ...rows.map((row) => row.reduce((sum, count) => sum + count)));
  const {chart, x, y, labelBelow, room} =
    emptyChart(holder, ticksOver(0, tallest, 1), "Nodes at each depth");
  rows.forEach((row, index) => {
    const depth = String(index * profile.step);
    if (index % Math.ceil(rows.length / room / 1.6) === 0) labelBelow((index + 0.5) / rows.length, depth);
    let below = 0;
    row.forEach((count, fate) => {
      if (count === 0) return;
      chart.append(withTooltip(svg("rect", {x: x((index + 0.1) / rows.length), width: x(0.8 / rows.length) - x(0),
        y: y(below + count), height: y(below) - y(below + count), style: `fill: ${fates[fate][1]}`}),
      `depth ${depth}: ${compact(count)} ${fates[fate][0]}`));
      below += count;
    });
  });
  const figures = table(["depth", ...fates.map(([name]) => name.split(":")[0])],
    rows.map((row, index) => [index * profile.step, ...row].map((n) => n.toLocaleString("en"))));
  holder.replaceChildren(chart, legend(fates.filter((_, fate) => rows.some((row) => row[fate] > 0))),
    note(coverageOf(profile, nodesOfRun) + (profile.step > 1 ? ` A bar holds ${profile.step} depths.` : "")),
    html("details", {}, html("summary", {}, "As a table"), figures));
}
