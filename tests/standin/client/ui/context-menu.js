// Context menus. An entry in the other generation's shape fails the test.

import { report } from "../core/connection.js";
import { h, markup } from "./dom.js";

const SHAPES = {
  13: { label: "name", visible: "condition", click: "callback" },
  14: { label: "label", visible: "visible", click: "onClick" },
};

/** One of the stand-in's own entries, in this generation's shape. */
export function menuEntry(label, visible, click) {
  const shape = SHAPES[game.release.generation];
  return { [shape.label]: label, [shape.visible]: visible, [shape.click]: click };
}

export function checkEntries(entries) {
  const { generation } = game.release;
  const { label, click } = SHAPES[generation];
  for (const entry of entries) {
    if (typeof entry[label] === "string" && typeof entry[click] === "function") continue;
    report(`A context menu entry on v${generation} needs ${label} and ${click}, not ${Object.keys(entry)}`);
  }
}

export function openMenu(entries, target, opening) {
  const { generation } = game.release;
  const shape = SHAPES[generation];
  const items = entries.flatMap((entry) => {
    const visible = entry[shape.visible] ?? true;
    if (!(typeof visible === "function" ? visible(target) : visible)) return [];
    const item = h(
      "li.context-item",
      {},
      markup(entry.icon ?? ""),
      h("span", {}, game.i18n.localize(entry[shape.label])),
    );
    item.addEventListener("click", (event) =>
      generation < 14 ? entry.callback(target) : entry.onClick(event, target),
    );
    return [item];
  });
  opening.preventDefault();
  opening.stopPropagation();
  closeMenu();
  const { right, bottom } = target.getBoundingClientRect();
  const style = `top: ${bottom}px; right: ${innerWidth - right}px`;
  if (items.length) document.body.append(h("nav", { id: "context-menu", style }, h("menu.context-items", {}, items)));
}

const closeMenu = () => document.getElementById("context-menu")?.remove();

addEventListener("click", closeMenu);
addEventListener("keydown", (event) => event.key === "Escape" && closeMenu());
