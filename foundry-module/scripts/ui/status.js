// Says where the round stands: whose turn it is or who is awaited, and who comes next.

import { isSettledInPlay } from "./card.js";
import { el } from "./dom.js";
import { listNames } from "./text.js";

/** @import { ViewModel } from "./view-model.js" */

/**
 * Draws the status line, and beneath it the turns to come.
 * @param {ViewModel} model
 */
export function drawStatus(model) {
  const coming = model.view.turns.filter(({ current, done }) => !current && !done);
  const turns = coming.map((turn, index) => {
    const [names, label] = [model.names(turn.combatants, 2), model.stepLabel(turn.step)];
    const before = coming[index - 1] ?? model.view.turns.find(({ current }) => current);
    // Those who go on to their next step are not named again.
    return label && String(before?.combatants) === String(turn.combatants)
      ? label
      : [label, names].filter(Boolean).join(": ");
  });
  const unordered = isSettledInPlay(model.procedure);
  const list = turns.join(unordered ? "; " : " → ");
  const then = list && model.t(unordered ? "Status.YetToAct" : "Status.Then", { turns: list });
  return el(
    "div",
    { class: "rc-standing" },
    el("p", { class: "rc-status", role: "status" }, status(model)),
    el("p", { class: "rc-aside rc-turns", title: then }, then),
  );
}

/** @param {ViewModel} model */
function status(model) {
  const { phase, round, waiting, waiting_for_referee, throwing, active, turns, step, preset } = model.view;
  if (phase === "setup" || phase === "ended") {
    return model.t(`Status.${phase}`, { preset: model.catalogue.presets[preset]?.label ?? preset });
  }
  if (phase === "act") {
    if (!active.length) return model.t("Status.Referee", { round });
    const count = model.procedure?.dice ? turns.find(({ current }) => current)?.count : undefined;
    const when = model.stepLabel(step) || (count !== undefined && model.t("Status.Count", { count }));
    const names = model.names(active, 3);
    return when ? model.t("Status.Turn", { round, when, names }) : model.t("Status.PlainTurn", { round, names });
  }
  const awaited = [
    ...(waiting.length ? waiting : throwing).map((id) => model.name(id)),
    ...(waiting_for_referee ? [model.t("TheReferee")] : []),
  ];
  const names = listNames(model.t, awaited, 5);
  const text = model.t(throwing.length ? "Status.Throwing" : "Status.Declaring", { round, names });
  const { seconds } = model.env;
  const timer =
    seconds != null && el("b", { role: "timer", "aria-live": "off" }, ` ${model.t("Status.Seconds", { seconds })}`);
  return awaited.length ? [text, timer] : model.t("Status.Held", { round });
}
