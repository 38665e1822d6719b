/** Buttons with `data-copy` put the file at that address on the clipboard, and say how it went. */
import { fetchText } from "../site/js/fetching.js";

/** @param {string} address */
async function copy(address) {
  const text = fetchText(address).then((found) => found ?? Promise.reject(new Error("The text was not sent.")));
  if (navigator.clipboard && "ClipboardItem" in window) {
    // Safari allows the write only during the click, so it gets a promise.
    const blob = text.then((found) => new Blob([found], { type: "text/plain" }));
    return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  }
  // A site that is served over plain HTTP has no clipboard API.
  const found = await text;
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", found);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!isCopied) throw new Error("The browser did not copy.");
}

const outcome = /** @type {HTMLElement} */ (document.getElementById("copy-outcome"));
let isCopying = false;
for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-copy]"))) {
  button.addEventListener("click", async () => {
    // A large page takes seconds, and a second copy could end before the first.
    if (isCopying) return;
    isCopying = true;
    outcome.textContent = outcome.dataset.waiting ?? "";
    const isCopied = await copy(button.dataset.copy ?? "").then(
      () => true,
      () => false,
    );
    isCopying = false;
    outcome.textContent = (isCopied ? button.dataset.done : outcome.dataset.failure) ?? "";
  });
}
