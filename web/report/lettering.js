// A drawing is scaled to the room that it has. This keeps its text near the size that it was set in.

/** Larger text would not fit a drawing's margins. */
const MOST_GROWTH = 1.25;

for (const drawing of /** @type {NodeListOf<SVGSVGElement>} */ (document.querySelectorAll("svg.plot, svg.plans"))) {
  const { width } = drawing.viewBox.baseVal;
  new ResizeObserver(() => {
    const growth = Math.min(width / drawing.getBoundingClientRect().width, MOST_GROWTH);
    drawing.style.setProperty("--growth", growth.toFixed(2));
  }).observe(drawing.parentElement ?? drawing);
}
