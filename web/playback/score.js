// What games of points against a bot show alike.

/** By seat. The first is the person's. */
export const SEAT_COLOURS = ["#1769aa", "#c4510a"];

/** @type {(ours: number, theirs: number) => string} */
export const scoreText = (ours, theirs) => `You ${ours} \u2013 ${theirs} bot`;

/** @type {(ours: number, theirs: number) => string} */
export const resultText = (ours, theirs) => `${ours > theirs ? "You won" : ours < theirs ? "You lost" : "A draw"}, ${ours} \u2013 ${theirs}`;
