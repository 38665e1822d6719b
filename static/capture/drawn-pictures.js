/** Pictures that have no address to archive them under: canvases, videos' frames and `blob:` images. */

const DRAWN_MARK = "--mob-drawn:1";

/**
 * The attributes that make an element show, with no script, the picture that it shows now.
 * @param {Element} element
 * @param {string} [photograph] A `data:` address, for a canvas that cannot be read.
 * @returns {Record<string, string>}
 */
export function pictureAttributes(element, photograph) {
  const style = element.getAttribute("style") ?? "";
  if (!/^(canvas|video|img)$/.test(element.localName) || style.includes(DRAWN_MARK)) return {};
  const { currentSrc, naturalWidth, naturalHeight } = /** @type {HTMLImageElement} */ (element);
  const { videoWidth, videoHeight, played, poster } = /** @type {HTMLVideoElement} */ (element);
  if (element.localName === "img") {
    const src = currentSrc?.startsWith("blob:") && drawnCopy(element, naturalWidth, naturalHeight, "image/png");
    return src ? { src } : {};
  }
  if (!element.checkVisibility()) return {};
  if (element.localName === "video") {
    const frame = (played.length || !poster) && drawnCopy(element, videoWidth, videoHeight, "image/jpeg");
    return frame ? { poster: frame, preload: "none" } : {};
  }
  const picture = photograph ?? pixelsOf(/** @type {HTMLCanvasElement} */ (element));
  // Where scripts are off, a canvas is an ordinary inline element with no size.
  const { display, width, height } = getComputedStyle(element);
  const rules = [`display:${display === "inline" ? "inline-block" : display}`, `width:${width}`, `height:${height}`];
  if (picture) {
    rules.push(`background-image:url(${picture})`, "background-size:100% 100%", "background-position:0 0");
    rules.push("background-repeat:no-repeat", "background-origin:content-box");
  }
  return { style: [style, DRAWN_MARK, ...rules.map((rule) => `${rule}!important`)].join(";") };
}

/**
 * Whether only a screenshot has the canvas's picture: it holds another origin's, or WebGL or a worker drew it.
 * Asking gives an unused canvas a context, so the page's scripts must be stopped for good.
 * @param {HTMLCanvasElement} canvas
 */
export function needsPhotograph(canvas) {
  try {
    return !canvas.getContext("2d")?.getImageData(0, 0, 1, 1);
  } catch {
    return true;
  }
}

/** @type {(source: Element, width: number, height: number, type: string) => string} */
function drawnCopy(source, width, height, type) {
  if (!width || !height) return "";
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(/** @type {CanvasImageSource} */ (source), 0, 0);
  return pixelsOf(canvas, type);
}

/** @type {(canvas: HTMLCanvasElement, type?: string) => string} */
function pixelsOf(canvas, type) {
  try {
    return canvas.toDataURL(type);
  } catch {
    // A canvas that holds another origin's picture cannot be read.
    return "";
  }
}
