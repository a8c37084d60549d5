/* exported html, svg, hue, note, table, counted, keepDrawn */

/** @typedef {Record<string, string|number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node|string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {(Node|string)[]} children
 */
function html(name, attributes, ...children) {
  return filled(document.createElement(name), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {(Node|string)[]} children
 */
function svg(name, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/**
 * A colour of the series: one to write on, or one to draw a line with.
 * @param {number} index
 * @param {"fill"|"line"} use
 */
function hue(index, use) {
  const angles = [218, 28, 150, 330, 265, 52, 188, 2, 95, 295, 168, 240];
  return `hsl(${angles[index % angles.length]} ${use === "fill" ? 58 : 68}% var(--${use}))`;
}

/** @param {string} text */
function note(text) {
  return html("p", {class: "note"}, text);
}

/**
 * "1 start", "2,000 starts"
 * @param {number} number
 * @param {string} noun
 */
function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * Its first column stays in view while the others scroll.
 * @param {string[]} headings
 * @param {string[][]} rows
 */
function table(headings, rows) {
  /** @type {(name: "th"|"td", cells: string[]) => Element} */
  const row = (name, cells) => html("tr", {}, ...cells.map((cell, column) =>
    html(name, /^(input|run|strategy|status|found by)$/.test(headings[column]) ? {class: "words"} : {},
      cell)));
  return html("div", {class: "scroll", tabindex: 0},
    html("table", {}, html("thead", {}, row("th", headings)),
      html("tbody", {}, ...rows.map((cells) => row("td", cells)))));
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
    if (width === holder.clientWidth || !holder.isConnected) return;
    width = holder.clientWidth;
    requestAnimationFrame(draw);
  }).observe(holder);
}
