/* global data, html, hue, svg */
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

/** @param {Picture} runs */
function shapesOf(runs) {
  return runs.flatMap((first, at) => at % 2 === 0 ? data.shapes.slice(first, first + runs[at + 1]) : []);
}

/**
 * Pixels for each unit. A picture grows past the usual height until its text is easy to read, and
 * past the holder's width only if its text could not be read at all. It stays lower if its text
 * would be huge.
 * @param {Shape[]} shapes
 * @param {{width: number, height: number}} size
 * @param {number} room
 */
function scaleFor(shapes, {width, height}, room) {
  const [usualHeight, greatestHeight, leastWidth] = [330, 4000, 200];
  const [leastText, easyText, greatestText] = [8, 13, 32];
  const sizes = shapes.filter(([kind]) => kind === 3).map((shape) => Math.abs(shape[6]))
    .sort((a, b) => a - b);
  const text = sizes[sizes.length >> 1];
  const [least, easy, greatest] = text
    ? [leastText / text, easyText / text, greatestText / text] : [0, 0, Infinity];
  const wanted = Math.max(usualHeight / height, leastWidth / width, easy);
  return Math.min(Math.max(Math.min(wanted, room / width, greatest), least),
    greatestHeight / height, 3 * room / width);
}

/**
 * Crosses out the place of a refused choice, if it only adds a little to the picture.
 * @param {SVGSVGElement} picture
 * @param {Shape[]} shapes
 * @param {Shape[]} withChoice
 */
function markRefused(picture, shapes, withChoice) {
  const [before, after] = [new Set(shapes), new Set(withChoice)];
  const added = withChoice.filter((shape) => !before.has(shape));
  if (added.length === 0 || added.length > 4 || !shapes.every((shape) => after.has(shape))) return;
  const marks = added.filter(([kind]) => kind !== 3);
  const mark = picture.appendChild(svg("g", {class: "refusal"},
    ...(marks.length > 0 ? marks : added).map(drawShape)));
  const {x, y, width, height} = mark.getBBox();
  const [cx, cy, r] = [x + width / 2, y + height / 2, Math.min(width, height) / 2];
  const arm = r * 0.55;
  mark.replaceChildren(svg("circle", {cx, cy, r, "stroke-width": r / 6}),
    svg("path", {d: `M${cx - arm} ${cy - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`,
      "stroke-width": r / 4}));
}

/**
 * @param {Element} holder   in the document, since the picture is measured there
 * @param {Picture} runs
 * @param {string} label
 * @param {?Picture} [withRefusedChoice]
 */
function showPicture(holder, runs, label, withRefusedChoice) {
  const shapes = shapesOf(runs);
  const picture = svg("svg", {class: "picture", role: "img", "aria-label": label});
  for (const shape of shapes) picture.append(drawShape(shape));
  holder.replaceChildren(html("div", {class: "scroll"}, picture));
  // Twice, for text is measured exactly only at the scale at which it is drawn.
  for (let pass = 0; pass < 2; ++pass) {
    const box = picture.getBBox();
    const margin = Math.max(box.width, box.height) / 100 || 1;
    const [width, height] = [box.width + 2 * margin, box.height + 2 * margin];
    const scale = scaleFor(shapes, {width, height}, holder.clientWidth);
    picture.setAttribute("viewBox", `${box.x - margin} ${box.y - margin} ${width} ${height}`);
    picture.style.width = `${Math.floor(width * scale)}px`;
    picture.style.height = `${Math.ceil(height * scale)}px`;
  }
  if (withRefusedChoice) markRefused(picture, shapes, shapesOf(withRefusedChoice));
}
