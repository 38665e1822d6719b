/** Tells its listeners that something changed. */
export class Signal {
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /** @param {() => void} listener */
  listen(listener) {
    this.#listeners.add(listener);
  }

  /** @param {() => void} draw It is called now, and at every change. */
  keepDrawn(draw) {
    this.listen(draw);
    draw();
  }

  emit() {
    for (const listener of this.#listeners) listener();
  }
}
