import { modifierText } from "./card.js";
import { el } from "./dom.js";
import { percent, t } from "./text.js";

/**
 * A roll's modifiers and chances, before it is made.
 * @param {RC.Odds} odds
 */
export function drawOdds({ modifiers, first, outcomes, target_known }) {
  const chances = outcomes?.map(({ label, chance }) => el("span", {}, `${label} `, el("b", {}, percent(chance))));
  return [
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
 * The second line of a button that declares. It keeps its room while the odds are on their way.
 * @param {RC.Odds} [odds]
 */
export function drawChance(odds) {
  if (odds?.first === undefined) return el("small", {}, "\u00a0");
  const title = [...odds.modifiers.map(modifierText), t("Odds.First", { chance: percent(odds.first) })].join("\n");
  return el("small", { title }, t("Odds.Short", { chance: percent(odds.first) }));
}
