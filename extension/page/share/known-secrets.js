/** Finds what a person has typed, blacked out or taken from the address, however a page spells its copies. */

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, "gu");
const SHORTEST_SECRET = 4;

/** @param {string} text Its words, without case and whatever parts them. */
const wordsOf = (text) => (text.match(WORD) ?? []).map((word) => word.toLowerCase());

export class KnownSecrets {
  /** By their first word, the longest first. @type {Map<string, string[][]>} */
  #phrases = new Map();

  /**
   * @param {string[]} secrets
   * @param {string} [shown] What is shared anyway. Nothing in it is a secret.
   */
  constructor(secrets, shown = "") {
    const open = secrets.length ? ` ${wordsOf(shown).join(" ")} ` : "";
    const phrases = [...new Set(secrets)]
      .filter(({ length }) => length >= SHORTEST_SECRET)
      .map(wordsOf)
      .filter((words) => words.length && !open.includes(` ${words.join(" ")} `))
      .sort((a, b) => b.length - a.length);
    for (const words of phrases) {
      if (!this.#phrases.get(words[0])?.push(words)) this.#phrases.set(words[0], [words]);
    }
  }

  /** @param {string} text Only whole words are taken out of it. */
  scrub(text) {
    if (!this.#phrases.size) return text;
    const [places, words] = [[...text.matchAll(WORD)], wordsOf(text)];
    let [kept, from] = ["", 0];
    for (let at = 0; at < words.length; at++) {
      const candidates = this.#phrases.get(words[at]);
      const phrase = candidates?.find((each) => each.every((word, step) => word === words[at + step]));
      if (!phrase) continue;
      kept += `${text.slice(from, places[at].index)}…`;
      at += phrase.length - 1;
      from = places[at].index + places[at][0].length;
    }
    return kept + text.slice(from);
  }

  /** @param {string} text */
  occurIn(text) {
    return this.scrub(text) !== text;
  }

  /** @param {string} text Whether it is one secret and nothing else. */
  has(text) {
    const words = wordsOf(text);
    return this.#phrases.get(words[0])?.some((phrase) => phrase.join() === words.join()) ?? false;
  }
}
