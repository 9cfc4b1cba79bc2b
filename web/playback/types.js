// What a game's folder gives the pages. Its game.js exports one Game, called `game`.

/** @typedef {import("./fields.js").Struct} Struct */

/**
 * @typedef {object} Scene
 * @property {string} game
 * @property {string} level_name
 * @property {string} level As the game saves it.
 * @property {import("../games/explore/scenery.js").Scenery} [scenery] For explore on a level with heights, and walk on a baked one.
 * @property {import("../games/explore/logic.js").Logic} [logic] For explore on a level with keys, doors, mechanisms or several maps.
 * @property {Struct} rules
 * @property {import("./fields.js").Field[]} state_fields
 * @property {({name: string, settings: Struct, learnt?: string} | null)[]} [bots] By seat.
 *
 * @typedef {Scene & {view: string, states: number[][]}} Recording Each state has its time in front.
 *
 * @typedef {{observation: Struct, sense: (name: string) => Struct[]}} Seat All that a player may know.
 *
 * @typedef {object} Moment
 * @property {Struct} state
 * @property {number} time
 * @property {Seat} [seat] While someone plays.
 * @property {{states: Struct[], times: number[], count: number, close: boolean}} [past] In a replay: all the states and
 *   their times, how many of them have been, and whether to stay close to the player.
 *
 * @typedef {object} View
 * @property {(moment: Moment) => void} draw
 * @property {(seat: Seat) => void} [note] At the start and after each tick, also as a run is played again after a reload.
 * @property {string} [fault] Why this browser cannot draw it.
 * @property {Node} [legend] Goes below a replay, and on the card before a game.
 * @property {(x: number, y: number) => [number, number]} [towards] From the player to a spot on the canvas, in cells.
 * @property {(x: number, y: number) => [number, number]} [placeAt] A spot on the canvas, in the game.
 *
 * @typedef {object} Pointer In CSS pixels on the canvas.
 * @property {number} x
 * @property {number} y
 * @property {number} startX
 * @property {number} startY
 * @property {number} dragged Sideways, since the last frame.
 * @property {number} raised The same, upwards.
 * @property {boolean} touch
 * @property {boolean} left It began on the left half.
 *
 * @typedef {object} Controls
 * @property {Set<string>} keys Those held, by their codes.
 * @property {string[]} taps Those pressed since the last frame, "Press" for the mouse or a finger, and "Tap" for a
 *   finger that was lifted again at once.
 * @property {Map<number, Pointer>} pointers Those that are down.
 * @property {[number, number] | null} spot Where the mouse or a finger last was, until a key is pressed.
 * @property {number} looked Pixels that a captured mouse went sideways since the last frame.
 * @property {number} raised The same, upwards.
 *
 * @typedef {object} Pilot Turns the controls into the game's input.
 * @property {(controls: Controls, seconds: number) => void} feel Once a frame.
 * @property {(state: Struct) => Struct | null} input Once a tick. With null, the game waits.
 * @property {(state: Struct) => void} [after] With the state that the tick led to.
 * @property {(shown: Struct, latest: Struct) => Struct} [preview] The state to draw, with what is not played yet.
 * @property {{label: string, code: string}} [button] On the screen, in place of the key of this code.
 * @property {boolean} [capturesMouse]
 * @property {boolean} [followsFinger] And so shows no stick under it.
 * @property {(touch: boolean) => string} help
 *
 * @typedef {object} Game
 * @property {string} about What it is, in a sentence or two.
 * @property {Record<string, string>} views From each name to its label.
 * @property {(canvas: HTMLCanvasElement, scene: Scene, view: string) => View} createView
 * @property {(scene: Scene, name: string, view: View) => Pilot} createPilot
 * @property {(scene: Scene, observation: Struct) => string} describe How the player stands.
 * @property {(scene: Scene, state: Struct) => number} [turnsLeft] The player's, in a game that has no clock.
 * @property {(state: Struct) => string | undefined} [ending] A title for a game that was played to its end, in place of "Well done", "Time is up" or "Bad luck".
 * @property {(scene: Scene, state: Struct) => Node[]} [reveal] What the opponent made of the player.
 * @property {Struct} [givingUp] The input that ends a match, if it takes more than `give_up`.
 */

export {};
