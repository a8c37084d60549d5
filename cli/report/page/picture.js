/* global data, html, hue, svg, withTooltip */
/* exported isChart, showPicture */
// python/btsolve/_pictures.py draws the same shapes for a notebook.

const kinds = {box: 0, disc: 1, line: 2, text: 3, stretch: 4};
const letterWidth = 0.62; // of the height

/** @param {Shape} shape */
function drawShape([kind, tone, x, y, dx, dy, extent, text]) {
  const tones = ["ink", "faint", "paper", "shade", "accent"];
  const colour = tone < tones.length ? `var(--${tones[tone]})` : hue(tone - tones.length, "fill");
  const style = `fill: ${colour}`;
  if (kind === kinds.box) {
    return withTooltip(svg("rect", {x: Math.min(x, x + dx), y: Math.min(y, y + dy), width: Math.abs(dx),
      height: Math.abs(dy), style, "shape-rendering": "crispEdges"}), text);
  }
  if (kind === kinds.disc) return svg("circle", {cx: x, cy: y, r: Math.abs(extent), style});
  if (kind === kinds.line) {
    return svg("line", {x1: x, y1: y, x2: x + dx, y2: y + dy, style: `stroke: ${colour}`,
      "stroke-width": Math.abs(extent), "stroke-linecap": "round"});
  }
  return svg("text", {x, y, style, "font-size": Math.abs(extent), "dominant-baseline": "central",
    "text-anchor": ["end", "middle", "start"][Math.sign(dx) + 1]}, text);
}

/**
 * The shapes that show once each stretch has grown by `extra`. A stretch applies to those after it.
 * @param {Shape[]} shapes
 * @param {number} extra
 */
function stretched(shapes, extra) {
  /** @type {(x: number) => number} */
  let moved = (x) => x;
  return shapes.flatMap(/** @returns {Shape[]} */ ([kind, tone, x, y, dx, dy, extent, text]) => {
    if (kind === kinds.stretch) moved = (at) => dx > 0 ? at + extra * Math.min(Math.max((at - x) / dx, 0), 1) : at;
    if (kind > kinds.text) return [];
    if (kind !== kinds.text) return [[kind, tone, moved(x), y, moved(x + dx) - moved(x), dy, extent, text]];
    const fits = dy <= 0 || letterWidth * extent * [...text].length <= moved(x + dy / 2) - moved(x - dy / 2);
    return fits ? [[kind, tone, moved(x), y, dx, dy, extent, text]] : [];
  });
}

/** @param {Picture} runs */
function shapesOf(runs) {
  return runs.flatMap((first, at) => at % 2 === 0 ? data.shapes.slice(first, first + runs[at + 1]) : []);
}

/**
 * Whether it fills any width.
 * @param {Picture} runs
 */
function isChart(runs) {
  return shapesOf(runs).some(([kind]) => kind === kinds.stretch);
}

/** @param {Shape[]} shapes */
function usualTextHeight(shapes) {
  const sizes = shapes.filter(([kind]) => kind === kinds.text).map((shape) => Math.abs(shape[6]))
    .sort((a, b) => a - b);
  return sizes[sizes.length >> 1];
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
  const text = usualTextHeight(shapes);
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
  const marks = added.filter(([kind]) => kind !== kinds.text);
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
  /** @param {number} extra */
  const draw = (extra) => {
    picture.replaceChildren();
    for (const shape of stretched(shapes, extra)) picture.append(drawShape(shape));
  };
  draw(0);
  holder.replaceChildren(html("div", {class: "scroll"}, picture));
  const room = holder.clientWidth;
  const fillsRoom = isChart(runs);
  const chartText = 12.5;
  // Twice, for text is measured exactly only at the scale at which it is drawn.
  for (let pass = 0; pass < 2; ++pass) {
    const box = picture.getBBox();
    const margin = (fillsRoom ? box.width : Math.max(box.width, box.height)) / 100 || 1;
    const [width, height] = [box.width + 2 * margin, box.height + 2 * margin];
    const scale = fillsRoom ? Math.min(room / width, chartText / usualTextHeight(shapes) || Infinity)
      : scaleFor(shapes, {width, height}, room);
    const extra = fillsRoom ? room / scale - width : 0;
    picture.setAttribute("viewBox", `${box.x - margin} ${box.y - margin} ${width + extra} ${height}`);
    picture.style.width = `${fillsRoom ? room : Math.floor(width * scale)}px`;
    picture.style.height = `${Math.ceil(height * scale)}px`;
    if (pass === 1 && extra > 0) draw(extra);
  }
  if (withRefusedChoice) markRefused(picture, shapes, shapesOf(withRefusedChoice));
}
