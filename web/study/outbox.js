// A run's inputs on their way to the server. None is dropped until the server has stored it.
import { call } from "./api.js";
import { keep, kept } from "./keeping.js";

const MOST_TICKS_A_BATCH = 600;

/** The server has other inputs for these ticks, as when the run went on in another tab. */
export class Conflict extends Error {}

/**
 * Equal inputs in a row become one, with their number in front.
 * @param {number[][]} rows
 */
function packed(rows) {
  /** @type {number[][]} */
  const inputs = [];
  for (const row of rows) {
    const last = inputs[inputs.length - 1];
    if (last && row.every((number, i) => number === last[i + 1])) last[0]++;
    else inputs.push([1, ...row]);
  }
  return inputs;
}

export class Outbox {
  /**
   * @param {string} secret
   * @param {number} position Of the step.
   * @param {number} stored Ticks that the server has.
   * @param {Record<string, number>} notes Totals, which go with each batch.
   */
  constructor(secret, position, stored, notes) {
    this.secret = secret;
    this.position = position;
    this.stored = stored;
    this.notes = notes;
    /** @type {{row: number[], hash: string}[]} */
    this.waiting = [];
    /** @type {Promise<void> | null} */
    this.sending = null;
  }

  /**
   * What was played here before a reload, and never reached the server.
   * @returns {number[][]}
   */
  unsent() {
    const before = kept(`outbox ${this.secret}`);
    if (before?.position !== this.position || before.stored > this.stored) return [];
    for (const [name, total] of Object.entries(before.notes)) this.notes[name] = Math.max(this.notes[name] ?? 0, total);
    return before.rows.slice(this.stored - before.stored);
  }

  /**
   * @param {number[]} row
   * @param {string} hash Of the match after it.
   */
  add(row, hash) {
    this.waiting.push({ row, hash });
  }

  /** Settles once all is stored that was waiting when the sending began. */
  send() {
    this.#remember();
    this.sending ??= this.#sendAll().finally(() => (this.sending = null));
    return this.sending;
  }

  #remember() {
    const { position, stored, notes } = this;
    keep(`outbox ${this.secret}`, { position, stored, notes, rows: this.waiting.map(({ row }) => row) });
  }

  async #sendAll() {
    let left = this.waiting.length;
    do {
      const inputs = packed(this.waiting.slice(0, MOST_TICKS_A_BATCH).map(({ row }) => row));
      const reply = await call("inputs", this.secret, { position: this.position, from: this.stored, inputs, notes: this.notes });
      const taken = reply.ticks - this.stored;
      if ((taken !== 0 || inputs.length > 0) && this.waiting[taken - 1]?.hash !== reply.hash) {
        keep(`outbox ${this.secret}`, null);
        throw new Conflict();
      }
      this.waiting.splice(0, taken);
      this.stored = reply.ticks;
      left -= taken;
    } while (left > 0);
  }
}
