/** Tells its listeners that something changed. */
export class Signal {
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /** @param {() => void} listener */
  listen(listener) {
    this.#listeners.add(listener);
  }

  emit() {
    for (const listener of this.#listeners) listener();
  }
}
