// A token's HUD: declarations and actions, as buttons beneath the token.

import { actionButtons, commandButton, declareButtons } from "../ui/buttons.js";
import { button, el, island, redraw } from "../ui/dom.js";
import { Prompt } from "../ui/prompt.js";
import { t } from "../ui/text.js";
import { deskFor, errand, idOf, targets } from "./desks.js";
import { encounterOf, isRunning, standingEncounter } from "./encounters.js";
import { screens, table } from "./table.js";
import { Frame } from "./windows.js";

/** @typedef {import("../ui/desk.js").Desk} Desk */

/** The HUD closes at any click on the board, and is itself a form, so its forms open in a window. */
class Errands {
  /** @type {Prompt | undefined} */
  #showing;
  #frame = new Frame(
    "Prompt",
    340,
    () => this.#showing?.element ?? el("div"),
    () => this.#closed(),
  );

  /** @param {() => Desk | undefined} desk */
  promptFor(desk) {
    const showing = async (/** @type {boolean} */ shown) => {
      if (shown) {
        this.#showing = prompt;
        await this.#frame.render({ force: true });
        prompt.focus();
      } else if (this.#showing === prompt) this.#frame.close();
    };
    const prompt = new Prompt(desk, { showing });
    return prompt;
  }

  refresh() {
    this.#showing?.refresh();
  }

  #closed() {
    const prompt = this.#showing;
    this.#showing = undefined;
    prompt?.close();
  }
}

/** @type {Errands | undefined} */
let errands;
/** @type {{ draw: () => void, meet: () => void } | undefined} */
let open;

export function extendHud() {
  Hooks.on("renderTokenHUD", (hud, element) => {
    for (const old of element.querySelectorAll(".rc-hud, .rc-hud-toggle")) old.remove();
    open = table.online && hud.document ? addPalette(hud.document, element) : undefined;
  });
  Hooks.on("closeTokenHUD", () => {
    open = undefined;
  });
  Hooks.on("targetToken", (user) => void (user === game.user && open?.meet()));
  screens.add(() => {
    open?.draw();
    errands?.refresh();
  });
}

/**
 * @param {TokenDocument} token
 * @param {HTMLElement} hud
 */
function addPalette(token, hud) {
  const combats = game.combats.filter((one) => isRunning(one) && Boolean(idOf(token, one)));
  const combat = combats.find((one) => one.started) ?? combats.at(0);
  const encounter = combat ? encounterOf(combat) : standingEncounter();
  const id = idOf(token, combat);
  const nearby = () => [id, ...targets().map((target) => target.uuid)];
  const desk = () => deskFor(encounter, combat ? undefined : nearby());
  errands ??= new Errands();
  const prompt = errands.promptFor(desk);
  const palette = island("rc-hud rc-buttons");
  // Out of combat most HUDs are opened for something else, so the buttons wait to be asked for.
  let wanted = Boolean(combat);

  const draw = () => {
    const now = wanted ? desk() : undefined;
    redraw(palette, now?.view.combatants[id] ? buttonsFor(now, prompt, id) : []);
  };
  const meet = () => wanted && !combat && errand(encounter, { type: "meet", args: { tokens: nearby() } });
  const toggle = () => {
    wanted = !wanted;
    meet();
    draw();
  };
  const attributes = { class: "control-icon rc-hud-toggle", "aria-label": t("Title"), "data-tooltip": t("Title") };
  if (!combat) hud.querySelector(".col.right")?.append(button("toggle", "⚄", toggle, attributes));
  hud.append(palette);
  draw();
  return { draw, meet };
}

/**
 * @param {Desk} desk
 * @param {Prompt} prompt
 * @param {string} id
 */
function buttonsFor(desk, prompt, id) {
  const { phase, undo } = desk.view;
  /** @param {string} command */
  const oneClick = (command) =>
    desk.offer(command, id) && commandButton(prompt, desk.label(command), { type: command, args: { combatant: id } });
  return [
    ...(desk.offer("declare", id) ? declareButtons(desk, prompt, [id]) : []),
    oneClick("throw"),
    oneClick("intercept"),
    ...actionButtons(desk, prompt, id),
    // Out of combat there is no panel to undo from.
    phase === "setup" &&
      undo &&
      commandButton(prompt, desk.label("undo"), { type: "undo" }, { title: t("Panel.UndoHint", { what: undo }) }),
    desk.view.active.includes(id) && desk.offer("next") && commandButton(prompt, desk.label("next"), { type: "next" }),
  ];
}
