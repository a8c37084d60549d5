/* global data, html, note */
/* exported showRepeat */

/** @param {Element} holder */
function showConfig(holder) {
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
  holder.append(html("p", {}, "Save this as run.yaml, and run: ", html("code", {}, data.command)),
    config, html("div", {class: "controls"}, copy, outcome));
}

/** @param {Element} holder */
function showRepeat(holder) {
  if (data.config) showConfig(holder);
  else holder.append(html("p", {}, "In a folder with your copies of its files, run: ", html("code", {}, data.command)));
  holder.append(...data.caveats.map((caveat) => html("p", {class: "caveat"}, caveat)),
    .../^(problem: "\.|input: \[?"[^-]|start:)/m.test(data.config)
      ? [note("The files that it names are not in this page. Their paths lead from the folder of run.yaml, so put your copies there.")]
      : [],
    html("dl", {}, ...data.facts.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)])));
}
