/** Numbers the lines of the ontology's box, marks the line of a mistake, and puts the caret there. */

/**
 * @param {string} className
 * @param {Node[]} children
 */
function div(className, ...children) {
  const element = document.createElement("div");
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Where the marked line is after an edit. Lines that are added or removed above it move it.
 * @param {number} line
 * @param {string[]} before
 * @param {string[]} after
 * @returns {number} 0 once the line itself is changed, since the mistake may be gone.
 */
function movedLine(line, before, after) {
  if (before.slice(0, line).every((text, index) => text === after[index])) return line;
  const shift = after.length - before.length;
  return before.slice(line - 1).every((text, index) => text === after[line - 1 + index + shift]) ? line + shift : 0;
}

/** @param {HTMLElement} frame Holds the box, and has the mistake's line as `data-faulty-line`. */
function numberLines(frame) {
  const box = /** @type {HTMLTextAreaElement} */ (frame.querySelector("textarea"));
  const button = document.getElementById("go-to-mistake");
  const label = document.createElement("span");
  const [numbers, mark] = [div("numbers"), div("faulty-line", label)];
  const gutter = div("line-numbers", numbers, mark);
  let lines = box.value.split("\n");
  // The end of the text is reported on the line after its last.
  let faulty = Math.min(Number(frame.dataset.faultyLine ?? 0), lines.length);
  let numbered = 0;

  function align() {
    gutter.style.setProperty("--scrolled", `${box.scrollTop}px`);
  }

  function draw() {
    if (numbered !== lines.length) {
      numbered = lines.length;
      numbers.textContent = lines.map((_, index) => index + 1).join("\n");
      frame.style.setProperty("--digits", String(Math.max(2, String(numbered).length)));
    }
    mark.hidden = !faulty;
    if (button) button.hidden = !faulty;
    label.textContent = String(faulty);
    mark.style.setProperty("--faulty", String(faulty));
    align();
  }

  function goToMistake() {
    const start = lines.slice(0, faulty - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const caret = start + Math.max(0, (lines[faulty - 1] ?? "").search(/\S/));
    box.setSelectionRange(caret, caret);
    box.focus({ preventScroll: true });
    box.scrollTo({ left: 0, top: (faulty - 1) * mark.offsetHeight - box.clientHeight / 4 });
    align();
    frame.parentElement?.scrollIntoView({ block: "nearest" });
    mark.scrollIntoView({ block: "nearest" });
  }

  gutter.setAttribute("aria-hidden", "true");
  frame.append(gutter);
  box.addEventListener("scroll", align);
  new ResizeObserver(align).observe(box);
  box.addEventListener("input", () => {
    const before = lines;
    lines = box.value.split("\n");
    faulty &&= movedLine(faulty, before, lines);
    draw();
  });
  button?.addEventListener("click", goToMistake);
  draw();
  if (faulty) goToMistake();
}

const frame = document.querySelector(".numbered");
if (frame instanceof HTMLElement) numberLines(frame);

export {};
