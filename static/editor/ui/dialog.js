import { element, iconButton } from "./dom.js";

/**
 * Opens a modal dialog, which removes itself on closing.
 * @param {HTMLElement} root
 * @param {import("../types.js").Texts} texts
 * @param {string} title
 * @param {(Node | string)[]} content
 */
export function openDialog(root, texts, title, content) {
  const dialog = element("dialog", { class: "mob-dialog", "aria-label": title });
  const close = iconButton("close", texts("close"), () => dialog.close());
  dialog.append(element("h2", {}, title, close), ...content);
  dialog.addEventListener("close", () => dialog.remove());
  root.append(dialog);
  dialog.showModal();
  return dialog;
}
