// The three windows that open from the module's settings.

import { drawConnection } from "../../ui/connection.js";
import { button, el } from "../../ui/dom.js";
import { drawSheetFields } from "../../ui/sheet-fields.js";
import { allVariants, drawVariants, knownRules } from "../../ui/variants.js";
import { savedLink } from "../relay/service.js";
import { t } from "../state/text.js";
import { chosenRules } from "../sync/send-rules.js";
import { fieldsOn, systemMap } from "../sync/sheets.js";
import { ElementWindow } from "./element-window.js";

/** @import { ModuleState } from "../state/state.js" */

export class ConnectionWindow extends ElementWindow {
  /** @param {ModuleState} state */
  constructor(state) {
    const draw = () =>
      drawConnection(t, {
        link: savedLink(),
        version: game.modules.get("roundcaller").version,
        save: (link) => {
          const links = { ...game.settings.get("roundcaller", "links"), [game.world.id]: link };
          return game.settings.set("roundcaller", "links", links);
        },
        chooseRules: () => switchWindow(this, new VariantsWindow(state)),
      });
    super({ name: "Connection", width: 480, draw });
  }
}

export class VariantsWindow extends ElementWindow {
  /** @param {ModuleState} state */
  constructor(state) {
    const save = (/** @type {RC.Rules} */ rules) =>
      game.settings.set("roundcaller", "rules", rules).then(() => this.close());
    const draw = () => withCatalogue(state, this, (catalogue) => drawVariants(t, catalogue, chosenRules(), save));
    super({ name: "Variants", width: 560, draw });
  }
}

export class FieldsWindow extends ElementWindow {
  /** @param {ModuleState} state */
  constructor(state) {
    const save = (/** @type {RC.OwnMap} */ map) =>
      game.settings.set("roundcaller", "sheetMap", map).then(() => this.close());
    const draw = () =>
      withCatalogue(state, this, (catalogue) => drawSheetFields(t, catalogue, worldSheets(state, catalogue), save));
    super({ name: "Fields", width: 560, draw });
  }
}

/**
 * Returns what Sheet Fields needs of the world. Players' characters are the first samples, as their sheets are fullest.
 * @param {ModuleState} state
 * @param {Protocol.Catalogue} catalogue
 */
function worldSheets(state, catalogue) {
  const played = new Set(game.users.map((user) => user.character));
  const actors = game.actors.contents.toSorted((a, b) => Number(played.has(b)) - Number(played.has(a)));
  return {
    variants: allVariants(catalogue, knownRules(catalogue, chosenRules())),
    samples: actors.map((actor) => ({ id: actor.id, name: actor.name, fields: () => fieldsOn(actor) })),
    saved: game.settings.get("roundcaller", "sheetMap"),
    known: systemMap(state),
  };
}

/**
 * Draws a window's content from the service's catalogue. Without a connection, it offers to pair instead.
 * @param {ModuleState} state
 * @param {ElementWindow} app
 * @param {(catalogue: Protocol.Catalogue) => HTMLElement} draw
 * @returns {HTMLElement}
 */
function withCatalogue(state, app, draw) {
  if (state.catalogue && state.link?.online) return draw(state.catalogue);
  const connection = button("connect", t("Connection.Label"), () => switchWindow(app, new ConnectionWindow(state)));
  return el("div", { class: "roundcaller rc-body" }, el("p", {}, t("Notice.ConnectFirst")), connection);
}

/**
 * @param {ElementWindow} from
 * @param {ElementWindow} to
 */
function switchWindow(from, to) {
  from.close();
  to.render({ force: true });
}
