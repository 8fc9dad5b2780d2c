import { refusalText, t } from "../ui/text.js";

/** @type {Set<string>} */
const told = new Set();

/**
 * Foundry reads a notification as markup.
 * @param {string} text
 * @param {"info" | "warn"} [level]
 */
export function notify(text, level = "warn") {
  ui.notifications[level](foundry.utils.escapeHTML(t("Notice.From", { text })));
}

/** @param {string} text */
export function notifyOnce(text) {
  if (!told.has(text)) notify(text);
  told.add(text);
}

/**
 * A stale click needs no words: what it was for has already happened.
 * @param {RC.Reply} reply
 */
export function notifyIfRefused(reply) {
  if (reply.type === "error" && reply.code !== "stale") notify(refusalText(reply));
}
