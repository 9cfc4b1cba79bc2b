// Draws triangles and sprites with WebGL, on a canvas of its own.
import { drawThing } from "./level.js";
import { SHADERS } from "./shaders.js";

/**
 * @typedef {object} Camera
 * @property {number[]} eye
 * @property {number[]} facing The ways to its right, up and ahead.
 * @property {number[]} lens As the shaders take it.
 *
 * @typedef {{kind: string, colour?: string, middle: number[], radius: number, opacity: number}} Sprite
 */

/** @type {Record<string, number[][]>} By kind of shape: its sides, its top, and its courses in a body's height. */
const SURFACES = {
  ground: [[214, 180, 140], [128, 143, 138], [3]], navigation: [[214, 180, 140], [128, 143, 138], [3]],
  door: [[230, 159, 0], [230, 159, 0], [8]],
  ladder: [[150, 84, 40], [150, 84, 40], [7]], gate: [[196, 81, 10], [196, 81, 10], [8]],
  platform: [[120, 130, 150], [240, 228, 66], [3]], water: [[86, 180, 233], [86, 180, 233], [3]],
  crawl: [[90, 80, 70], [90, 80, 70], [3]], teleporter: [[142, 91, 208], [142, 91, 208], [3]],
};
const SPRITE_PIXELS = 128;

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string[]} sources
 * @returns {(uniforms: Record<string, number[]>) => void} Takes it into use, and sets these.
 */
export function programOf(gl, sources) {
  const program = /** @type {WebGLProgram} */ (gl.createProgram());
  sources.forEach((source, i) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  });
  gl.bindAttribLocation(program, 0, "corner");
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.uniform1i(gl.getUniformLocation(program, "depths"), 1);
  /** @type {Record<string, WebGLUniformLocation | null>} */
  const places = {};
  return (uniforms) => {
    gl.useProgram(program);
    for (const [name, value] of Object.entries(uniforms)) {
      const place = (places[name] ??= gl.getUniformLocation(program, name));
      if (value.length === 9) gl.uniformMatrix3fv(place, false, value);
      else gl[value.length === 1 ? "uniform1fv" : value.length === 3 ? "uniform3fv" : "uniform4fv"](place, value);
    }
  };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {import("./scenery.js").Shape} shape
 * @returns {() => void} Draws it.
 */
export function meshOf(gl, { corners, order }) {
  const [array, count] = [gl.createVertexArray(), order?.length ?? corners.length / 3];
  gl.bindVertexArray(array);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
  if (order) {
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, order, gl.STATIC_DRAW);
  }
  return () => {
    gl.bindVertexArray(array);
    if (order) gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 0);
    else gl.drawArrays(gl.TRIANGLES, 0, count);
  };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string} kind
 * @param {string} [colour]
 */
function spriteOf(gl, kind, colour) {
  const [canvas, texture] = [Object.assign(document.createElement("canvas"), { width: SPRITE_PIXELS, height: SPRITE_PIXELS }), gl.createTexture()];
  drawThing(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), kind, SPRITE_PIXELS / 2, SPRITE_PIXELS / 2, SPRITE_PIXELS / 4, colour);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
  gl.generateMipmap(gl.TEXTURE_2D);
  return texture;
}

/**
 * What the first pass draws on: colours, and depths.
 * @param {WebGL2RenderingContext} gl
 * @param {number} width
 * @param {number} height
 */
function layersOf(gl, width, height) {
  const frame = gl.createFramebuffer();
  Object.assign(gl.canvas, { width, height });
  gl.viewport(0, 0, width, height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, frame);
  const textures = [[gl.RGBA8, gl.COLOR_ATTACHMENT0], [gl.DEPTH_COMPONENT32F, gl.DEPTH_ATTACHMENT]].map(([format, attachment]) => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
    return texture;
  });
  return { frame, textures, width, height };
}

/**
 * Null if the browser has no WebGL 2.
 * @param {import("./scenery.js").Shape[]} shapes
 * @param {import("./scenery.js").Scenery} scenery
 */
export function createPainter(shapes, { tall, sight }) {
  const canvas = document.createElement("canvas");
  const gl = canvas.getContext("webgl2", { alpha: false, depth: false, antialias: false });
  if (!gl) return null;
  const [solid, sprite, finish] = [SHADERS.solid, SHADERS.sprite, SHADERS.finish].map((sources) => programOf(gl, sources));
  const meshes = shapes.map((shape) => meshOf(gl, shape));
  /** @type {Record<string, WebGLTexture | null>} */
  const pictures = {};
  let layers = layersOf(gl, 1, 1);
  gl.blendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE_MINUS_SRC_ALPHA);
  gl.clearColor(0, 0, 0, 1);
  gl.enable(gl.DEPTH_TEST);

  return {
    isLost: () => gl.isContextLost(),
    /**
     * @param {number[]} size In pixels.
     * @param {Camera} camera
     * @param {(number | null)[]} lifts By shape.
     * @param {Sprite[]} sprites From the farthest.
     */
    paint([width, height], { eye, facing, lens }, lifts, sprites) {
      if (layers.width !== width || layers.height !== height) {
        layers.textures.forEach((texture) => gl.deleteTexture(texture));
        layers = layersOf(gl, width, height);
      }
      gl.bindFramebuffer(gl.FRAMEBUFFER, layers.frame);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      lifts.forEach((lift, i) => {
        if (lift === null) return;
        const [upright, level, [courses]] = SURFACES[shapes[i].kind];
        solid({ facing, lens, origin: [eye[0], eye[1], eye[2] - lift], measures: [sight, tall / 2, tall / courses],
          upright: (shapes[i].paint ?? upright).map((part) => part / 255), level: (shapes[i].paint ?? level).map((part) => part / 255),
          // A navigation mesh has no steps, and only cracks would show.
          seams: [Number(shapes[i].kind !== "navigation")] });
        meshes[i]();
      });
      gl.bindVertexArray(null);
      gl.enable(gl.BLEND);
      gl.depthMask(false);
      for (const { kind, colour, middle, radius, opacity } of sprites) {
        gl.bindTexture(gl.TEXTURE_2D, (pictures[`${kind} ${colour}`] ??= spriteOf(gl, kind, colour)));
        sprite({ facing, lens, spot: [...middle.map((part, i) => part - eye[i]), 2 * radius], opacity: [opacity] });
        gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
      }
      gl.depthMask(true);
      gl.disable(gl.BLEND);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      for (const unit of [1, 0]) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, layers.textures[unit]);
      }
      finish({ facing, lens });
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
      return canvas;
    },
  };
}
