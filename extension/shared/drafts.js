/** Drafts of live pages. They stay in this browser, since such a page may be private. */

/** @import { Draft, Versions } from "../../static/editor/types.js" */
import { isAmong, readDraft } from "../../static/editor/kept.js";

/**
 * One person's drafts of one address, each sitting's under a key of its own.
 * @param {string} server
 * @param {string} person
 * @param {string} url
 */
export function pageDrafts(server, person, url) {
  // The first release kept its one draft under this very key.
  const base = `draft ${server} ${person} ${url}`;

  /** @returns {Promise<[string, Draft][]>} */
  async function stored() {
    const keys = (await chrome.storage.local.getKeys()).filter((key) => key === base || key.startsWith(`${base} `));
    return Object.entries(await chrome.storage.local.get(keys)).flatMap(([key, value]) => {
      const draft = readDraft(value);
      return draft ? [[key, draft]] : [];
    });
  }

  /** @param {Versions} versions */
  async function remove(versions) {
    if (!Object.keys(versions).length) return;
    const gone = (await stored()).filter(([, draft]) => isAmong(versions, draft));
    await chrome.storage.local.remove(gone.map(([key]) => key));
  }

  return {
    remove,
    all: async () => (await stored()).map(([, draft]) => draft),
    /** @param {Draft} draft */
    async save(draft) {
      await chrome.storage.local.set({ [`${base} ${draft.sitting}`]: draft });
      await remove(draft.covers);
    },
  };
}
