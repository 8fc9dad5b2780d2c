// The time left to declare. It is stored in the combat, so that every tab shows it and it survives a reload.

/**
 * Returns the countdown that the combat should hold now, or null if none should run.
 * @param {RC.View} view
 * @param {RC.Countdown | null | undefined} present The countdown that the combat holds.
 * @param {{ seconds: number, paused: boolean, now: number }} clock The time allowed, and the game's clock.
 * @returns {RC.Countdown | null}
 */
export function nextCountdown(view, present, { seconds, paused, now }) {
  const awaitsPlayer = view.waiting.some((id) => view.combatants[id].owners);
  if (!(seconds > 0) || view.phase !== "declare" || view.held || !awaitsPlayer) return null;
  const continuing = present?.round === view.round ? present : null;
  if (continuing && paused === (continuing.endsAt === null)) return continuing;
  const left = continuing ? millisecondsLeft(continuing, now) : seconds * 1000;
  return { round: view.round, left, endsAt: paused ? null : now + left };
}

/**
 * @param {RC.Countdown} countdown
 * @param {number} now The server's time.
 */
export function millisecondsLeft({ endsAt, left }, now) {
  return endsAt === null ? left : Math.max(0, endsAt - now);
}

/**
 * Returns the whole seconds to show, rounded up, or null without a countdown.
 * @param {RC.Countdown | null | undefined} countdown
 * @param {number} now The server's time.
 */
export function secondsLeft(countdown, now) {
  return countdown ? Math.ceil(millisecondsLeft(countdown, now) / 1000) : null;
}
