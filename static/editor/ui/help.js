/** @import { Parts } from "../editor.js" */
import { LIKE_KEY, TOOL_KEYS } from "../input/keyboard.js";
import { openDialog } from "./dialog.js";
import { button, element } from "./dom.js";

/**
 * Lists the keys.
 * @param {Parts} parts
 * @param {() => void} startTour
 */
export function showHelp({ root, texts, work }, startTour) {
  const [shift, enter] = [texts("key_shift"), texts("key_enter")];
  /** @type {(title: string, rows: string[][]) => HTMLElement} */
  const table = (title, rows) => {
    const items = rows.map(([text, ...keys]) => {
      const caps = keys.filter(Boolean).map((key) => element("kbd", {}, key));
      return element("div", {}, element("dt", {}, text), element("dd", {}, ...caps));
    });
    return element("section", {}, element("h3", {}, title), element("dl", {}, ...items));
  };
  const zoom = [
    [texts("keys_zoom"), "+", "-", `Ctrl+${texts("key_wheel")}`],
    [texts("zoom_fit"), "Ctrl+0"],
  ];
  const nesting = [
    [texts("keys_inside"), "↓", enter],
    [texts("keys_around"), "↑", enter],
    [texts("keys_draw_inside"), `${shift}+${TOOL_KEYS.draw}`],
    [texts("keys_tree_rows"), "↑", "↓"],
    [texts("keys_tree_fold"), "←", "→"],
  ];
  const tables = [
    table(texts("keys_picking"), [
      [texts("keys_widen"), "↑", "↓", `Alt+${texts("key_wheel")}`],
      [texts("keys_siblings"), "←", "→"],
      [texts("keys_activate"), enter],
      [texts("take_items"), `${shift}+${LIKE_KEY}`],
      [texts("keys_menu"), texts("key_right_click")],
      [texts("keys_rectangle"), `${shift}+${enter}`],
      [texts("keys_no_snap"), "Alt"],
    ]),
    table(texts("blocks"), [
      [texts("keys_blocks"), ",", "."],
      [texts("keys_move"), `${shift}+←↑↓→`],
      [texts("keys_resize"), `Ctrl+${shift}+←↑↓→`],
      [texts("delete_selected"), texts("key_delete")],
      [texts("undo"), "Ctrl+Z"],
      [texts("redo"), "Ctrl+Y"],
      [texts("send"), `Ctrl+${enter}`],
    ]),
    ...(work.nestedBlocks ? [table(texts("tree"), nesting)] : []),
    table(texts("toolbox"), [
      ...Object.entries(TOOL_KEYS).map(([tool, key]) => [texts(`tool_${tool}`), `${shift}+${key}`]),
      [texts("panel"), `${shift}+P`],
      [texts("fold_toolbox"), `${shift}+H`],
      ...(work.surface.zoom ? zoom : []),
      [texts("keys_cancel"), "Esc"],
    ]),
    table(
      texts("labels"),
      work.labels.map(({ name, description, key }) => [description ? `${name} · ${description}` : name, key]),
    ),
  ];
  const replay = () => {
    dialog.close();
    startTour();
  };
  const dialog = openDialog(root, texts, texts("help"), [
    element("div", { class: "mob-keys" }, ...tables),
    element("div", { class: "mob-buttons" }, button("mob-button", replay, texts("tour_again"))),
  ]);
  dialog.classList.add("mob-wide");
}
