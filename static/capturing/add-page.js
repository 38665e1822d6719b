/** A file or a link dropped anywhere on the page, or a pasted file, fills the form. Only its button sends it. */
import "./destination.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("add-page"));
const address = /** @type {HTMLInputElement} */ (form.elements.namedItem("url"));
const file = /** @type {HTMLInputElement} */ (form.elements.namedItem("file"));

function askWhere() {
  const place = /** @type {HTMLSelectElement} */ (form.elements.namedItem("place"));
  place.focus();
  place.scrollIntoView({ block: "center" });
}

/** @param {FileList} files */
function takeFirst(files) {
  const first = new DataTransfer();
  first.items.add(files[0]);
  file.files = first.files;
  askWhere();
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
  if (dropped?.files.length) return takeFirst(dropped.files);
  const link = dropped?.getData("URL");
  if (!link) return;
  address.value = link;
  askWhere();
});

document.addEventListener("paste", (event) => {
  if (event.clipboardData?.files.length) takeFirst(event.clipboardData.files);
});
