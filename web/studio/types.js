// What the studio's server says (src/lab/studio/page). Places are [x, y, z] in cells, with z up.

/**
 * @typedef {{at: number[], storey: number}} Spot
 * @typedef {Spot & {thing: number, kind: string, number: number, name: string, colour: string | null}} Marker
 * @typedef {import("../playback/fields.js").Field & {help: string, value: any}} Rule
 *
 * @typedef {object} LevelView One version of the level. A box is its two corners, each as origin + unit * cells,
 *   which holds from one version to the next.
 * @property {number} number
 * @property {number} width
 * @property {number} height
 * @property {number[]} origin
 * @property {number} unit
 * @property {number} tall The body's height.
 * @property {number} margin How far short of the walls its floors may end.
 * @property {boolean} has_heights
 * @property {boolean} is_scene
 * @property {string} facts
 * @property {string | null} art A data URL, over all the cells.
 * @property {string} floors Floats in base64. For each stretch of a row: x, y, length, height, storey, and a door's lock or -1.
 * @property {string[]} storeys Their heights in words, from the lowest.
 * @property {number[][][]} teleports The two ends of each.
 * @property {Marker[]} markers
 * @property {{name: string, box: number[], storey: number}[]} regions
 * @property {(Spot & {kind: string, words: string})[]} likely Places for the start or the target that it lacks.
 * @property {Rule[]} rules
 * @property {import("../playback/types.js").Scene} scene
 *
 * @typedef {object} Heat Each list has a byte for each tile of each storey, in base64: 0 if it cannot be reached, 1 if
 *   nobody passed, and from 2 on the colours.
 * @property {number} columns
 * @property {number} rows
 * @property {number} side Of a tile.
 * @property {string} passed
 * @property {string} time
 * @property {string[]} colours
 *
 * @typedef {Spot & {heading: string, sentence: string, run: number, time: number}} Finding
 *
 * @typedef {object} Results Of the runs so far.
 * @property {number} wanted
 * @property {{persona: string, seconds: number | null}[]} runs
 * @property {string[]} forecast
 * @property {string[]} answers
 * @property {number} cut_off The share of the floor that cannot be reached.
 * @property {boolean} can_be_finished
 * @property {string[]} proof
 * @property {string} caveat
 * @property {Finding[]} findings
 * @property {Heat} heat
 * @property {number[][]} way The shortest. Each place has a fourth number, which is 1 if it is not walked to.
 *
 * @typedef {object} Choices
 * @property {number} reading
 * @property {string} file
 * @property {string} level Of a project, or "".
 * @property {Record<string, any> | null} own What that file holds; null if it is damaged.
 * @property {Record<string, any> | null} shared What the folder's holds.
 * @property {{kind: string, name: string, at: string}[]} places
 * @property {Partial<Record<"layers" | "objects" | "levels", Record<string, string>>> & {choices?: string}} offers
 * @property {boolean} can_undo
 *
 * @typedef {object} State
 * @property {number} revision
 * @property {number} view The number of the LevelView that goes with it; 0 if there is none.
 * @property {string} file
 * @property {string} name
 * @property {boolean} saving A file has changed, and is about to be read.
 * @property {string} unfit Why the latest files are not the ones shown.
 * @property {string} problem
 * @property {string} lacks "start", "target" or "".
 * @property {string[]} warnings
 * @property {string[]} notes
 * @property {Choices} choices
 * @property {Results | null} results
 * @property {string[] | true} changes Since the version before; true until they are known.
 * @property {{edits: {words: string, box: number[]}[], changes: string[]} | null} what_if
 * @property {{done: boolean, helps: boolean, sentence: string, changes: string[]} | null} suggestion
 */

/**
 * @typedef {{floor: number[] | null, surface: number[], marker?: Marker}} Pointed The floor that was pointed at or
 *   just beside, if any; and the place, which may be a wall.
 *
 * @typedef {object} Tool What a click on the map does.
 * @property {string} name
 * @property {string} hint
 * @property {(pointed: Pointed) => void} click
 * @property {number[]} [mark] A place that it has been given already.
 *
 * @typedef {object} Studio What the panels have to work with.
 * @property {State} state
 * @property {LevelView | null} view
 * @property {Tool | null} tool
 * @property {(tool: Tool | null) => void} take
 * @property {(route: string, body: object, doing: string) => Promise<boolean>} act Shows the new state, or the refusal.
 * @property {(text: string) => void} complain
 * @property {(spot: Spot) => void} show Turns the map to it.
 * @property {(paths: {places: number[][], own: boolean}[]) => void} drawPaths
 * @property {(tab: string) => void} open
 */

export {};
