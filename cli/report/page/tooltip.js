/* global html */
/* exported withTooltip */

// An SVG title would show nothing on a phone.
const tooltip = document.body.appendChild(html("div", {id: "tooltip", role: "tooltip", hidden: ""}));

/**
 * @template {Element} E
 * @param {E} element
 * @param {string} text   for whoever points at it or touches it
 */
function withTooltip(element, text) {
  if (text) element.setAttribute("data-tooltip", text);
  return element;
}

/** @param {PointerEvent} event */
function moveTooltip({target, pageX, pageY}) {
  const text = target instanceof Element && target.getAttribute("data-tooltip");
  tooltip.hidden = !text;
  if (!text) return;
  const gap = 12;
  tooltip.textContent = text;
  tooltip.style.left = "0";
  const furthest = document.documentElement.clientWidth - tooltip.offsetWidth - gap;
  tooltip.style.left = `${Math.max(gap, Math.min(pageX - tooltip.offsetWidth / 2, furthest))}px`;
  tooltip.style.top = `${pageY - tooltip.offsetHeight - gap}px`;
}

document.addEventListener("pointermove", moveTooltip);
document.addEventListener("pointerdown", moveTooltip);
