import { modifierText } from "./card.js";
import { el } from "./dom.js";
import { percent } from "./text.js";

/** @import { Translate } from "./text.js" */

/**
 * Draws a roll's modifiers and chances, before it is made.
 * @param {Translate} t
 * @param {Protocol.Odds} odds
 */
export function drawOdds(t, { modifiers, first, outcomes, target_known, warnings = [] }) {
  const chances = outcomes?.map(({ label, chance }) => el("span", {}, `${label} `, el("b", {}, percent(chance))));
  return [
    ...warnings.map((text) => el("p", { class: "rc-alert" }, text)),
    el(
      "p",
      { class: "rc-sum" },
      modifiers.length ? modifiers.map((one) => el("span", {}, modifierText(one))) : t("Odds.Plain"),
    ),
    first !== undefined && el("p", {}, t("Odds.First", { chance: percent(first) })),
    chances && el("p", { class: "rc-sum" }, chances),
    target_known === false && el("p", { class: "rc-aside" }, t("Odds.TargetUnknown")),
  ];
}

/**
 * Draws the second line of a declaration's button. It is blank until the odds arrive, so the button keeps its size.
 * @param {Translate} t
 * @param {Protocol.Odds} [odds]
 */
export function drawChance(t, odds) {
  if (odds?.first === undefined) return el("small", {}, "\u00a0");
  const title = [...odds.modifiers.map(modifierText), t("Odds.First", { chance: percent(odds.first) })].join("\n");
  return el("small", { title }, t("Odds.Short", { chance: percent(odds.first) }));
}
