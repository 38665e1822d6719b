/** A file or a link dropped anywhere on the page, or a pasted file, is captured at once. */

const form = /** @type {HTMLFormElement} */ (document.getElementById("add-page"));
const address = /** @type {HTMLInputElement} */ (form.elements.namedItem("url"));
const file = /** @type {HTMLInputElement} */ (form.elements.namedItem("file"));

/** @param {FileList} files */
function sendFirst(files) {
  const first = new DataTransfer();
  first.items.add(files[0]);
  file.files = first.files;
  form.requestSubmit();
}

document.addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("dropping");
});

document.addEventListener("dragleave", () => form.classList.remove("dropping"));

document.addEventListener("drop", (event) => {
  event.preventDefault();
  form.classList.remove("dropping");
  const dropped = event.dataTransfer;
  if (dropped?.files.length) return sendFirst(dropped.files);
  const link = dropped?.getData("URL");
  if (!link) return;
  address.value = link;
  form.requestSubmit();
});

document.addEventListener("paste", (event) => {
  if (event.clipboardData?.files.length) sendFirst(event.clipboardData.files);
});
