/** The popup's building blocks. Every action comes with its help, which the Help button shows. */

import { createTexts } from "../../static/editor/texts.js";
import { button, element } from "../../static/editor/ui/dom.js";
import { currentLanguage, loadMessages } from "../shared/language.js";
import { LoginExpired, Unreachable } from "../shared/server.js";

export const language = await currentLanguage();
export const messages = await loadMessages(language);
export const texts = createTexts(messages, "mob_");

/** @type {(kind: "error" | "warning" | "success" | "", ...content: (Node | string)[]) => HTMLElement} */
export const notice = (kind, ...content) => element("p", { class: `notice ${kind}` }, ...content);

/** @type {(address: string, text: string) => HTMLElement} */
export const link = (address, text) => element("a", { href: address, target: "_blank" }, text);

/** @type {(subject: Node | string, ...actions: Node[]) => HTMLElement} */
export const line = (subject, ...actions) =>
  element("div", { class: "line" }, element("span", { class: "subject" }, subject), ...actions);

/** @type {(label: string, attributes: Record<string, string>) => HTMLElement} */
export const field = (label, attributes) =>
  element("label", { class: "field" }, element("span", {}, label), element("input", { required: "", ...attributes }));

/** @param {string} name */
export const help = (name) => element("p", { class: "help" }, texts(`${name}_help`));

/** @param {unknown} error */
export function describe(error) {
  if (error instanceof Unreachable) return texts("unreachable");
  if (error instanceof LoginExpired) return texts("expired");
  return error instanceof Error ? error.message : String(error);
}

/**
 * A button with its help, and a place for what goes wrong.
 * @param {string} name The key of its text. That of its help ends in `_help`.
 * @param {() => unknown} run It may give a text to show.
 * @param {string} [look]
 */
export function action(name, run, look = "small") {
  const status = element("div", { role: "status" });
  const control = button(look, () => attempt(control, status, run), texts(name));
  control.title = texts(`${name}_help`);
  return element("div", { class: look.includes("large") ? "action wide" : "action" }, control, help(name), status);
}

/**
 * A form whose heading and button have one name.
 * @param {string} name
 * @param {HTMLElement[]} fields
 * @param {(values: Record<string, string>) => unknown} run It may give a text to show.
 */
export function form(name, fields, run) {
  const status = element("div", { role: "status" });
  const control = element("button", { class: "primary wide", title: texts(`${name}_help`) }, texts(name));
  const made = element("form", { "aria-label": texts(name) }, ...fields, status, control, help(name));
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(control, status, () => run(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(made)))));
  });
  return made;
}

/** @type {(control: HTMLElement, status: HTMLElement, run: () => unknown) => Promise<void>} */
async function attempt(control, status, run) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  status.replaceChildren();
  try {
    const said = await run();
    if (typeof said === "string") status.append(notice("success", said));
  } catch (error) {
    status.append(notice("error", describe(error)));
  } finally {
    control.ariaBusy = null;
  }
}
