// The surfaces of the first-person view, as squares of pixels.

export const TEXELS = 64;

/**
 * As an ImageData's 32 bits have it.
 * @param {number[]} colour
 * @param {number} light
 */
export function pixelOf([red, green, blue], light = 1) {
  const [r, g, b] = [red, green, blue].map((part) => Math.min(Math.round(part * light), 255));
  return (255 << 24) | (b << 16) | (g << 8) | r;
}

/**
 * From 0 to 1, and the same for the same numbers.
 * @param {number} a
 * @param {number} b
 */
function speckle(a, b) {
  return (Math.imul(Math.imul(a + 1, 374761393) ^ Math.imul(b + 1, 668265263), 1274126177) >>> 22) / 1024;
}

/** @param {(x: number, y: number) => number} paint */
function textureOf(paint) {
  return Int32Array.from({ length: TEXELS * TEXELS }, (_, i) => paint(i % TEXELS, Math.floor(i / TEXELS)));
}

/** @param {number} light */
function stone(light) {
  return textureOf((x, y) => {
    const [course, along] = [y >> 3, (x + (y & 8 ? 16 : 0)) % TEXELS];
    const joint = y % 8 === 7 || along % 32 === 0;
    const shade = joint ? 0.84 : 0.94 + 0.08 * speckle(course, along >> 5) + 0.02 * speckle(x, y);
    return pixelOf([214, 180, 140], light * shade * (1 - 0.22 * (y / TEXELS) ** 4));
  });
}

/** @param {number[]} colour */
export function paving(colour) {
  return textureOf((x, y) =>
    pixelOf(colour, x % 32 === 0 || y % 32 === 0 ? 0.88 : 0.97 + 0.05 * (((x ^ y) >> 5) & 1) + 0.015 * speckle(x, y)));
}

/** @param {number[]} colour */
export function panelling(colour) {
  return textureOf((x, y) => pixelOf(colour, x % 16 < 2 || y % 32 < 3 ? 0.55 : 0.95));
}

/** The first wall faces east or west, and is a little darker so that corners show. */
export function createTextures() {
  return {
    walls: [stone(0.82), stone(1)],
    floor: paving([118, 132, 128]),
    bare: paving([150, 156, 160]),
  };
}
