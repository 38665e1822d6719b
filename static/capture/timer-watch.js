/** Tells a capture whether the page's scripts are about to do more, so that it never waits a fixed time. */

const LONGEST_AWAITED_DELAY = 2000;
// A timer that keeps setting itself is a clock or a carousel, and not part of loading.
const LONGEST_AWAITED_CHAIN = 3;

/** Run before the page's scripts, in their world. `window[Symbol.for("mob.timers")]` then holds the waiting timers. */
export function watchTimers() {
  const { setTimeout: set, clearTimeout: clear } = window;
  /** @type {Set<number | undefined>} */
  const waiting = new Set();
  let chain = 0;
  Object.defineProperty(window, Symbol.for("mob.timers"), { value: waiting });
  Object.assign(window, {
    /** @type {(handler: TimerHandler, delay?: number, ...rest: unknown[]) => number} */
    setTimeout(handler, delay = 0, ...rest) {
      if (typeof handler !== "function") return set(handler, delay);
      const link = chain + 1;
      const id = set(() => {
        waiting.delete(id);
        chain = link;
        try {
          handler.apply(window, rest);
        } finally {
          chain = 0;
        }
      }, delay);
      if (delay <= LONGEST_AWAITED_DELAY && link <= LONGEST_AWAITED_CHAIN) waiting.add(id);
      return id;
    },
    /** @type {(id?: number) => void} */
    clearTimeout(id) {
      waiting.delete(id);
      clear(id);
    },
  });
}
