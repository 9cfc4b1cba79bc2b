// The level in 3D, as a model with its roof off: all is cut away that is over head height from the floor that shows.
import { blocksOf } from "../../games/explore/blocks.js";
import { NO_LOGIC } from "../../games/explore/logic.js";
import { meshOf, programOf } from "../../games/explore/painter.js";
import { unpackShapes } from "../../games/explore/scenery.js";

const NOTHING = -1e9;
const HEAD = `#version 300 es
precision highp float;
`;
const SOURCES = [`${HEAD}
in vec3 corner;
uniform mat3 axes;
uniform vec3 middle, lens;
out vec3 place;
void main() {
  place = corner;
  gl_Position = vec4((corner - middle) * axes * lens, 1.0);
}`, `${HEAD}
in vec3 place;
uniform highp mat3 axes;
uniform sampler2D plan;
uniform highp sampler2D depths; // By cell: the height of its floor, and that of the highest floor near it.
uniform vec3 paint;
uniform float tall;
out vec4 colour;
void main() {
  vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
  normal *= -sign(dot(normal, axes[2]));
  ivec2 size = textureSize(plan, 0), cell = ivec2(floor(place.xy + 0.05 * normal.xy));
  if (any(lessThan(cell, ivec2(0))) || any(greaterThanEqual(cell, size))) discard;
  vec2 heights = texelFetch(depths, cell, 0).xy;
  if (place.z > (heights.x > ${NOTHING / 2}.0 ? max(heights.x + 0.9 * tall, heights.y) : heights.y + 0.9 * tall)) discard;
  bool isFloor = normal.z > 0.5 && abs(place.z - heights.x) < 0.4 * tall;
  vec3 surface = isFloor ? texelFetch(plan, cell, 0).rgb : paint;
  colour = vec4(surface * (0.72 + dot(normal, vec3(0.1, 0.17, 0.28))), 1.0);
}`];

/**
 * @param {import("./ground.js").Ground} ground
 * @param {number} within
 */
function heightsOf({ width, height, stretches, shown }, within) {
  const heights = new Float32Array(2 * width * height).fill(NOTHING);
  for (let cell = 0; cell < shown.length; cell++) if (shown[cell] >= 0) heights[2 * cell] = stretches[shown[cell]].z;
  for (const { x, y, length, z } of stretches) {
    for (let row = Math.max(y - within, 0); row <= Math.min(y + within, height - 1); row++) {
      for (let at = row * width + Math.max(x - within, 0); at < row * width + Math.min(x + length + within, width); at++) {
        heights[2 * at + 1] = Math.max(heights[2 * at + 1], z);
      }
    }
  }
  return heights;
}

/**
 * Null if the browser has no WebGL 2.
 * @param {import("../types.js").LevelView} view One that has heights.
 */
export function createModel({ scene: { level, scenery, logic = NO_LOGIC }, tall, margin }) {
  const canvas = document.createElement("canvas");
  const gl = scenery && canvas.getContext("webgl2");
  if (!gl) return null;
  const shapes = scenery.shapes ? unpackShapes(scenery.shapes, logic) : blocksOf(level, scenery, logic);
  const [use, meshes] = [programOf(gl, SOURCES), shapes.map((shape) => meshOf(gl, shape))];
  for (const unit of [0, 1]) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  }
  gl.enable(gl.DEPTH_TEST);
  /** @type {{ground?: object, plan?: object}} */
  const loaded = {};
  return {
    free: () => gl.getExtension("WEBGL_lose_context")?.loseContext(),

    /**
     * @param {HTMLCanvasElement} surface That it is to be copied to.
     * @param {import("./camera.js").Camera} camera
     * @param {import("./ground.js").Ground} ground
     * @param {ImageData} plan
     */
    paint({ width, height, clientWidth, clientHeight }, camera, ground, plan) {
      gl.activeTexture(gl.TEXTURE0);
      if (loaded.plan !== plan) gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, plan);
      gl.activeTexture(gl.TEXTURE1);
      if (loaded.ground !== ground) gl.texImage2D(gl.TEXTURE_2D, 0, gl.RG32F, ground.width, ground.height, 0, gl.RG, gl.FLOAT, heightsOf(ground, margin + 1));
      Object.assign(loaded, { ground, plan });
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      gl.viewport(0, 0, width, height);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      const depth = ground.width + ground.height + ground.high - ground.low + Math.hypot(...camera.middle);
      shapes.forEach((shape, i) => {
        use({ axes: camera.axes().flat(), middle: camera.middle, tall: [tall], paint: (shape.paint ?? [196, 203, 212]).map((part) => part / 255),
          lens: [(2 * camera.scale) / clientWidth, (-2 * camera.scale) / clientHeight, 1 / depth] });
        meshes[i]();
      });
      return canvas;
    },
  };
}
