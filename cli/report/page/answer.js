/* global counted, data, html, isChart, keepDrawn, note, showPicture */
/* exported showAnswer, showConflict */

/**
 * @param {Element} holder
 * @param {Solution} solution
 */
function showSolution(holder, {text, picture, isPictureLeftOut}) {
  const words = html("pre", {tabindex: 0}, data.ownOutput || text);
  const drawing = html("div", {class: "drawing"});
  const parts = !picture ? [words] : data.ownOutput ? (isChart(picture) ? [drawing, words] : [words, drawing])
    : [drawing, html("details", {}, html("summary", {}, "As text"), words)];
  holder.replaceChildren(...parts, ...isPictureLeftOut ? [note("Its picture is too large for this page.")] : []);
  if (picture) keepDrawn(drawing, () => showPicture(drawing, picture, "The answer, which is also given as text"));
}

/**
 * With a button for each solution, if several were kept.
 * @param {Element} section
 */
function showAnswer(section) {
  const {solutions, kept} = data;
  const holder = html("div", {});
  const buttons = solutions.map(({objective}, index) => html("button", {}, `#${index + 1}: ${objective}`));
  /** @param {number} chosen */
  function choose(chosen) {
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", String(index === chosen)));
    showSolution(holder, solutions[chosen]);
  }
  buttons.forEach((button, index) => button.addEventListener("click", () => choose(index)));
  section.append(...kept > 1 ? [html("div", {class: "controls", id: "kept"}, ...buttons)] : [], holder);
  if (kept > solutions.length) {
    section.append(note(`Not shown: ${counted(kept - solutions.length, "more solution")}. The run's output has them.`));
  }
  choose(0);
}

/**
 * @param {Element} holder
 * @param {Conflict} conflict
 */
function showConflict(holder, {size, rules, isMinimal, reason}) {
  if (size === 0) {
    holder.append(html("p", {}, `No rule is to blame: ${reason}.`));
    return;
  }
  holder.append(html("p", {}, size === 1 ? "This rule cannot hold:" : `These ${counted(size, "rule")} cannot all hold:`),
    html("ul", {}, ...rules.map((rule) => html("li", {}, rule))),
    ...size > rules.length ? [note(`Not shown: ${counted(size - rules.length, "more rule")}.`)] : [],
    ...isMinimal ? [] : [html("p", {class: "caveat"}, "Perhaps fewer would do: bt did not prove that each is needed.")],
    html("details", {}, html("summary", {}, "As the run gives it"), html("p", {}, reason)));
}
