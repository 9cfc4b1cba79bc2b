// Where the map is seen from. There is no perspective, so a plan is only the view from straight above.
import { clamp } from "../../playback/maths.js";

export const STRAIGHT_DOWN = Math.PI / 2;

/** @param {HTMLElement} surface */
export function createCamera(surface) {
  return {
    /** In cells. */
    middle: [0, 0, 0],
    /** CSS pixels to a cell. */
    scale: 1,
    yaw: 0,
    pitch: STRAIGHT_DOWN,

    /** The ways to the right of the screen, down it and into it. */
    axes() {
      const [cos, sin, level, steep] = [Math.cos(this.yaw), Math.sin(this.yaw), Math.cos(this.pitch), Math.sin(this.pitch)];
      return [[cos, -sin, 0], [sin * steep, cos * steep, -level], [-sin * level, -cos * level, -steep]];
    },

    /** @param {number[]} place */
    project(place) {
      const [x, y] = this.axes().map((axis) => axis.reduce((sum, part, i) => sum + part * (place[i] - this.middle[i]), 0));
      return [surface.clientWidth / 2 + x * this.scale, surface.clientHeight / 2 + y * this.scale];
    },

    /**
     * The place at a height that lies under a pixel.
     * @param {number[]} pixel
     * @param {number} z
     */
    placeAt([x, y], z) {
      const across = (x - surface.clientWidth / 2) / this.scale;
      const down = ((y - surface.clientHeight / 2) / this.scale + (z - this.middle[2]) * Math.cos(this.pitch)) / Math.sin(this.pitch);
      const [cos, sin] = [Math.cos(this.yaw), Math.sin(this.yaw)];
      return [this.middle[0] + across * cos + down * sin, this.middle[1] - across * sin + down * cos, z];
    },

    /** @param {number[]} pixels */
    pan([x, y]) {
      this.middle = this.placeAt([surface.clientWidth / 2 - x, surface.clientHeight / 2 - y], this.middle[2]);
    },

    /**
     * @param {number} factor
     * @param {number[]} pixel That stays where it is.
     */
    zoom(factor, pixel = [surface.clientWidth / 2, surface.clientHeight / 2]) {
      const held = this.placeAt(pixel, this.middle[2]);
      this.scale = clamp(this.scale * factor, 0.05, 120);
      this.pan(this.project(held).map((at, axis) => pixel[axis] - at));
    },

    /** @param {number[]} pixels */
    turn([x, y]) {
      this.yaw -= x / 150;
      this.pitch = clamp(this.pitch + y / 150, 0.3, STRAIGHT_DOWN - 0.01);
    },

    /** @param {number[][]} places All of which are to show. */
    fit(places) {
      const range = (/** @type {number[][]} */ points, /** @type {number} */ axis) => points.reduce(
        ([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])], [Infinity, -Infinity]);
      const centre = (/** @type {number[]} */ [low, high]) => (low + high) / 2;
      [this.middle, this.scale] = [[0, 1, 2].map((axis) => centre(range(places, axis))), 1];
      const pixels = places.map((place) => this.project(place));
      const [across, down] = [range(pixels, 0), range(pixels, 1)];
      this.middle = this.placeAt([centre(across), centre(down)], this.middle[2]);
      this.scale = clamp(Math.min((surface.clientWidth - 48) / (across[1] - across[0] + 1), (surface.clientHeight - 48) / (down[1] - down[0] + 1)), 0.05, 60);
    },
  };
}

/** @typedef {ReturnType<typeof createCamera>} Camera */
