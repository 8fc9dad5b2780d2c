// The time left to declare, and then to roll. It is stored in the combat, so that every tab shows it and it survives a reload.

/**
 * Returns the countdown that the combat should hold now, or null if none should run.
 * @param {RC.View} view
 * @param {RC.Countdown | null | undefined} present The countdown that the combat holds.
 * @param {{ seconds: number, paused: boolean, now: number }} clock The time allowed, and the game's clock.
 * @returns {RC.Countdown | null}
 */
export function nextCountdown(view, present, { seconds, paused, now }) {
  const throwing = view.throwing.length > 0;
  const awaitsPlayer = throwing || view.waiting.some((id) => view.combatants[id].owners);
  if (!(seconds > 0) || view.phase !== "declare" || view.held || !awaitsPlayer) return null;
  const continuing = present?.round === view.round && present.throwing === throwing ? present : null;
  if (continuing && paused === (continuing.endsAt === null)) return continuing;
  const left = continuing ? millisecondsLeft(continuing, now) : seconds * 1000;
  return { round: view.round, throwing, left, endsAt: paused ? null : now + left };
}

/**
 * Returns a stored countdown if it can go on after an outage or a reload, and otherwise null, so that it starts again.
 * It may have run out while nobody could answer. The server's clock also starts from 0 at each launch.
 * @param {RC.Countdown | null | undefined} stored
 * @param {number} now The server's time.
 */
export function resumed(stored, now) {
  return stored && (stored.endsAt === null || (now < stored.endsAt && stored.endsAt - now <= stored.left))
    ? stored
    : null;
}

/**
 * @param {RC.Countdown} countdown
 * @param {number} now The server's time.
 */
export function millisecondsLeft({ endsAt, left }, now) {
  return endsAt === null ? left : Math.min(left, Math.max(0, endsAt - now));
}

/**
 * Returns the whole seconds to show, rounded up, or null without a countdown.
 * @param {RC.Countdown | null | undefined} countdown
 * @param {number} now The server's time.
 */
export function secondsLeft(countdown, now) {
  return countdown ? Math.ceil(millisecondsLeft(countdown, now) / 1000) : null;
}
