/** What this browser keeps, apart for each person: drafts that the server does not have yet, and preferences. */

/** @import { Draft, Preferences } from "../types.js" */
import { readDraft } from "../kept.js";

/** @typedef {{key: string, capture: string, name: string, draft: Draft & {path?: string}}} WaitingDraft */

/** @param {string} person */
export function draftShelf(person) {
  const prefix = `mob:${person}:draft:`;
  /** @type {(key: string) => WaitingDraft[]} */
  const read = (key) => {
    // The first release's keys end after the name.
    const [capture, name = ""] = key.slice(prefix.length).split(":");
    const draft = readDraft(unlessRefused(() => JSON.parse(localStorage.getItem(key) ?? "null")));
    return draft ? [{ key, capture, name, draft }] : [];
  };
  return {
    /** @returns {WaitingDraft[]} */
    all: () =>
      Object.keys(unlessRefused(() => localStorage) ?? {}).flatMap((key) => (key.startsWith(prefix) ? read(key) : [])),
    /** @type {(capture: string, name: string, draft: WaitingDraft["draft"]) => WaitingDraft} */
    wrap: (capture, name, draft) => ({ key: `${prefix}${capture}:${name}:${draft.sitting}`, capture, name, draft }),
    /** @type {(waiting: WaitingDraft) => boolean} False where the browser refuses. */
    put: ({ key, draft }) => unlessRefused(() => localStorage.setItem(key, JSON.stringify(draft)) ?? true) ?? false,
    /** @param {WaitingDraft} waiting It stays where it has been edited since. */
    take({ key, draft }) {
      if (read(key).some((now) => now.draft.version <= draft.version)) localStorage.removeItem(key);
    },
  };
}

/**
 * Where the browser refuses to store them, preferences last for the visit.
 * @param {string} person
 */
export function preferenceStore(person) {
  const key = `mob:${person}:editor`;
  return {
    preferences: unlessRefused(() => JSON.parse(localStorage.getItem(key) ?? "{}")),
    savePreferences: (/** @type {Preferences} */ values) =>
      unlessRefused(() => localStorage.setItem(key, JSON.stringify(values))),
  };
}

/** @param {() => any} access */
function unlessRefused(access) {
  try {
    return access();
  } catch {
    return undefined;
  }
}
