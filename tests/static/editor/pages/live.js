// The least host that a live page needs: a closed shadow root, and a surface whose blocks follow their elements.
import { createTexts, openEditor, STYLE_SHEETS } from "/static/editor/editor.js";

const page = document.documentElement;
const host = page.appendChild(document.createElement("div"));
host.setAttribute("data-mob-overlay", "");
const shadow = host.attachShadow({ mode: "closed" });
const fetched = (path) => fetch(`/static/editor/${path}`);
for (const path of STYLE_SHEETS) {
  shadow.adoptedStyleSheets.push(await new CSSStyleSheet().replace(await (await fetched(path)).text()));
}

function rectOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + scrollX, y: y + scrollY, width, height };
}

const size = () => ({ width: page.clientWidth, height: document.body.offsetHeight });
const surface = {
  mount(stage, notify) {
    const plane = stage.appendChild(document.createElement("div"));
    const cover = () => (plane.style.cssText = `position:absolute;inset:0;height:${size().height}px`);
    cover();
    new ResizeObserver(() => cover() && notify("reflow")).observe(document.body);
    addEventListener("scroll", () => notify("view"));
    return plane;
  },
  size,
  rectOf,
  viewport: () => ({ x: scrollX, y: scrollY, width: innerWidth, height: innerHeight }),
  scrollTo: ({ x, y }) => scrollTo(x, y),
  elementsAt: ({ x, y }) => document.elementsFromPoint(x - scrollX, y - scrollY).filter((found) => found !== host),
  parentOf: (element) => (element === document.body ? null : element.parentElement),
  childrenOf: (element) => (element ? [...element.children] : [document.body]),
  nameOf: (element) => element.localName,
  traitsOf: ({ tagName, className, id }) => ({ tag: tagName, classes: className, id, text: "" }),
  boxesIn: () => [...document.body.querySelectorAll("*")].map(rectOf),
  anchor: (_rect, element) => element?.localName,
  locate: (name) => rectOf(document.querySelector(name)),
  destroy: () => host.remove(),
};

window.heard = [];
for (const type of ["keydown", "keyup", "click", "mousedown"]) {
  document.addEventListener(type, () => window.heard.push(type));
}
document.addEventListener("securitypolicyviolation", () => window.heard.push("violation"));
window.editor = await openEditor({
  container: shadow,
  surface,
  overlay: true,
  labels: [{ slug: "nav", name: "Navigation", description: "", colour: "#0072b2", key: "n" }],
  texts: createTexts(await (await fetched("messages/en.json")).json()),
  send: async () => true,
});
