/* global data, hue, svg */
/* exported showPicture */

/** @param {Shape} shape */
function drawShape([kind, tone, x, y, dx, dy, extent, text]) {
  const tones = ["ink", "faint", "paper", "shade", "accent"];
  const colour = tone < tones.length ? `var(--${tones[tone]})` : hue(tone - tones.length, "fill");
  const style = `fill: ${colour}`;
  if (kind === 0) {
    return svg("rect", {x: Math.min(x, x + dx), y: Math.min(y, y + dy), width: Math.abs(dx),
      height: Math.abs(dy), style, "shape-rendering": "crispEdges"});
  }
  if (kind === 1) return svg("circle", {cx: x, cy: y, r: Math.abs(extent), style});
  if (kind === 2) {
    return svg("line", {x1: x, y1: y, x2: x + dx, y2: y + dy, style: `stroke: ${colour}`,
      "stroke-width": Math.abs(extent), "stroke-linecap": "round"});
  }
  return svg("text", {x, y, style, "font-size": Math.abs(extent), "dominant-baseline": "central",
    "text-anchor": ["end", "middle", "start"][Math.sign(dx) + 1]}, text);
}

/**
 * @param {Element} holder   in the document, since the picture is measured there
 * @param {Picture} runs
 * @param {string} label
 */
function showPicture(holder, runs, label) {
  const picture = svg("svg", {class: "picture", role: "img", "aria-label": label});
  for (let at = 0; at < runs.length; at += 2) {
    for (const shape of data.shapes.slice(runs[at], runs[at] + runs[at + 1])) {
      picture.append(drawShape(shape));
    }
  }
  holder.replaceChildren(picture);
  // Twice, for text is measured exactly only at the scale at which it is drawn.
  for (let pass = 0; pass < 2; ++pass) {
    const {x, y, width, height} = picture.getBBox();
    const margin = Math.max(width, height) / 100;
    picture.setAttribute("viewBox",
      `${x - margin} ${y - margin} ${width + 2 * margin} ${height + 2 * margin}`);
  }
}
