/**
 * Reads CSS from its text, without its comments. The browser's own rules would not do: it cannot write a shorthand
 * with `var()` back once a later declaration has changed a part of it.
 */

/** @typedef {{head: string, body?: Statement[]}} Statement A declaration, or a rule with or without a block. */

const STRING = String.raw`"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'`;
const BARE_ADDRESS = String.raw`(?:[^\s"'()\\]|\\[^])*`;
const TOKEN = new RegExp(String.raw`/\*[^]*?(?:\*/|$)|${STRING}|url\(\s*${BARE_ADDRESS}\s*\)|\\[^]|[{};()]`, "gi");
const LITERAL = new RegExp(String.raw`\\[^]|url\(\s*(${STRING}|${BARE_ADDRESS})\s*\)|(type\(\s*)?(${STRING})`, "gi");
const NAME = String.raw`(?:[\w\u0080-\uffff-]|\\[0-9a-f]{1,6}\s?|\\[^])+`;
const ATTRIBUTE = String.raw`\[\s*(?:[\w*]*\|(?!=))?(${NAME})\s*(?:([~|^$*]?=)\s*(${STRING}|${NAME})\s*([is])?\s*)?\]`;
const SELECTOR_PART = new RegExp(String.raw`${ATTRIBUTE}|([.#])(?!\d)(${NAME})|\\[^]|[(),]`, "gi");

/** @type {(text: string) => Statement[]} */
export function parseCss(text) {
  /** @type {Statement[][]} */
  const open = [[]];
  let [head, from, depth] = ["", 0, 0];
  const finish = () => {
    if (head.trim()) open[open.length - 1].push({ head: head.trim() });
    head = "";
  };
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    head += text.slice(from, index);
    from = index + token.length;
    if (token === "(") depth++;
    if (token === ")") depth = Math.max(0, depth - 1);
    if (token.startsWith("/*")) continue;
    if (token === "{") {
      const rule = { head: head.replace(/<!--|-->/g, "").trim(), body: [] };
      open[open.length - 1].push(rule);
      open.push(rule.body);
      [head, depth] = ["", 0];
    } else if (token === "}" || (token === ";" && !depth)) {
      finish();
      depth = 0;
      if (token === "}" && open.length > 1) open.pop();
    } else head += token;
  }
  head += text.slice(from);
  finish();
  return open[0];
}

/** @param {string} written A name, or a string with its quotes. */
function unescaped(written) {
  return written
    .replace(/^(["'])([^]*)\1$/, "$2")
    .replace(/\\(?:([0-9a-f]{1,6})\s?|\n|([^]))/gi, (_, code, character = "") =>
      code ? String.fromCodePoint(Math.min(parseInt(code, 16), 0x10ffff)) : character,
    );
}

/** @param {string} text */
const quoted = (text) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\a ")}"`;

/**
 * Changes the addresses and the other strings in a declaration or an `@import`.
 * @type {(text: string, change: {address: (address: string) => string, string: (text: string) => string}) => string}
 */
export function withLiterals(text, change) {
  const stringsAreAddresses = /image-set\(|^@import/i.test(text);
  return text.replace(LITERAL, (whole, address, type, string) => {
    if (address !== undefined) return `url(${quoted(change.address(unescaped(address)))})`;
    if (!string || type) return whole;
    const value = unescaped(string);
    const changed = stringsAreAddresses ? change.address(value) : change.string(value);
    return changed === value ? whole : quoted(changed);
  });
}

/** @param {string} text */
export function literalsIn(text) {
  const found = { addresses: /** @type {string[]} */ ([]), strings: /** @type {string[]} */ ([]) };
  /** @type {(list: string[]) => (value: string) => string} */
  const noteIn = (list) => (value) => (list.push(value), value);
  withLiterals(text, { address: noteIn(found.addresses), string: noteIn(found.strings) });
  return found;
}

/**
 * @typedef {{name: string, operator: string, operand: string, ignoresCase: boolean}} AttributeTest
 * @typedef {object} Selection
 * @property {string[]} names Each `.class` and `#id`, in lower case.
 * @property {AttributeTest[]} tests
 * @property {string[][]} needs For each selector of the list, the names and `name=value` without which it cannot match.
 */

/** @type {(selectors: string) => Selection} */
export function readSelectors(selectors) {
  /** @type {Selection} */
  const found = { names: [], tests: [], needs: [[]] };
  let depth = 0;
  for (const [whole, attribute, operator = "", operand = "", flag, sign, name] of selectors.matchAll(SELECTOR_PART)) {
    let need = "";
    if (whole === "(") depth++;
    else if (whole === ")") depth--;
    else if (whole === "," && !depth) found.needs.push([]);
    else if (sign) found.names.push((need = sign + unescaped(name).toLowerCase()));
    else if (attribute) {
      const test = { name: unescaped(attribute).toLowerCase(), operator, operand: unescaped(operand) };
      found.tests.push({ ...test, ignoresCase: flag?.toLowerCase() === "i" });
      if (operator === "=") need = `${test.name}=${test.operand.toLowerCase()}`;
    }
    if (need && !depth) found.needs[found.needs.length - 1].push(need);
  }
  return found;
}
