/** Tells a capture whether the page's scripts are about to do more, so that it never waits a fixed time. */

const LONGEST_AWAITED_DELAY = 2000;
// A timer that keeps setting itself is a clock or a carousel, and not part of loading.
const LONGEST_AWAITED_CHAIN = 3;
// A throttle also keeps setting itself, but only for as long as the page is scrolled.
const LONGEST_THROTTLE = 250;

/** Run before the page's scripts, in their world. `window[Symbol.for("mob.timers")]` then holds the waiting timers. */
export function watchTimers() {
  const { setTimeout: set, clearTimeout: clear } = window;
  /** Each one's delay. @type {Map<number | undefined, number>} */
  const waiting = new Map();
  /** Every timer that is set. @type {Map<number | undefined, {delay: number, link: number}>} */
  const timers = new Map();
  let chain = 0;
  const awaitThrottles = () => {
    for (const [id, timer] of timers) {
      if (timer.delay > LONGEST_THROTTLE) continue;
      timer.link = Math.min(timer.link, LONGEST_AWAITED_CHAIN - 1);
      waiting.set(id, timer.delay);
    }
  };
  addEventListener("scroll", awaitThrottles, true);
  Object.defineProperty(window, Symbol.for("mob.timers"), { value: waiting });
  Object.assign(window, {
    /** @type {(handler: TimerHandler, delay?: number, ...rest: unknown[]) => number} */
    setTimeout(handler, delay = 0, ...rest) {
      if (typeof handler !== "function") return set(handler, delay);
      const timer = { delay: Number(delay), link: chain + 1 };
      const id = set(() => {
        waiting.delete(id);
        timers.delete(id);
        chain = timer.link;
        try {
          handler.apply(window, rest);
        } finally {
          chain = 0;
        }
      }, delay);
      timers.set(id, timer);
      if (delay <= LONGEST_AWAITED_DELAY && timer.link <= LONGEST_AWAITED_CHAIN) waiting.set(id, timer.delay);
      return id;
    },
    /** @type {(id?: number) => void} */
    clearTimeout(id) {
      waiting.delete(id);
      timers.delete(id);
      clear(id);
    },
  });
}
