const SVG = "http://www.w3.org/2000/svg";

/** Strokes on a grid of 20 × 20. @type {Record<string, string>} */
const PATHS = {
  add: "M8 16H4a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1h11a1 1 0 0 1 1 1v4M9.5 9.5l8 3-3.5 1.5-1.5 3.5z",
  draw: "M3 6V3h3M9 3h2M14 3h3v3M17 9v1M3 9v2M3 14v3h3M9 17h1M15 12.5v5M12.5 15h5",
  merge: "M3 3h9v5h5v9H8v-5H3z",
  cut: "M3 3h9v9H3zM15 8h2v9H8v-2",
  delete: "M3.5 5.5h13M8 5.5V3h4v2.5M5 5.5l1 11.5h8l1-11.5M8.5 9v5M11.5 9v5",
  inspect: "M1.5 10c4-7.3 13-7.3 17 0-4 7.3-13 7.3-17 0zM7.5 10a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  like: "M3 3h5.5v5.5H3zM11.5 3H17v5.5h-5.5zM3 11.5h5.5V17H3zM14.2 11.5V17M11.5 14.2H17",
  undo: "M7 4L3 8l4 4M3 8h9.5a4 4 0 0 1 0 8H9",
  redo: "M13 4l4 4-4 4M17 8H7.5a4 4 0 0 0 0 8H11",
  plus: "M10 5v10M5 10h10",
  minus: "M5 10h10",
  widen: "M12 3h5v5M17 3l-5.5 5.5M8 17H3v-5M3 17l5.5-5.5",
  narrow: "M16.5 8.5h-5v-5M17 3l-5.5 5.5M3.5 11.5h5v5M3 17l5.5-5.5",
  panel: "M3 4h14v12H3zM12 4v12",
  help: "M7 7.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.1-1.5 2.2M10 15.5v.1",
  close: "M5 5l10 10M15 5L5 15",
  grip: "M8 5v.1M12 5v.1M8 10v.1M12 10v.1M8 15v.1M12 15v.1",
  fold: "M5 8l5 5 5-5",
  send: "M3.5 10h13M11.5 5l5 5-5 5",
  ok: "M4.5 10.5l3.5 3.5 7.5-8",
  warning: "M10 3l8 14H2zM10 8.5v3.5M10 14.5v.1",
  error: "M2.5 10a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0M7.5 7.5l5 5M12.5 7.5l-5 5",
};

/** @param {string} name */
export function icon(name) {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", PATHS[name]);
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", `mob-icon mob-icon-${name}`);
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("aria-hidden", "true");
  svg.append(path);
  return svg;
}
