/* global data, html, note */
/* exported showRepeat */

/** @param {Element} holder */
function showRepeat(holder) {
  const config = html("pre", {tabindex: 0}, data.config);
  const copy = html("button", {id: "copy"}, "Copy the config");
  const outcome = html("span", {id: "copied", class: "note", "aria-live": "polite"});
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(data.config);
      outcome.textContent = "Copied.";
    } catch {
      getSelection()?.selectAllChildren(config);
      outcome.textContent = "The browser did not allow that. The config is selected, for you to copy.";
    }
  };
  holder.append(html("p", {}, "Save this as run.yaml in any folder, and run: ", html("code", {}, data.command)),
    config, html("div", {class: "controls"}, copy, outcome),
    ...data.caveats.map((caveat) => html("p", {class: "caveat"}, caveat)),
    .../^(problem|input|start): \[?"\//m.test(data.config)
      ? [note("The paths are those of the machine that made this page. On another, point them at your copies.")]
      : [],
    html("dl", {}, ...data.facts.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)])));
}
