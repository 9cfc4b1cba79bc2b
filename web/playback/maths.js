// Numbers and angles. As in the runtime, a heading is in degrees: 0 along +x, 90 along +y.

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(value: number, decimals: number) => number} Inputs are rounded, to keep recordings short. */
export const rounded = (value, decimals) => Math.round(value * 10 ** decimals) / 10 ** decimals;

/** @type {(degrees: number) => number} */
export const radiansOf = (degrees) => (degrees * Math.PI) / 180;

/** @type {(way: number[]) => number} */
export const headingOf = ([x, y]) => (Math.atan2(y, x) * 180) / Math.PI;

/** @type {(from: number, to: number) => number} From one heading to another, the short way round. */
export const turnBetween = (from, to) => ((((to - from) % 360) + 540) % 360) - 180;
