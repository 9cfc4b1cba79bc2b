// The map, with its controls: a plan or a model, and what the bots did there.
import { button } from "../../play/widgets.js";
import { fitCanvas, penOf } from "../../playback/canvas.js";
import { element } from "../../playback/dom.js";
import { createPart, menuOf } from "../parts.js";
import { STRAIGHT_DOWN, createCamera } from "./camera.js";
import { watchGestures } from "./gestures.js";
import { createGround } from "./ground.js";
import { keysOf, legendOf } from "./legend.js";
import { createModel } from "./model.js";
import { WALL, paintPlan } from "./plan.js";
import { SIGN_COLOURS, SIGN_RADIUS, createSigns } from "./signs.js";

const NO_WEBGL = "The 3D view takes WebGL 2, which this browser lacks or has turned off. The plans show all the same.";
const LABEL = "The level. The arrow keys move it, + and - zoom, and Enter clicks in the middle.";

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {() => void} onchange
 */
function switchOf(label, checked, onchange) {
  const box = element("input", { type: "checkbox", checked, onchange });
  return { box, node: element("label", {}, box, ` ${label}`) };
}

/** @param {import("../types.js").Studio} studio */
export function createMap(studio) {
  const canvas = element("canvas", { tabIndex: 0, role: "application", ariaLabel: LABEL });
  const [pen, camera, picture] = [penOf(canvas), createCamera(canvas), element("canvas")];
  /** @type {{view: import("../types.js").LevelView, ground: import("./ground.js").Ground, art: HTMLImageElement | null,
   *   model?: ReturnType<typeof createModel>, plan?: ImageData} | null} */
  let level = null;
  /** @type {{places: number[][], own: boolean}[]} */
  let paths = [];
  let [waiting, wasMoved] = [false, false];

  const solid = switchOf("3D", false, changeMode);
  const [art, way] = [switchOf("Art", true, repaint), switchOf("Shortest way", false, redraw)];
  const heat = menuOf("Heat", [["passed", "Where they pass"], ["time", "Where time goes"], ["", "No heat"]], "passed", repaint);
  const cut = menuOf("Storeys", [], "", cutAway);
  const legend = createPart(legendOf);
  const zoomers = element("span", { className: "zoomers" },
    Object.assign(button("\u2212", () => zoom(1 / 1.5)), { ariaLabel: "Zoom out" }), Object.assign(button("+", () => zoom(1.5)), { ariaLabel: "Zoom in" }), button("Fit", fit));

  function drawLevel() {
    if (!level) return;
    const { view, ground } = level;
    const overArt = art.box.checked && !solid.box.checked && level.art?.complete ? level.art : null;
    if (!level.plan) {
      level.plan = paintPlan(view, ground, { heat: studio.state.results?.heat, shown: heat.value, overArt: Boolean(overArt) });
      Object.assign(picture, { width: view.width, height: view.height }).getContext("2d")?.putImageData(level.plan, 0, 0);
    }
    if (solid.box.checked && level.model) {
      pen.drawImage(level.model.paint(canvas, camera, ground, level.plan), 0, 0, canvas.clientWidth, canvas.clientHeight);
      return;
    }
    const [left, top] = camera.project([0, 0, 0]);
    for (const layer of overArt ? [overArt, picture] : [picture]) {
      pen.imageSmoothingEnabled = camera.scale * view.width < 1.5 * layer.width;
      pen.drawImage(layer, left, top, view.width * camera.scale, view.height * camera.scale);
    }
  }

  function drawSigns() {
    if (!level) return;
    const { view, ground } = level;
    const { results, what_if: whatIf } = studio.state;
    const signs = createSigns(pen, camera, view, ground);
    for (const { box, name, storey } of view.regions) if (storey <= Number(cut.value)) signs.box(box, "#1f2933", name);
    if (results && way.box.checked) signs.line(results.way, SIGN_COLOURS.way, 3, [7, 4]);
    for (const { places, own } of paths) signs.line(places, own ? SIGN_COLOURS.own : `${SIGN_COLOURS.bots}99`, own ? 3 : 1.2);
    signs.fixtures();
    for (const { box } of whatIf?.edits ?? []) signs.box(box, SIGN_COLOURS.edit);
    for (const marker of [...view.markers].reverse()) signs.marker(marker);
    view.likely.forEach(({ at, kind }, i) => signs.pin(at, String(i + 1), SIGN_COLOURS[kind]));
    results?.findings.forEach(({ at }, i) => signs.pin(at, String.fromCharCode(65 + i), SIGN_COLOURS.finding));
    if (studio.tool?.mark) signs.pin(studio.tool.mark, "+", SIGN_COLOURS.edit);
    legend.update(keysOf(view, ground, studio.state,
      { heat: heat.value, way: way.box.checked, own: paths.some(({ own }) => own), bots: paths.some(({ own }) => !own) }));
  }

  function redraw() {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      const density = Math.min(devicePixelRatio, 2);
      fitCanvas(canvas, density);
      pen.setTransform(density, 0, 0, density, 0, 0);
      pen.fillStyle = WALL;
      pen.fillRect(0, 0, canvas.clientWidth, canvas.clientHeight);
      drawLevel();
      drawSigns();
      // For tests: where the first cell's corner is, and the pixels to a cell.
      canvas.dataset.camera = JSON.stringify([...camera.project([0, 0, 0]), camera.scale]);
    });
  }

  function repaint() {
    if (level) level.plan = undefined;
    redraw();
  }

  function cutAway() {
    if (level) level.ground = createGround(level.view, Number(cut.value));
    repaint();
  }

  function fit() {
    const stretches = level?.ground.stretches ?? [];
    if (stretches.length > 0) camera.fit(stretches.flatMap(({ x, y, length, z }) => [[x, y, z], [x + length, y + 1, z]]));
    wasMoved = false;
    redraw();
  }

  /** @type {(factor: number, pixel?: number[]) => void} */
  function zoom(factor, pixel) {
    camera.zoom(factor, pixel);
    wasMoved = true;
    redraw();
  }

  function changeMode() {
    if (solid.box.checked && level && !(level.model ??= createModel(level.view))) {
      solid.box.checked = false;
      studio.complain(NO_WEBGL);
    }
    [camera.yaw, camera.pitch] = solid.box.checked ? [0.45, 0.95] : [0, STRAIGHT_DOWN];
    if (!wasMoved) fit();
    repaint();
  }

  /**
   * The camera stays on the same part of the level, though a scene's cells may have shifted.
   * @param {import("../types.js").LevelView | null} view
   */
  function changeView(view) {
    const before = level?.view;
    level?.model?.free();
    [level, paths] = [null, []];
    [solid.node.hidden, art.node.hidden, cut.hidden] = [!view?.has_heights, !view?.art, !view || view.storeys.length < 2];
    if (!view) return;
    const top = Math.max(view.storeys.length - 1, 0);
    const kept = before?.storeys.length === view.storeys.length ? Number(cut.value) : view.likely.find(({ kind }) => kind === "start")?.storey ?? top;
    cut.replaceChildren(...Array.from({ length: top + 1 }, (_, i) =>
      new Option(i === top ? "All storeys" : `Up to storey ${i + 1} (${view.storeys[i]})`, String(i), false, i === kept)).reverse());
    level = { view, ground: createGround(view, kept), art: view.art ? Object.assign(new Image(), { onload: repaint, src: view.art }) : null };
    const isAlike = before?.scene.level_name === view.scene.level_name && before.unit === view.unit;
    if (isAlike) camera.middle = camera.middle.map((at, axis) => at + (before.origin[axis] - view.origin[axis]) / view.unit);
    if (solid.box.checked) level.model = view.has_heights ? createModel(view) : null;
    if (solid.box.checked && !level.model) {
      solid.box.checked = false;
      changeMode();
    }
    if (!isAlike || !wasMoved) fit();
  }

  watchGestures(canvas, {
    zoom,
    drag(pixels, other) {
      if (solid.box.checked && !other) camera.turn(pixels);
      else camera.pan(pixels);
      wasMoved = true;
      redraw();
    },
    click(pixel) {
      const far = (/** @type {import("../types.js").Marker} */ { at }) => Math.hypot(...camera.project(at).map((part, axis) => part - pixel[axis]));
      const [marker] = (level?.view.markers ?? []).filter((one) => far(one) < 1.5 * SIGN_RADIUS).sort((a, b) => far(a) - far(b));
      if (level) studio.tool?.click({ ...level.ground.pick(camera, pixel), marker });
    },
  });
  new ResizeObserver(() => (wasMoved ? redraw() : fit())).observe(canvas);

  return {
    /** @param {HTMLElement} hint Lies over the map. */
    nodeWith: (hint) => element("div", { className: "table-top" },
      element("p", { className: "looks" }, solid.node, cut, heat, art.node, way.node),
      element("div", { className: "surface" }, canvas, hint, zoomers), legend.node),

    update() {
      if (studio.view !== (level?.view ?? null) || !level) changeView(studio.view);
      heat.hidden = way.node.hidden = !studio.state.results;
      canvas.classList.toggle("aiming", Boolean(studio.tool));
      repaint();
    },

    /** @type {import("../types.js").Studio["show"]} */
    show({ at, storey }) {
      if (!level) return;
      cut.value = String(storey);
      camera.middle = [...at];
      camera.scale = Math.max(camera.scale, Math.min(canvas.clientWidth, canvas.clientHeight) / (level.view.is_scene ? 22 * level.view.tall : 30));
      wasMoved = true;
      cutAway();
      canvas.scrollIntoView({ block: "nearest" });
    },

    /** @param {typeof paths} shown */
    drawPaths(shown) {
      paths = shown;
      redraw();
    },
  };
}
