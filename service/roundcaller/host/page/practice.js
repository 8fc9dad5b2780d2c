// A fight against the real service, through the module's own panels, on a private table that is never stored.

import { part } from "./part.js";
import { Link } from "./scripts/link/link.js";
import { newId } from "./scripts/link/pairing.js";
import { cardOf, drawCard, drawMarks, explain } from "./scripts/ui/card.js";
import { Desk, playerView } from "./scripts/ui/desk.js";
import { el, redraw } from "./scripts/ui/dom.js";
import { Panel } from "./scripts/ui/panel.js";
import { Roster } from "./scripts/ui/roster.js";
import { t } from "./scripts/ui/text.js";
import { drawVariants, knownRules } from "./scripts/ui/variants.js";

const REFEREE = { id: "referee", referee: true };
/** @type {{ id: string, name: string, owners?: string[], leader?: string }[]} */
const party = await (await fetch("app/party.json")).json();

export class Practice {
  #encounter = "";
  /** @type {RC.Rules} */
  #rules = { preset: "", variants: {} };
  /** @type {RC.Catalogue | undefined} */
  #catalogue;
  /** @type {RC.Result | undefined} */
  #latest;
  #preset = part("preset", HTMLSelectElement);
  #playing = part("playing", HTMLSelectElement);
  #panels = [new Panel(() => this.#desk(true)), new Panel(() => this.#desk(false))];
  #roster = new Roster(() => this.#desk(true));

  /** @param {import("./scripts/link/pairing.js").Pairing} pairing */
  constructor(pairing) {
    const restartWith = (/** @type {RC.Catalogue} */ catalogue) => {
      this.#catalogue = catalogue;
      this.#restart();
    };
    this.link = new Link(
      pairing,
      { practice: true },
      { welcome: ({ catalogue }) => restartWith(catalogue), packs: restartWith, result: (frame) => this.#hear(frame) },
    );
    part("referee").append(this.#panels[0].element);
    part("player").append(this.#panels[1].element);
    const characters = party.filter(({ owners, leader }) => owners && !leader);
    this.#playing.append(...characters.map(({ name, owners }) => new Option(name, owners?.[0])));
    this.#playing.addEventListener("change", () => {
      this.#panels[1].prompt.close();
      this.#draw();
    });
    this.#preset.addEventListener("change", () => {
      this.#rules = { preset: this.#preset.value, variants: {} };
      this.#restart();
    });
    part("restart").addEventListener("click", () => this.#restart());
    part("variants").addEventListener("click", () => this.#chooseVariants());
  }

  async #restart() {
    if (!this.#catalogue) return;
    this.#encounter = newId();
    this.#showRules(this.#catalogue);
    part("chat").replaceChildren();
    this.#send(REFEREE, { type: "open", args: this.#rules });
    await this.#send(REFEREE, { type: "roster", args: { set: party } });
  }

  /** @param {RC.Catalogue} catalogue */
  #showRules(catalogue) {
    this.#rules = knownRules(catalogue, this.#rules);
    this.#preset.replaceChildren(...Object.entries(catalogue.presets).map(([id, { label }]) => new Option(label, id)));
    this.#preset.value = this.#rules.preset;
  }

  #chooseVariants() {
    const catalogue = this.#catalogue;
    if (!catalogue) return;
    const save = (/** @type {RC.Rules} */ rules) => {
      this.#rules = rules;
      this.#showRules(catalogue);
      this.#send(REFEREE, { type: "rules", args: rules });
      document.querySelector("dialog")?.close();
    };
    openWindow(drawVariants(catalogue, this.#rules, save));
  }

  /**
   * @param {RC.User} user
   * @param {RC.Request} request
   * @returns {Promise<RC.Reply>}
   */
  async #send(user, request) {
    const reply = await this.link.send(this.#encounter, user, request);
    if (reply.type === "error") return reply;
    const { odds, review } = user.referee ? reply.referee : reply.players[user.id];
    return { type: "result", odds, review };
  }

  /** @param {RC.Result} result */
  #hear(result) {
    if (result.encounter !== this.#encounter || this.#catalogue?.commands[result.command].query) return;
    this.#latest = result;
    const card = cardOf(result.referee.lines, result.referee.view);
    if (card.lines.length) part("chat").prepend(el("div", { class: "card" }, drawCard(card)));
    this.#draw();
  }

  /** @param {boolean} referee */
  #desk(referee) {
    const [catalogue, latest] = [this.#catalogue, this.#latest];
    if (!catalogue || !latest) return undefined;
    const user = referee ? REFEREE : { id: this.#playing.value, referee };
    const view = referee ? latest.referee.view : playerView(latest.public.view, latest.players[user.id]?.view);
    const openRoster = () => this.#roster.draw().then(() => openWindow(this.#roster.element));
    return new Desk(catalogue, view, referee, { send: (request) => this.#send(user, request), openRoster });
  }

  #draw() {
    for (const panel of this.#panels) panel.draw();
    const desk = this.#desk(true);
    if (!desk) return;
    const ids = new Set([...desk.view.order.map(({ id }) => id), ...Object.keys(desk.view.combatants)]);
    redraw(part("tracker"), [
      el(
        "ol",
        {},
        [...ids].map((id) => drawRow(desk, id)),
      ),
    ]);
  }
}

/**
 * @param {Desk} desk
 * @param {string} id
 */
function drawRow({ view, catalogue, host }, id) {
  const who = view.combatants[id];
  const place = view.order.find((one) => one.id === id);
  const label = t("Page.Defeated", { name: who.name });
  const change = () => host.send({ type: "roster", args: { set: [{ id, defeated: !who.defeated }] } });
  return el(
    "li",
    { "aria-current": view.active.includes(id) && "true", "data-id": id },
    el("span", { class: "rc-count", title: place && explain(place) }, place?.total),
    el("span", { class: "who" }, el(who.defeated ? "s" : "span", {}, who.name), drawMarks(catalogue, who)),
    el("input", { type: "checkbox", checked: who.defeated, title: label, "aria-label": label, "data-key": id, change }),
  );
}

/** @param {HTMLElement} content */
function openWindow(content) {
  part("window").replaceChildren(content);
  document.querySelector("dialog")?.showModal();
}
