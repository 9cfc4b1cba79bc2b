// A match in the runtime, which is the server's own C compiled to WebAssembly (src/browser/bridge.c).
import { readStruct, rowOf } from "../playback/fields.js";

/** @typedef {import("../playback/fields.js").Field} Field */
/** @typedef {{rules: Field[], state: Field[], input: Field[], observation: Field[], senses: {name: string, items: Field[]}[], bots: Field[][]}} Tables */

/** @type {WebAssembly.Module | undefined} */
let runtime;

/**
 * @param {import("../playback/types.js").Scene} scene
 * @param {Tables} fields
 * @param {number} seed
 */
export async function startMatch(scene, fields, seed) {
  runtime ??= await WebAssembly.compile(await (await fetch(new URL("runtime.wasm", import.meta.url))).arrayBuffer());
  // The C library names a few calls to the system, which the runtime never makes.
  const system = new Proxy({}, { get: () => () => 0 });
  const c = /** @type {Record<string, any>} */ ((await WebAssembly.instantiate(runtime, { wasi_snapshot_preview1: system })).exports);
  c._initialize();

  /** @param {number} result */
  function checked(result) {
    if (result) return result;
    const message = new Uint8Array(c.memory.buffer, c.error());
    throw new Error(new TextDecoder().decode(message.subarray(0, message.indexOf(0))));
  }

  /** @param {Uint8Array | Float64Array} array Gets a zero after it, which ends a text. */
  function lend(array) {
    const address = checked(c.reserve(array.byteLength + 1));
    new Uint8Array(c.memory.buffer, address).set(new Uint8Array(array.buffer));
    return address;
  }

  /** @param {number} what */
  function numbersOf(what) {
    const address = checked(c.read(what));
    return new Float64Array(c.memory.buffer, address);
  }

  /** @type {(what: number, table: Field[]) => import("../playback/fields.js").Struct} */
  const read = (what, table) => readStruct(table, numbersOf(what), { at: 0 });

  const lendText = (/** @type {string} */ text) => lend(new TextEncoder().encode(text));
  const lendRow = (/** @type {Field[]} */ table, /** @type {object} */ struct) => lend(Float64Array.from(rowOf(table, struct, NaN)));
  checked(c.prepare(lendText(scene.game), lendText(scene.level), lendRow(fields.rules, scene.rules)));
  scene.bots?.forEach((bot, seat) => {
    const learnt = Uint8Array.from(bot?.learnt?.match(/../g) ?? [], (pair) => parseInt(pair, 16));
    if (bot) checked(c.seat(seat, lendText(bot.name), lendRow(fields.bots[seat], bot.settings), lend(learnt), learnt.length));
  });
  checked(c.start(BigInt(seed)));
  const input = lend(new Float64Array(fields.input.length));
  return {
    tick: /** @type {number} */ (c.tick()),
    ticks: 0,
    /** @param {number[]} row One that was stored before the game's input grew is short. */
    step(row) {
      new Float64Array(c.memory.buffer, input, fields.input.length).fill(0).set(row);
      checked(c.step(input));
      this.ticks++;
    },
    status: () => ["playing", "finished", "out of time", "given up", "lost"][c.status()],
    hash: () => BigInt.asUintN(64, c.hash()).toString(16).padStart(16, "0"),
    state: () => read(-2, fields.state),
    /** The state as a recording has it, but for its time. */
    row() {
      const [numbers, cursor] = [numbersOf(-2), { at: 0 }];
      readStruct(fields.state, numbers, cursor);
      return numbers.slice(0, cursor.at);
    },
    observation: () => read(-1, fields.observation),
    /** @param {string} name */
    sense(name) {
      const index = fields.senses.findIndex((sense) => sense.name === name);
      return read(index, [{ name, type: "list", unit: "", items: fields.senses[index].items }])[name];
    },
  };
}
