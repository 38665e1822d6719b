/** What is shared of a page's CSS: the rules that can apply to it, and of their strings those that show. */

/** @import { AttributeTest, Statement } from "./css-text.js" */
/** @import { FrozenElement, Sheet } from "./frozen-page.js" */
import { literalsIn, readSelectors, withLiterals } from "./css-text.js";
import { fileAddress } from "./frozen-page.js";

const KEPT_AT_RULES =
  /^@(-\w+-)?(media|supports|layer|container|scope|import|namespace|font-face|keyframes|property|counter-style)\b/i;
const WITH_DESCRIPTORS = /^@(font-face|property|counter-style)/i;
/** Such a string is an icon, a bullet or a quotation mark. */
const LONGEST_SIGN = 3;

/** @param {string} declaration */
const propertyOf = (declaration) => declaration.slice(0, Math.max(0, declaration.indexOf(":"))).trim();

/**
 * @typedef {object} Sources
 * @property {(address: string) => Sheet | undefined} sheetAt
 * @property {(address: string, base: string, kind: "sheet" | "font" | "picture") => string | null} file
 * @property {(text: string, isContent: boolean) => boolean} mayShow
 */

export class SharedStyles {
  /** Each `.class` and `#id` that a shared rule names, in lower case. @type {Set<string>} */
  names = new Set();
  /** What shared rules ask of each attribute. @type {Map<string, Map<string, AttributeTest>>} */
  tests = new Map();
  /** The attributes that `attr()` reads. @type {Set<string>} */
  read = new Set();
  /** The ids that `url(#id)` leads to. @type {Set<string>} */
  targets = new Set();
  /** @type {Set<Statement>} */
  #kept = new Set();
  /** @type {Set<string>} */
  #present = new Set();
  /** @type {Set<string>} */
  #usedVariables = new Set();
  /** The properties whose strings are shown as text. */
  #contents = new Set(["content"]);
  /** @type {Map<string, string[]>} */
  #variables = new Map();
  /** @type {Map<string, boolean>} */
  #properties = new Map();
  /** @type {Set<Sheet>} */
  #surveyed = new Set();
  #sources;

