/** Drafts and preferences in this browser, kept apart for each person. */

/** @import { DraftStore, Preferences } from "../types.js" */

/** @type {(person: string, name: string) => DraftStore} */
export function draftStore(person, name) {
  const key = `mob:${person}:draft:${name}`;
  return {
    load: () => JSON.parse(localStorage.getItem(key) ?? "null"),
    save: (draft) => localStorage.setItem(key, JSON.stringify(draft)),
    clear: () => localStorage.removeItem(key),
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
