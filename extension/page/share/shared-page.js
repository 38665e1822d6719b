/** Writes what is shared of a frozen page: only what is needed to show it, and nothing that is blacked out. */

/** @import { Rect } from "../../../static/editor/types.js" */
/** @import { Resource } from "../resources.js" */
/** @import { FrozenElement, FrozenPage, FrozenText, Piece, Sheet } from "./frozen-page.js" */
import { attributesText, escapeHtml } from "../../../static/capture/dom-serializer.js";
import { bottom, holds, overlapDepth, right } from "../../../static/editor/model/geometry.js";
import { isWebAddress } from "../../shared/addresses.js";
import { decoded, looksRandom } from "../../shared/secrets.js";
import {
  CHOICES,
  DRAWING,
  DRAWING_SETTINGS,
  OWN_SETTINGS,
  SETTING,
  SETTINGS,
  SWITCHES,
  TIES,
} from "./allowed-attributes.js";
import { parseCss, withLiterals } from "./css-text.js";
import { BLANK, fileAddress } from "./frozen-page.js";
import { KnownSecrets } from "./known-secrets.js";
import { partsLeftOut, SharedAddresses } from "./shared-addresses.js";
import { lookalike, passes, SharedStyles } from "./shared-styles.js";

/**
 * What the person has settled in the review.
 * @typedef {{url: string, title: string, blackouts: Rect[]}} Choices
 */

const LAYOUT_ATTRIBUTES = ["id", "class", "role", "type", "alt", "href", "src"];
const LONGEST_LAYOUT_ATTRIBUTE = 2048;
const FILE_ATTRIBUTES = new Set(["src", "poster", "background"]);

/**
 * One pixel is only rounding, unless the thing is no larger.
 * @type {(blackouts: Rect[], rect: Rect) => boolean}
 */
const touches = (blackouts, rect) =>
  blackouts.some((blackout) => overlapDepth(blackout, rect) > Math.min(1, rect.width - 1, rect.height - 1));

/**
 * What the person has typed, blacked out or taken from the address, unless the page or its query shows it anyway.
 * @type {(frozen: FrozenPage, choices: Omit<Choices, "title">) => KnownSecrets}
 */
function secretsOf({ typed, texts, address }, { url, blackouts }) {
  const shown = [...texts.values()].flatMap(({ value, words }) =>
    words.map((word) => (word.isShown && !touches(blackouts, word) ? value.slice(word.start, word.end) : "")),
  );
  const covered = [...texts.values()].flatMap(({ value, words }) => {
    const under = words.filter((word) => touches(blackouts, word)).map(({ start, end }) => value.slice(start, end));
    return [under.join(" "), under.join(""), ...under.map((word) => word.replace(/^\p{P}+|\p{P}+$/gu, ""))];
  });
  const secrets = [...typed, ...covered, ...partsLeftOut(address, url)];
  return new KnownSecrets(secrets, `${shown.join(" ")} ${decoded(new URL(url).search)}`);
}

/**
 * The page's title, without what is kept out of the rest.
 * @type {(frozen: FrozenPage, choices: Omit<Choices, "title">) => string}
 */
export function sharedTitle(frozen, choices) {
  const title = secretsOf(frozen, choices).scrub(frozen.reading.layout.title);
  return title.replace(/\S+/g, (word) => (looksRandom(word) ? "…" : word));
}

export class SharedPage {
  /** @type {Map<string, Resource>} */
  #resources = new Map();
  /** @type {Set<string>} */
  #unread = new Set();
  /** @type {Map<string, Sheet>} */
  #sheets = new Map();
  /** @type {Map<FrozenElement, Map<string, string>>} */
  #written = new Map();
  /** @type {Set<string>} */
  #usedIds;
  #frozen;
  #choices;
  #found;
  #addresses;
  #secrets;
  #typed;

