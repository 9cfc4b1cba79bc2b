// A run's inputs on their way to the server. None is dropped until the server has stored it.
import { call, nullIf } from "./api.js";
import { keep, keptList } from "./keeping.js";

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

/**
 * What the browser keeps of one run, in case the page is closed first.
 * @param {string} secret
 * @param {number} position
 * @param {{stored: number, notes: Record<string, number>, rows: number[][]}} [unsent] Without it, nothing.
 */
function keepUnsent(secret, position, unsent) {
  const runs = [...keptList(`outbox ${secret}`).filter((run) => run.position !== position), ...(unsent?.rows.length ? [{ position, ...unsent }] : [])];
  keep(`outbox ${secret}`, runs.length > 0 ? runs : null);
}

/**
 * Sends what was played in an earlier page, and never reached the server.
 * @param {string} secret
 */
export async function deliverLeftovers(secret) {
  for (const { position, stored, notes, rows } of keptList(`outbox ${secret}`)) {
    for (let from = stored, before = -1; from > before && from < stored + rows.length;) {
      const inputs = packed(rows.slice(from - stored, from - stored + MOST_TICKS_A_BATCH));
      [before, from] = [from, (await call("inputs", secret, { position, from, inputs, notes }).catch(nullIf(400)))?.ticks ?? from];
    }
    keepUnsent(secret, position);
  }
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
    keepUnsent(this.secret, this.position, { stored: this.stored, notes: this.notes, rows: this.waiting.map(({ row }) => row) });
  }

  async #sendAll() {
    let left = this.waiting.length;
    do {
      const inputs = packed(this.waiting.slice(0, MOST_TICKS_A_BATCH).map(({ row }) => row));
      const reply = await call("inputs", this.secret, { position: this.position, from: this.stored, inputs, notes: this.notes });
      const taken = reply.ticks - this.stored;
      if ((taken !== 0 || inputs.length > 0) && this.waiting[taken - 1]?.hash !== reply.hash) {
        keepUnsent(this.secret, this.position);
        throw new Conflict();
      }
      this.waiting.splice(0, taken);
      this.stored = reply.ticks;
      this.#remember();
      left -= taken;
    } while (left > 0);
  }
}
