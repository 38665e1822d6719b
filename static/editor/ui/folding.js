/** Folding the toolbox and the minimap away, to reach what lies under them. The keys go on working. */

import { iconButton } from "./dom.js";

/** @param {HTMLElement} root */
export function toggleFolding(root) {
  root.querySelector(".mob-fold")?.setAttribute("aria-pressed", String(root.classList.toggle("mob-folded")));
}

/** @param {import("../editor.js").Parts} parts */
export function createFoldButton({ root, texts }) {
  const fold = iconButton("fold", texts("fold_toolbox"), () => toggleFolding(root), `${texts("key_shift")}+H`);
  fold.classList.add("mob-fold");
  fold.setAttribute("aria-pressed", "false");
  return fold;
}
