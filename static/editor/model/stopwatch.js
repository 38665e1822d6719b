const LONGEST_PAUSE_MS = 30_000;

/** Counts the time spent working. A long gap between two inputs is a break, and does not count. */
export class Stopwatch {
  #last = performance.now();
  #milliseconds;

  /** @param {number} seconds */
  constructor(seconds) {
    this.#milliseconds = seconds * 1000;
  }

  get seconds() {
    return Math.ceil(this.#milliseconds / 1000);
  }

  noteInput() {
    const now = performance.now();
    if (now - this.#last <= LONGEST_PAUSE_MS) this.#milliseconds += now - this.#last;
    this.#last = now;
  }
}
