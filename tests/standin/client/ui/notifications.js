// ui.notifications. The message is markup, so a name in it must be escaped.

import { standin } from "../core/standin.js";
import { escapeHTML } from "../core/utils.js";
import { h, markup } from "./dom.js";

const LIFETIME_MS = 5000;

function notify(message, level = "info", { localize = false, format, permanent = false } = {}) {
  let text = String(message);
  if (format) {
    text = game.i18n.format(text, Object.fromEntries(Object.entries(format).map(([k, v]) => [k, escapeHTML(v)])));
  } else if (localize) text = game.i18n.localize(text);
  const element = h(`li.notification.${level}`, {}, markup(text));
  const remove = () => element.remove();
  document.getElementById("notifications").append(element);
  if (!permanent) setTimeout(remove, LIFETIME_MS);
  return { id: standin.notifications.push({ level, text: element.textContent }), type: level, message: text, remove };
}

export const notifications = {
  notify,
  info: (message, options) => notify(message, "info", options),
  warn: (message, options) => notify(message, "warning", options),
  error: (message, options) => notify(message, "error", options),
  success: (message, options) => notify(message, "success", options),
  remove: (notification) => notification.remove(),
  clear: () => document.getElementById("notifications").replaceChildren(),
};