  /**
   * @param {FrozenPage} frozen
   * @param {Map<string, Blob | string | null>} found The page's files. A style sheet is text, and null is unread.
   * @param {Choices} choices
   */
  constructor(frozen, found, choices) {
    this.#frozen = frozen;
    this.#found = found;
    this.#choices = choices;
    this.title = choices.title;
    this.#secrets = secretsOf(frozen, choices);
    this.#typed = new KnownSecrets(frozen.typed);
    this.#addresses = new SharedAddresses(frozen.address, choices.url, this.#secrets);
    const elements = [...frozen.elements.values()];
    const linked = elements.flatMap(({ tag, attributes, base }) =>
      tag === "link" ? (this.#sheetAt(fileAddress(attributes.get("href") ?? "", base)) ?? []) : [],
    );
    const generated = [...frozen.generated].filter(([, places]) => !this.#isBlackedOut(places)).map(([text]) => text);
    const everGenerated = [...frozen.generated.keys()];
    this.styles = new SharedStyles([...frozen.sheets, ...linked], elements, {
      sheetAt: (address) => this.#sheetAt(address),
      file: (address, base, kind) => this.#file(address, base, kind),
      mayShow: (text, isContent) =>
        isContent || everGenerated.includes(text)
          ? generated.some((shown) => shown.includes(text))
          : this.#isStyleName(text),
    });
    this.#usedIds = new Set(this.styles.targets);
    for (const { drawing, attributes } of elements) {
      const target = drawing && (attributes.get("href") ?? attributes.get("xlink:href"));
      const isUsed = drawing && (drawing.box ? this.#shows(drawing.box) : drawing.ids.length);
      if (isUsed && target?.startsWith("#")) this.#usedIds.add(target.slice(1));
    }
    this.html = this.#join(frozen.pieces);
    this.resources = [...this.#resources.values()];
    this.unread = [...this.#unread].sort();
  }

  get layout() {
    const { elements, texts, reading } = this.#frozen;
    const nodes = reading.layout.nodes.map((node, index) => {
      const [element, text] = [elements.get(reading.domNodes[index]), texts.get(reading.domNodes[index])];
      if (node.tag === "#text") return { ...node, text: text ? this.text(text).replace(/\s+/g, " ").trim() : "" };
      const written = element && this.#written.get(element);
      const kept = LAYOUT_ATTRIBUTES.flatMap((name) => {
        const value = written?.get(name);
        const whole = name === "href" && value?.startsWith("#") ? this.#choices.url.split("#")[0] + value : value;
        return whole ? [[name, whole.slice(0, LONGEST_LAYOUT_ATTRIBUTE)]] : [];
      });
      return { ...node, attributes: kept.length ? Object.fromEntries(kept) : undefined };
    });
    const string = (/** @type {string} */ name) => (this.#isStyleName(name) ? name : "");
    const styles = reading.layout.styles.map((style) => ({
      ...style,
      "font-family": withLiterals(style["font-family"], { address: () => "", string }),
    }));
    return { ...reading.layout, url: this.#choices.url, title: this.title, styles, nodes };
  }

  /** The black boxes are drawn by a style, so that the archive has them and no path changes. */
  head() {
    const { url, blackouts } = this.#choices;
    const base = `<base href="${escapeHtml(url.split("#")[0])}">`;
    if (!blackouts.length) return base;
    const layers = blackouts.map(
      ({ x, y, width, height }) => `linear-gradient(#000,#000) ${x}px ${y}px/${width}px ${height}px no-repeat`,
    );
    const size = `width:${Math.max(...blackouts.map(right))}px;height:${Math.max(...blackouts.map(bottom))}px`;
    const place = "position:absolute;left:0;top:0;z-index:2147483647;pointer-events:none";
    return `${base}<style>:root::after{content:"";${place};${size};background:${layers.join()}}</style>`;
  }

  /** @param {FrozenText} text */
  text({ value, words, blankWidth }) {
    let [kept, from] = ["", 0];
    for (const word of words) {
      if (word.isShown && this.#shows(word)) continue;
      kept += value.slice(from, word.start) + BLANK.repeat(Math.max(1, Math.round(word.width / blankWidth)));
      from = word.end;
    }
    return kept + value.slice(from);
  }

  /** @param {FrozenElement} element */
  attributes(element) {
    const { tag, attributes, isField, labels, size, losesSize, frame, box } = element;
    /** @type {Map<string, string>} */
    const kept = new Map();
    for (const [name, value] of attributes) {
      const isChoice = CHOICES.has(name) && (isField || tag === "option" || tag === "input" || tag.includes("-"));
      if (isChoice && !labels.includes(name)) continue;
      let shared = this.#allowed(element, name, value);
      const tests = [...(this.styles.tests.get(name.toLowerCase())?.values() ?? [])];
      const isFixed = name === "style" || FILE_ATTRIBUTES.has(name) || tag === "link";
      const isMistaken = tests.some((test) => passes(test, value) !== (shared !== null && passes(test, shared)));
      if (isMistaken && !isFixed) shared = lookalike(tests, value, name === "class" ? (shared ?? "") : "");
      if (shared !== null) kept.set(name, shared);
    }
    if (frame && tag === "iframe" && !kept.has("src")) kept.set("srcdoc", this.#join(frame));
    const isUnread = !this.#resources.has(kept.get("src") ?? "") && !kept.get("src")?.startsWith("data:");
    if (size && (losesSize || (tag === "img" && isUnread) || (box && !this.#shows(box)))) {
      kept.set("style", (kept.get("style") ?? "") + size);
    }
    this.#written.set(element, kept);
    return attributesText(kept);
  }

  /**
   * What may be shared of an attribute, whatever selectors ask of it. Null is nothing.
   * @type {(element: FrozenElement, name: string, value: string) => string | null}
   */
  #allowed(element, name, value) {
    const { tag, base, box, drawing, labels, link } = element;
    const isShown = Boolean(box && this.#shows(box));
    const isPlain = (/** @type {string} */ text) => !this.#addresses.isSecret(text);
    // An element that reaches beyond a black box is not what that hides.
    const isNamed = box && !this.#choices.blackouts.some((blackout) => holds(blackout, box));
    const mayName = (/** @type {string} */ word) => isNamed && /^[\w:/-]+$/.test(word) && isPlain(word);
    if (name === "style") return this.styles.write(element.style) || null;
    if (name === "class") {
      const words = value.split(/\s+/);
      return words.filter((word) => this.styles.names.has(`.${word.toLowerCase()}`) || mayName(word)).join(" ") || null;
    }
    if (name === "id") {
      const isNeeded = this.styles.names.has(`#${value.toLowerCase()}`) || this.#usedIds.has(value);
      return isNeeded || mayName(value) ? value : null;
    }
    if (SWITCHES.has(name)) return "";
    if (SETTINGS.has(name) || OWN_SETTINGS.get(tag)?.has(name) || (drawing && DRAWING_SETTINGS.has(name))) {
      // A custom element may mean anything by these names.
      const isSetting = tag.includes("-") ? isPlain(value) : !looksRandom(value);
      return isSetting && SETTING.test(value) ? value : null;
    }
    if (TIES.has(name) || (tag === "slot" && name === "name")) return looksRandom(value) ? "slot" : value;
    if (labels.includes(name) && (["alt", "value", "placeholder"].includes(name) || this.styles.read.has(name))) {
      if (!isShown) return null;
      return this.#frozen.typed.includes(value) ? "…" : this.#typed.scrub(value);
    }
    if (/^(progress|meter|li)$/.test(tag) && /^(value|min|max|low|high|optimum)$/.test(name)) {
      return isShown && Number.isFinite(Number(value)) ? value : null;
    }
    const isLink = name === "href" || name === "xlink:href";
    if (isLink && tag === "a") return link && this.#shows(link) ? this.#addresses.link(value, base) : "#";
    if (isLink && tag === "link") return this.#file(value, base, "sheet");
    if (name === "src" && (tag === "iframe" || tag === "frame")) return this.#frameAddress(element, value);
    if ((tag === "object" && name === "data") || (tag === "embed" && name === "src")) {
      // A document would bring along what it hides.
      const file = this.#found.get(fileAddress(value, base));
      const isPicture = typeof file === "object" && file?.type.startsWith("image/");
      return isPicture && isShown ? this.#file(value, base, "picture") : null;
    }
    if (FILE_ATTRIBUTES.has(name)) {
      const isPicture = name !== "src" || tag === "img" || tag === "input";
      return isPicture && isShown ? this.#file(value, base, "picture") : null;
    }
    if (!drawing) return null;
    const isDrawn = (drawing.box && this.#shows(drawing.box)) || drawing.ids.some((id) => this.#usedIds.has(id));
    if (isLink) return isDrawn ? this.#file(value, base, "picture") : null;
    if (!DRAWING.has(name) || !(isDrawn || name === "viewBox")) return null;
    const address = (/** @type {string} */ target) => (target.includes("#") ? `#${target.split("#")[1]}` : "");
    return withLiterals(value, { address, string: (text) => text });
  }

  /** @type {(element: FrozenElement, written: string) => string | null} */
  #frameAddress(element, written) {
    const { box, base, frame } = element;
    const address = written.trim() && fileAddress(written, base);
    if (!box || !isWebAddress(address) || (!frame && !this.#shows(box))) return null;
    const url = this.#addresses.file(address, element);
    if (frame) this.#keep(url, new Blob([this.#join(frame)], { type: "text/html; charset=utf-8" }));
    else this.#unread.add(url);
    return url;
  }

  /**
   * Puts a file in the archive if the page shows it, and gives its address there.
   * @type {(written: string, base: string, kind: "sheet" | "font" | "picture") => string | null}
   */
  #file(written, base, kind) {
    if (written.startsWith("#")) return written;
    const { pictures, address: page } = this.#frozen;
    // A variable's address is resolved where the variable is used.
    const [own, atPage] = [fileAddress(written, base), fileAddress(written, page)];
    const address = kind === "picture" && !pictures.has(own) ? atPage : own;
    const places = pictures.get(address);
    if (kind === "picture" && (!places || this.#isBlackedOut(places))) return null;
    if (address.startsWith("data:")) return kind === "sheet" ? null : written;
    if (!isWebAddress(address) || (kind === "font" && !this.#found.has(address))) return null;
    const url = this.#addresses.file(address);
    const [body, sheet] = [this.#found.get(address), kind === "sheet" && this.#sheetAt(address)];
    if (sheet && !this.#resources.has(url)) {
      // Sheets may import each other.
      this.#keep(url, new Blob());
      this.#keep(url, new Blob([this.styles.write(sheet)], { type: "text/css; charset=utf-8" }));
    } else if (kind !== "sheet" && body && typeof body !== "string") this.#keep(url, body);
    else if (!sheet) this.#unread.add(url);
    const part = /#[\w-]+$/.exec(written)?.[0] ?? "";
    return url + (this.#addresses.isSecret(part) ? "" : part);
  }

  /** @type {(url: string, body: Blob) => void} */
  #keep(url, body) {
    this.#resources.set(url, { url, content_type: body.type, body });
  }

  /** @param {string} address */
  #sheetAt(address) {
    const text = this.#found.get(address);
    if (typeof text === "string" && !this.#sheets.has(address)) {
      this.#sheets.set(address, { statements: parseCss(text), base: address });
    }
    return this.#sheets.get(address);
  }

  /** @param {Piece[]} pieces */
  #join(pieces) {
    return pieces.map((piece) => (typeof piece === "string" ? piece : piece(this))).join("");
  }

  /** @param {string} text A font's name, say, which a word in common with a secret must not break. */
  #isStyleName(text) {
    return !looksRandom(text) && !this.#secrets.has(text);
  }

  /** @param {Rect} rect */
  #shows(rect) {
    return !touches(this.#choices.blackouts, rect);
  }

  /** @param {Rect[]} places What is blacked out in one place is shared in none. */
  #isBlackedOut(places) {
    return !places.every((place) => this.#shows(place));
  }
}
