// Sorts tables, says when one has more than shows, and unfolds what a link points at.

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function sortBy(table, heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of table.querySelectorAll("thead th")) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const rows = [...table.tBodies[0].rows].sort((first, second) => {
    const [a, b] = [first.cells[heading.cellIndex], second.cells[heading.cellIndex]];
    const order = a.dataset.value === undefined ? compare(a.textContent ?? "", b.textContent ?? "") : Number(a.dataset.value) - Number(b.dataset.value);
    return sign * (order || 0);
  });
  table.tBodies[0].append(...rows);
}

for (const table of /** @type {NodeListOf<HTMLTableElement>} */ (document.querySelectorAll(".sorted table"))) {
  for (const heading of /** @type {NodeListOf<HTMLTableCellElement>} */ (table.querySelectorAll("thead th"))) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: heading.textContent });
    button.addEventListener("click", () => sortBy(table, heading));
    heading.replaceChildren(button);
  }
}

for (const box of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".table, .tree"))) {
  const hint = Object.assign(document.createElement("p"), { className: "more" });
  box.before(hint);
  new ResizeObserver(() => {
    const [wide, tall] = [box.scrollWidth > box.clientWidth + 1, box.scrollHeight > box.clientHeight + 1];
    hint.textContent = [tall ? "Scroll down for more \u2193" : "", wide ? "Scroll sideways for more \u2192" : ""].join(" ").trim();
    box.tabIndex = wide || tall ? 0 : -1;
  }).observe(box);
}

/** @param {string} hash */
function unfold(hash) {
  const target = document.getElementById(hash.slice(1));
  const folded = target?.closest("details");
  if (!folded || folded.open) return;
  folded.open = true;
  target?.scrollIntoView();
}

unfold(location.hash);
document.addEventListener("click", ({ target }) => unfold(target instanceof HTMLAnchorElement ? target.hash : ""));
