/**
 * One view of a page, to which a draft belongs. A single-page app changes its address and its content in either order,
 * and other pages change only their address. So a view is left when both have changed.
 */

/** @import { Setup } from "../shared/types.js" */
/** @import { Portrait } from "./likeness.js" */
/** @import { Reading } from "./reading.js" */
import { pageAddress } from "../shared/addresses.js";
import { pageRecord, recordedViews } from "../shared/storage.js";
import { isTaskAt } from "../shared/tasks.js";
import { differenceFrom, portraitOf } from "./likeness.js";

/**
 * A view as it was when the person last worked on it.
 * @typedef {object} Sighting
 * @property {string} address
 * @property {string} [entry] The tab's history entry, which outlasts `replaceState` and a reload.
 * @property {Portrait} portrait
 *
 * @typedef {{home: string, sighting: Sighting}} Recorded The work is kept under `home`.
 */

/** The share of a view, such as its adverts, that may change along with its query, or with its path. */
const QUERY_TOLERANCE = 0.05;
const PATH_TOLERANCE = 0.02;

export class PageView {
  #sighting;
  #hasWork;
  #others;
  #siteRecord;

  /** @type {(setup: Setup, reading: Reading) => Promise<PageView>} */
  static async find(setup, reading) {
    const address = currentAddress();
    const { server, person, task } = setup;
    const isTask = task && isTaskAt(task, pageAddress(address));
    const exact = isTask ? task.url : address;
    // A page may have rewritten its path too. It is then the one on this site that was last worked on.
    const latest = await pageRecord(server, person, location.origin).get("latest");
    const recorded = await recordedViews(server, person, (home) => home === latest || routeOf(home) === routeOf(exact));
    const own = recorded.find(({ home }) => home === exact);
    const found = own ?? (isTask ? undefined : recorded.find(({ sighting }) => isShown(sighting, reading)));
    const sighting = found?.sighting ?? sightingOf(reading, address);
    const others = recorded.filter((other) => other !== found);
    return new PageView(setup, { home: found?.home ?? exact, sighting }, Boolean(found), others);
  }

  /**
   * @param {Setup} setup
   * @param {Recorded} recorded
   * @param {boolean} hasWork
   * @param {Recorded[]} others
   */
  constructor({ server, person, task }, { home, sighting }, hasWork, others) {
    this.home = home;
    this.task = task && isTaskAt(task, pageAddress(home)) ? task : undefined;
    this.record = pageRecord(server, person, home);
    this.#siteRecord = pageRecord(server, person, location.origin);
    this.#sighting = sighting;
    this.#hasWork = hasWork;
    this.#others = others;
  }

  /** The addresses with work that differ from this one's only in the query. */
  get relatives() {
    return this.#others.map(({ home }) => home).filter((home) => routeOf(home) === routeOf(this.home));
  }

  /**
   * The page may have changed since the work was last open.
   * @param {Reading} reading
   */
  async catchUp(reading) {
    if (this.#hasWork && this.#isAtOwnAddress) await this.noteWork(reading);
  }

  /** @param {Reading} reading What the person has worked on. */
  async noteWork(reading) {
    if (this.hasGivenWayIn(reading)) return;
    this.#hasWork = true;
    this.#sighting = sightingOf(reading, this.#trueAddress(reading));
    await Promise.all([this.record.set("view", this.#sighting), this.#siteRecord.set("latest", this.home)]);
  }

  /** @param {Reading} reading */
  isLeft(reading) {
    // A view that is drawn late is only now seen to be one with a draft.
    if (!this.#hasWork && !this.task && this.#others.some(({ sighting }) => isShown(sighting, reading))) return true;
    if (this.#isAtOwnAddress) return false;
    const { address, entry } = this.#sighting;
    const hasNavigated = entry !== currentEntry() && routeOf(address) !== routeOf(currentAddress());
    // Far down a page, a new path may only name the story that is in sight.
    if (hasNavigated && !(this.#hasWork && reading.sight.top > 0)) return true;
    return !isAlike(this.#sighting, reading, !this.#hasWork || entry !== currentEntry());
  }

  /** @param {Reading} reading Whether it shows another view, whatever the page shows by now. */
  hasGivenWayIn(reading) {
    return !this.#isAtOwnAddress && !isAlike(this.#sighting, reading, false);
  }

  /** @param {Reading} reading The address to store it under. */
  addressOf(reading) {
    return this.task?.url ?? pageAddress(this.#trueAddress(reading));
  }

  get #isAtOwnAddress() {
    const isAtTask = this.task && isTaskAt(this.task, pageAddress(location.href));
    return isAtTask || [this.#sighting.address, this.home].includes(currentAddress());
  }

  /** @param {Reading} reading The view's own address is true only of the very same content. */
  #trueAddress(reading) {
    const { lost, gained } = differenceFrom(this.#sighting.portrait, reading);
    return lost || gained || this.home === currentAddress() ? currentAddress() : this.#sighting.address;
  }
}

/** With any fragment that is no place in the page, since it may be a route. */
export function currentAddress() {
  const address = pageAddress(location.href);
  const name = location.hash.slice(1);
  const isPlace = !name || document.querySelector(":target") || document.getElementById(name);
  return isPlace || address.includes("#") ? address : address + location.hash;
}

/** @returns {string | undefined} */
function currentEntry() {
  return /** @type {{navigation?: {currentEntry?: {key: string}}}} */ (window).navigation?.currentEntry?.key;
}

/**
 * An address without its query, and without that of its hash route.
 * @param {string} address
 */
function routeOf(address) {
  const { origin, pathname, hash } = new URL(pageAddress(address));
  return origin + pathname + hash.split("?")[0];
}

/** @type {(reading: Reading, address: string) => Sighting} */
function sightingOf(reading, address) {
  return { address, entry: currentEntry(), portrait: portraitOf(reading) };
}

/**
 * Whether the page shows a view under an address that it has given itself.
 * @type {(sighting: Sighting, reading: Reading) => boolean}
 */
function isShown(sighting, reading) {
  const isSameEntry = Boolean(sighting.entry) && sighting.entry === currentEntry();
  const isRelated = isSameEntry || routeOf(sighting.address) === routeOf(currentAddress());
  return isRelated && isAlike(sighting, reading, !isSameEntry);
}

/** @type {(sighting: Sighting, reading: Reading, countsGains: boolean) => boolean} */
function isAlike({ address, portrait }, reading, countsGains) {
  const { lost, gained, isRetitled } = differenceFrom(portrait, reading);
  const isSameRoute = routeOf(address) === routeOf(currentAddress());
  const change = Math.max(lost, countsGains || !isSameRoute ? gained : 0);
  return !isRetitled && change <= (isSameRoute ? QUERY_TOLERANCE : PATH_TOLERANCE);
}
