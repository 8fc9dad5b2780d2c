// The writer runs its jobs one at a time, so that two of them never write the same document at once.

import { notifyOnce } from "../state/notices.js";
import { t } from "../state/text.js";

/** @import { ModuleState } from "../state/state.js" */

const JOB_TIMEOUT_MS = 10_000;

/**
 * Runs a job after those already queued, if this tab is then still the writer.
 * The queue moves on from a job that takes too long, so that a write that Foundry never answers cannot block it.
 * @param {ModuleState} state
 * @param {() => Promise<unknown>} job
 */
export function enqueue(state, job) {
  state.sync.queue = state.sync.queue.then(async () => {
    if (!state.isWriter) return;
    const { promise: late, resolve } = Promise.withResolvers();
    const timer = setTimeout(() => resolve(notifyOnce(state, t("Notice.Slow"))), JOB_TIMEOUT_MS);
    await Promise.race([job().catch(reportError), late]);
    clearTimeout(timer);
  });
  return state.sync.queue;
}

/**
 * Resolves when every job queued so far has finished.
 * @param {ModuleState} state
 */
export function caughtUp(state) {
  return state.sync.queue;
}
