/** Finds what a page shows only while it is in the window, as a virtual list does. A capture lacks it. */

/** @import { Mark } from "./contents.js" */
import { allElements } from "../../static/capture/page-tree.js";
import { marksOf, thinned } from "./contents.js";
import { Reading } from "./reading.js";
import { finishTransitions } from "./transitions.js";

/** Looking may take this long in all. */
export const LOOKING_MS = 1500;
const NEAR_PX = 40;
const MOST_EXAMINED = 300;

export class FleetingContent {
  /** @type {{shown: Map<Node, number>, fresh: {node: Node, key: number, y: number}[]}[]} */
  #looks = [];
  #spent = 0;
  #hasChanged = true;
  #changes = new MutationObserver(() => (this.#hasChanged = true));

  constructor() {
    for (const root of [document, ...allElements().flatMap(({ shadowRoot }) => shadowRoot ?? [])]) {
      this.#changes.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    }
  }

  /** @param {Element} [scroller] What is being scrolled, if not the window. */
  look(scroller) {
    const followsScrolling = document.getAnimations().some(({ timeline }) => timeline !== document.timeline);
    if (this.#spent > LOOKING_MS || !(this.#hasChanged || followsScrolling)) return;
    const started = performance.now();
    finishTransitions();
    const reading = new Reading();
    const [marks, last] = [marksOf(reading), this.#looks.at(-1)?.shown];
    const followers = [...reading.followers.keys()].filter((it) => !scroller || !it.contains(scroller));
    const fresh = marks
      .map(({ key, box }) => ({ node: reading.nodeOf(box), key, y: box.y + (scroller?.scrollTop ?? 0) }))
      .filter(({ node, key, y }) => y > innerHeight && last?.get(node) !== key)
      .filter(({ node }) => !followers.some((follower) => follower.contains(node)));
    this.#looks.push({ shown: keysByNode(reading, marks), fresh });
    this.#hasChanged = false;
    this.#spent += performance.now() - started;
  }

  stop() {
    this.#changes.disconnect();
  }

  /**
   * @param {Reading} reading
   * @returns {number | null} The height from which it lacks something that was seen.
   */
  missingFrom(reading) {
    const marks = marksOf(reading);
    const captured = keysByNode(reading, marks);
    const heights = this.#looks.flatMap(({ shown, fresh }) => {
      const gone = fresh.filter(({ node, key, y }) => captured.get(node) !== key && y < reading.layout.height);
      // What has an heir, such as a slide or a spinner, is not missing.
      const heirs = gone.length ? marks.filter(({ key, box }) => shown.get(reading.nodeOf(box)) !== key) : [];
      return thinned(gone, MOST_EXAMINED)
        .map(({ y }) => y)
        .filter((y) => !heirs.some(({ box }) => y > box.y - NEAR_PX && y < box.y + box.height + NEAR_PX));
    });
    return heights.length ? Math.round(Math.min(...heights)) : null;
  }
}

/** @type {(reading: Reading, marks: Mark[]) => Map<Node, number>} */
const keysByNode = (reading, marks) => new Map(marks.map(({ key, box }) => [reading.nodeOf(box), key]));
