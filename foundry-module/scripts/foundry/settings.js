import { drawConnection } from "../ui/connection.js";
import { button, el } from "../ui/dom.js";
import { drawSheetFields } from "../ui/sheet-fields.js";
import { t } from "../ui/text.js";
import { allVariants, drawVariants, knownRules } from "../ui/variants.js";
import { connect, savedLink } from "./service.js";
import { fieldsOn, systemMap } from "./sheets.js";
import { redrawScreens, table } from "./table.js";
import { Frame } from "./windows.js";
import { reconcileAll } from "./writer.js";

export class ConnectionWindow extends Frame {
  constructor() {
    super("Connection", 480, () =>
      drawConnection({
        link: savedLink(),
        version: game.modules.get("roundcaller").version,
        save: (link) => {
          const links = { ...game.settings.get("roundcaller", "links"), [game.world.id]: link };
          return game.settings.set("roundcaller", "links", links);
        },
        chooseRules: () => switchTo(this, new VariantsWindow()),
      }),
    );
  }
}

class VariantsWindow extends Frame {
  constructor() {
    const save = (/** @type {RC.Rules} */ rules) =>
      game.settings.set("roundcaller", "rules", rules).then(() => this.close());
    super("Variants", 560, () =>
      withCatalogue(this, (catalogue) => drawVariants(catalogue, game.settings.get("roundcaller", "rules"), save)),
    );
  }
}

class FieldsWindow extends Frame {
  constructor() {
    const save = (/** @type {RC.OwnMap} */ map) =>
      game.settings.set("roundcaller", "sheetMap", map).then(() => this.close());
    super("Fields", 560, () => withCatalogue(this, (catalogue) => drawSheetFields(catalogue, sheets(catalogue), save)));
  }
}

/**
 * Players' characters come first as samples, being the most fully filled in.
 * @param {RC.Catalogue} catalogue
 */
function sheets(catalogue) {
  const played = new Set(game.users.map((user) => user.character));
  const actors = game.actors.contents.toSorted((a, b) => Number(played.has(b)) - Number(played.has(a)));
  return {
    variants: allVariants(catalogue, knownRules(catalogue, game.settings.get("roundcaller", "rules"))),
    samples: actors.map((actor) => ({ id: actor.id, name: actor.name, fields: () => fieldsOn(actor) })),
    saved: game.settings.get("roundcaller", "sheetMap"),
    known: systemMap(),
  };
}

/**
 * The module knows no rule and no fact until the service lists them.
 * @param {Frame} frame
 * @param {(catalogue: RC.Catalogue) => HTMLElement} draw
 */
function withCatalogue(frame, draw) {
  if (table.catalogue && table.link?.online) return draw(table.catalogue);
  const connection = button("connect", t("Connection.Label"), () => switchTo(frame, new ConnectionWindow()));
  return el("div", { class: "roundcaller rc-body" }, el("p", {}, t("Notice.ConnectFirst")), connection);
}

/**
 * @param {Frame} from
 * @param {Frame} to
 */
function switchTo(from, to) {
  from.close();
  to.render({ force: true });
}

export function registerSettings() {
  const texts = (/** @type {string} */ name) => ({
    name: `ROUNDCALLER.${name}.Name`,
    hint: `ROUNDCALLER.${name}.About`,
  });
  const menus = /** @type {const} */ ([
    ["Connection", ConnectionWindow, "fa-plug"],
    ["Variants", VariantsWindow, "fa-scroll"],
    ["Fields", FieldsWindow, "fa-address-card"],
  ]);
  for (const [name, type, icon] of menus) {
    const menu = { ...texts(name), label: `ROUNDCALLER.${name}.Label`, icon: `fa-solid ${icon}`, restricted: true };
    game.settings.registerMenu("roundcaller", name.toLowerCase(), { ...menu, type });
  }

  // Every player's browser can read a world setting, so the token is kept in this browser alone.
  const client = /** @type {const} */ ({ scope: "client", config: false, type: Object, default: {} });
  game.settings.register("roundcaller", "links", { ...client, onChange: connect });
  game.settings.register("roundcaller", "lastEnded", { ...client, onChange: redrawScreens });

  const onChange = () => {
    reconcileAll();
    redrawScreens();
  };
  const hidden = /** @type {const} */ ({ scope: "world", config: false, type: Object, onChange });
  game.settings.register("roundcaller", "rules", { ...hidden, default: { preset: "", variants: {} } });
  game.settings.register("roundcaller", "followers", { ...hidden, default: {} });
  game.settings.register("roundcaller", "sheetMap", { ...hidden, default: { facts: {} } });

  const shown = /** @type {const} */ ({ scope: "world", config: true, onChange });
  const choices = Object.fromEntries(["confirm", "auto", "off"].map((one) => [one, `ROUNDCALLER.Damage.${one}`]));
  game.settings.register("roundcaller", "damage", {
    ...shown,
    ...texts("Damage"),
    type: String,
    choices,
    default: "confirm",
  });
  const range = { min: 0, max: 300, step: 1 };
  game.settings.register("roundcaller", "countdown", {
    ...shown,
    ...texts("Countdown"),
    type: Number,
    range,
    default: 0,
  });
}
