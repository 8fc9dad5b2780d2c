// The time to declare. It is kept in the combat, so that every tab shows it and a reload keeps it.

import { flagsOf } from "./encounters.js";

/**
 * @param {RC.View} view
 * @param {RC.Countdown | null | undefined} present
 * @returns {RC.Countdown | null}
 */
export function nextCountdown(view, present) {
  const seconds = game.settings.get("roundcaller", "countdown");
  const awaitsPlayer = view.waiting.some((id) => view.combatants[id].owners);
  if (!(seconds > 0) || view.phase !== "declare" || view.held || !awaitsPlayer) return null;
  const continuing = present?.round === view.round ? present : null;
  if (continuing && game.paused === (continuing.endsAt === null)) return continuing;
  const left = continuing ? millisecondsLeft(continuing) : seconds * 1000;
  return { round: view.round, left, endsAt: game.paused ? null : game.time.serverTime + left };
}

/** @param {RC.Countdown} countdown */
export function millisecondsLeft({ endsAt, left }) {
  return endsAt === null ? left : Math.max(0, endsAt - game.time.serverTime);
}

/** @param {Combat | undefined} combat */
export function secondsLeft(combat) {
  const { countdown } = flagsOf(combat ?? null);
  return countdown ? Math.ceil(millisecondsLeft(countdown) / 1000) : null;
}