  /**
   * @param {Sheet[]} sheets
   * @param {FrozenElement[]} elements
   * @param {Sources} sources
   */
  constructor(sheets, elements, sources) {
    this.#sources = sources;
    for (const { attributes, drawing } of elements) {
      for (const [name, value] of attributes) {
        if (name === "class") for (const word of value.split(/\s+/)) this.#present.add(`.${word.toLowerCase()}`);
        if (name === "id") this.#present.add(`#${value.toLowerCase()}`);
        this.#present.add(`${name.replace("xlink:", "")}=${value}`.toLowerCase());
        if (drawing && name !== "style") this.#noteUses(value);
      }
    }
    for (const sheet of [...sheets, ...elements.map(({ style }) => style)]) this.#surveySheet(sheet);
    // The set grows while it is walked.
    for (const name of this.#usedVariables) this.#variables.get(name)?.forEach((value) => this.#noteUses(value));
    for (const name of this.#contents) {
      const uses = String(this.#variables.get(name)).matchAll(/var\(\s*([^\s,)]+)/g);
      for (const [, variable] of uses) this.#contents.add(variable);
    }
  }

  /** @param {Sheet} sheet */
  write({ statements, base }) {
    return this.#write(statements, base, "");
  }

  /** @param {Sheet | undefined} sheet */
  #surveySheet(sheet) {
    if (!sheet || this.#surveyed.has(sheet)) return;
    this.#surveyed.add(sheet);
    this.#survey(sheet.statements, sheet.base, "");
  }

  /** @type {(statements: Statement[], base: string, around: string) => void} */
  #survey(statements, base, around) {
    for (const statement of statements) {
      const { head, body } = statement;
      const property = propertyOf(head);
      if (head.startsWith("@")) {
        if (!KEPT_AT_RULES.test(head)) continue;
        if (/^@scope/i.test(head)) this.#select(head);
        if (/^@import/i.test(head)) {
          this.#surveySheet(this.#sources.sheetAt(fileAddress(literalsIn(head).addresses[0] ?? "", base)));
        }
        if (/^@container/i.test(head)) this.#noteUses(head);
      } else if (body) {
        if (property.startsWith("--") || !this.#select(head)) continue;
      } else {
        const isVariable = property.startsWith("--");
        if (!isVariable && !WITH_DESCRIPTORS.test(around) && !this.#isProperty(property)) continue;
        if (!isVariable) this.#noteUses(head);
        const isNoted = isVariable || property === "content";
        if (isNoted && !this.#variables.get(property)?.push(head)) this.#variables.set(property, [head]);
      }
      this.#kept.add(statement);
      if (body) this.#survey(body, base, head);
    }
  }

  /** @param {string} name Another browser's own properties count. */
  #isProperty(name) {
    if (!this.#properties.has(name)) {
      this.#properties.set(name, /^-(webkit|moz)-[a-z-]+$/.test(name) || CSS.supports(name, "initial"));
    }
    return this.#properties.get(name);
  }

  /**
   * @param {string} selectors
   * @returns {boolean} Whether the page has what one of them needs.
   */
  #select(selectors) {
    const { names, tests, needs } = readSelectors(selectors);
    if (!needs.some((needed) => needed.every((need) => this.#present.has(need)))) return false;
    for (const name of names) this.names.add(name);
    for (const test of tests) {
      this.tests.set(test.name, (this.tests.get(test.name) ?? new Map()).set(JSON.stringify(test), test));
    }
    return true;
  }

  /** @param {string} value */
  #noteUses(value) {
    for (const [, use, name] of value.matchAll(/(var|style|attr|url)\(\s*["']?(?!data:)([^\s,:)"']+)/g)) {
      if (use === "attr") this.read.add(name);
      else if (use !== "url") this.#usedVariables.add(name);
      else if (name.startsWith("#")) this.targets.add(name.slice(1));
    }
  }

  /** @type {(statements: Statement[], base: string, around: string) => string} */
  #write(statements, base, around) {
    const written = statements.map((statement) => {
      const { head, body } = statement;
      if (!this.#kept.has(statement)) return "";
      if (body) {
        const isUnused = /^@property/i.test(head) && !this.#usedVariables.has(head.split(/\s+/)[1]);
        const inside = isUnused ? "" : this.#write(body, base, head);
        // An empty layer still takes its place in their order.
        return inside || /^@layer/i.test(head) ? `${head}{${inside}}\n` : "";
      }
      const property = propertyOf(head);
      if (property.startsWith("--") && !this.#usedVariables.has(property)) return "";
      if (/^@namespace/i.test(head)) return `${head};`;
      const kind = /^@import/i.test(head) ? "sheet" : /^@font-face/i.test(around) ? "font" : "picture";
      const isContent = this.#contents.has(property.startsWith("--") ? property : property.toLowerCase());
      const namesAreas = /^grid(-template(-areas)?)?$/i.test(property);
      return `${withLiterals(head, {
        address: (address) => this.#sources.file(address, base, kind) ?? "data:,",
        string: (text) =>
          namesAreas || text.length <= LONGEST_SIGN || this.#sources.mayShow(text, isContent) ? text : "",
      })};`;
    });
    return written.join("");
  }
}

/** @type {(test: AttributeTest, value: string) => boolean} */
export function passes({ operator, operand, ignoresCase }, value) {
  const [wanted, given] = ignoresCase ? [operand.toLowerCase(), value.toLowerCase()] : [operand, value];
  if (operator === "" || operator === "=") return !operator || given === wanted;
  if (operator === "|=") return given === wanted || given.startsWith(`${wanted}-`);
  if (operator === "~=") return given.split(/\s+/).includes(wanted);
  if (operator === "^=") return wanted !== "" && given.startsWith(wanted);
  return wanted !== "" && (operator === "$=" ? given.endsWith(wanted) : given.includes(wanted));
}

/**
 * A value that selectors take for the true one, and that holds only what they say themselves.
 * @param {AttributeTest[]} tests
 * @param {string} value
 * @param {string} [kept] What may be shared of it anyway.
 */
export function lookalike(tests, value, kept = "") {
  const passed = tests.filter((test) => test.operator && passes(test, value));
  if (!value || passed.some(({ operator }) => operator === "=")) return value;
  if (tests.every(({ operator }) => !operator)) return kept;
  /** @type {(...operators: string[]) => string[]} */
  const operands = (...operators) =>
    passed
      .filter(({ operator }) => operators.includes(operator))
      .map(({ operator, operand }) => (operator === "|=" ? `${operand}-` : operand))
      .sort((a, b) => b.length - a.length);
  const [[start = "_"], [end = "_"]] = [operands("^=", "|="), operands("$=")];
  return [start, ...operands("~=", "*="), kept, end].filter(Boolean).join(" ");
}
