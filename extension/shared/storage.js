/** What the extension remembers, in the browser's storage for it. */

/** @import { Preferences } from "../../static/editor/types.js" */
/** @import { Recorded } from "../page/page-view.js" */
/** @import { Account, Collection, PageRecord, Person, Task } from "./types.js" */

/**
 * @typedef {object} Stored
 * @property {string} server
 * @property {string} language
 * @property {Account} account
 * @property {Collection[]} collections As the server last gave them, for working while it is down.
 * @property {string} collection The one last chosen.
 * @property {Task} task
 * @property {Preferences} preferences
 * @property {(Person & {url: string, title: string, reason: string})[]} notCounted Until the person has read them.
 */

/**
 * @template {keyof Stored} Key
 * @param {Key} key
 * @returns {Promise<Stored[Key] | undefined>}
 */
export async function recall(key) {
  return /** @type {Partial<Stored>} */ (await chrome.storage.local.get(key))[key];
}

/** @param {Partial<Stored>} values */
export const remember = (values) => chrome.storage.local.set(values);

/** @param {(keyof Stored)[]} keys */
export const forget = (...keys) => chrome.storage.local.remove(keys);

/**
 * One person's work on one address. Each field is stored by itself, so that two writes never undo each other.
 * @param {string} server
 * @param {string} person
 * @param {string} url
 */
export function pageRecord(server, person, url) {
  const keyOf = (/** @type {string} */ field) => `${field} ${server} ${person} ${url}`;
  return {
    /** @type {<Field extends keyof PageRecord>(field: Field) => Promise<PageRecord[Field]>} */
    get: async (field) => /** @type {any} */ ((await chrome.storage.local.get(keyOf(field)))[keyOf(field)]),
    /** @type {<Field extends keyof PageRecord>(field: Field, value: PageRecord[Field]) => Promise<void>} */
    set: (field, value) => chrome.storage.local.set({ [keyOf(field)]: value }),
  };
}

/**
 * Views on which a person has worked.
 * @type {(server: string, person: string, isWanted: (url: string) => boolean) => Promise<Recorded[]>}
 */
export async function recordedViews(server, person, isWanted) {
  const prefix = `view ${server} ${person} `;
  const all = await chrome.storage.local.getKeys();
  const keys = all.filter((key) => key.startsWith(prefix) && isWanted(key.slice(prefix.length)));
  const stored = /** @type {Record<string, Recorded["sighting"]>} */ (await chrome.storage.local.get(keys));
  return Object.entries(stored).map(([key, sighting]) => ({ home: key.slice(prefix.length), sighting }));
}
