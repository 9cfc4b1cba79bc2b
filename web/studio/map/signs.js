// What is drawn over the level, on a plan and in 3D alike: ways, markers, regions, edits and findings.
import { THING_COLOURS, drawThing } from "../../games/explore/level.js";
import { NO_LOGIC, PATCH_COLOURS } from "../../games/explore/logic.js";
import { TURN } from "../../playback/board.js";
import { clamp } from "../../playback/maths.js";

/** @type {Record<string, string>} */
export const SIGN_COLOURS = { start: "#1769aa", target: "#00795a", exit: "#00795a", pickup: "#b5498b", finding: "#5b2d9e",
  edit: "#d1128c", way: "#00795a", bots: "#1769aa", own: "#111111" };
export const SIGN_RADIUS = 10;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./camera.js").Camera} camera
 * @param {import("../types.js").LevelView} view
 * @param {import("./ground.js").Ground} ground
 */
export function createSigns(pen, camera, view, ground) {
  const { origin, unit, tall, scene: { logic = NO_LOGIC } } = view;
  /** @type {number[][]} The middles of the signs so far. */
  const taken = [];
  Object.assign(pen, { font: "700 12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle", lineJoin: "round" });

  const pixelOf = (/** @type {number[]} */ place) => /** @type {[number, number]} */ (camera.project(place));

  /** Whether it is neither cut away, nor under a floor. */
  const isOpen = (/** @type {number[]} */ [x, y, z]) => Math.abs((ground.stretchAt(x, y)?.z ?? z) - z) < tall && z < ground.high + tall;

  /**
   * @param {number[]} pixel
   * @param {string} text
   * @param {string} colour
   * @param {boolean} square
   */
  function drawBadge([x, y], text, colour, square = false) {
    Object.assign(pen, { fillStyle: colour, strokeStyle: "#fff", lineWidth: 2 });
    pen.beginPath();
    if (square) pen.roundRect(x - SIGN_RADIUS + 1, y - SIGN_RADIUS + 1, 2 * SIGN_RADIUS - 2, 2 * SIGN_RADIUS - 2, 4);
    else pen.arc(x, y, text ? SIGN_RADIUS : 4, 0, TURN);
    pen.fill();
    pen.stroke();
    pen.fillStyle = "#fff";
    pen.fillText(text, x, y + 1, 2 * SIGN_RADIUS - 4);
    if (text) taken.push([x, y]);
  }

  /** @type {(place: number[], name: string, colour: string) => void} */
  function drawName(place, name, colour) {
    const [x, y] = camera.project(place);
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 3, fillStyle: colour });
    pen.strokeText(name, x, y);
    pen.fillText(name, x, y);
  }

  /** Each has a white rim, and is some pixels thick however small its cells are. */
  function drawDoors() {
    const doors = ground.stretches.filter((stretch) => logic.locks[stretch.lock] && ground.stretchAt(stretch.x, stretch.y) === stretch);
    for (const isRim of [true, false]) {
      for (const { x, y, z, length, lock } of doors) {
        const { colour, kind } = logic.locks[lock];
        const paint = isRim ? "#fff" : colour;
        Object.assign(pen, { fillStyle: paint, strokeStyle: paint, lineWidth: (view.is_scene && kind !== "plain" ? 3 : 0.5) + 3 * Number(isRim) });
        pen.beginPath();
        for (const corner of [[x, y], [x + length, y], [x + length, y + 1], [x, y + 1]]) pen.lineTo(...pixelOf([...corner, z]));
        pen.closePath();
        pen.stroke();
        pen.fill();
      }
    }
  }

  /**
   * A line along each side that stops players. One that they pass one way has a point that way.
   * @param {import("../../games/explore/logic.js").Patch} barrier
   */
  function drawBarrier({ x, y, z, length, no_entry: noEntry, no_exit: noExit }) {
    Object.assign(pen, { strokeStyle: PATCH_COLOURS.barrier, lineWidth: 2 });
    pen.beginPath();
    [[1, 0], [0, 1], [-1, 0], [0, -1]].forEach(([across, down], side) => {
      const [stopsEntry, stopsExit] = [noEntry >> side & 1, noExit >> side & 1];
      const [first, end] = across > 0 ? [length - 1, length] : [0, across < 0 ? 1 : length];
      for (let i = first; (stopsEntry || stopsExit) && i < end; i++) {
        const [u, v, tip] = [x + i + (1 + across) / 2, y + (1 + down) / 2, (stopsEntry - stopsExit) / 4];
        pen.moveTo(...pixelOf([u - down / 2, v - across / 2, z]));
        pen.lineTo(...pixelOf([u + across * tip, v + down * tip, z]));
        pen.lineTo(...pixelOf([u + down / 2, v + across / 2, z]));
      }
    });
    pen.stroke();
  }

  return {
    /**
     * What is hidden shows faintly.
     * @param {number[][]} places A fourth number of 1 breaks the line.
     * @param {string} colour
     * @param {number} width
     * @param {number[]} dashes
     */
    line(places, colour, width, dashes = []) {
      pen.save();
      pen.setLineDash(dashes);
      for (const open of [false, true]) {
        Object.assign(pen, { strokeStyle: colour, lineWidth: width, globalAlpha: open ? 0.9 : 0.2 });
        pen.beginPath();
        places.forEach((place, i) => {
          const [x, y] = camera.project(place);
          pen[i > 0 && !place[3] && isOpen(place) === open ? "lineTo" : "moveTo"](x, y);
        });
        pen.stroke();
      }
      pen.restore();
    },

    /**
     * @param {number[]} box As the server gives it.
     * @param {string} colour
     * @param {string} name
     */
    box(box, colour, name = "") {
      const [left, top, z, right, bottom] = box.map((part, i) => (part - origin[i % 3]) / unit);
      const more = name ? 0 : 3 / camera.scale;
      const ring = [[left - more, top - more], [right + more, top - more], [right + more, bottom + more], [left - more, bottom + more]];
      this.line([...ring, ring[0]].map((corner) => [...corner, z]), colour, name ? 1.5 : 3, name ? [4, 3] : []);
      drawName([(left + right) / 2, (top + bottom) / 2, z], name, colour);
    },

    /** All that is built into the level and is no floor. */
    fixtures() {
      drawDoors();
      for (const patch of view.is_scene ? [] : logic.patches) if (patch.kind === "barrier") drawBarrier(patch);
      for (const ends of view.teleports) this.line(ends, THING_COLOURS.teleporter, 1.5, [3, 4]);
      for (const { kind, x, y, z } of logic.devices) {
        const [left, top] = camera.project([x, y, z]);
        if (ground.stretchAt(x, y) && isOpen([x, y, z])) drawThing(pen, kind, left, top, clamp(camera.scale * Math.max(tall / 2, 0.4), 1.5, 5));
      }
      for (const { name, area } of logic.maps) drawName([area.left + area.width / 2, area.top - 9 / camera.scale, 0], name, "#1f2933");
    },

    /** @param {import("../types.js").Marker} marker */
    marker({ kind, number, at, colour }) {
      pen.globalAlpha = isOpen(at) ? 1 : 0.45;
      const text = { start: "S", exit: "E", key: "K", pickup: "" }[kind] ?? String(number);
      drawBadge(camera.project(at), text, colour ?? SIGN_COLOURS[kind], kind === "start" || kind === "exit");
      pen.globalAlpha = 1;
    },

    /**
     * Its head goes where it covers no other sign.
     * @param {number[]} place
     * @param {string} text
     * @param {string} colour
     */
    pin(place, text, colour) {
      const [x, y] = camera.project(place);
      const heads = Array.from({ length: 32 }, (_, i) => [20 + 12 * (i >> 3), (i % 8) * TURN / 8])
        .map(([far, angle]) => [x + far * Math.sin(angle), y - far * Math.cos(angle)]);
      const head = heads.find(([u, v]) => taken.every(([left, top]) => Math.hypot(left - u, top - v) > 2 * SIGN_RADIUS + 1)) ?? heads[0];
      Object.assign(pen, { globalAlpha: isOpen(place) ? 1 : 0.55, strokeStyle: colour, lineWidth: 2 });
      pen.beginPath();
      pen.moveTo(x, y);
      pen.lineTo(head[0], head[1]);
      pen.stroke();
      drawBadge([x, y], "", colour);
      drawBadge(head, text, colour);
      pen.globalAlpha = 1;
    },
  };
}
