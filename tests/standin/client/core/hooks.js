// Hooks. Nothing is awaited, so an async handler can neither delay nor cancel.

import { report } from "./connection.js";

let entries = [];
let serial = 0;

function run(entry, args) {
  if (entry.once) Hooks.off(entry.hook, entry.id);
  try {
    return entry.fn(...args);
  } catch (error) {
    report(`Error in hook ${entry.hook}: ${error?.stack ?? error}`);
  }
}

const handlersOf = (hook) => entries.filter((entry) => entry.hook === hook);

export const Hooks = {
  on(hook, fn, { once = false } = {}) {
    entries.push({ hook, fn, once, id: ++serial });
    return serial;
  },

  once: (hook, fn) => Hooks.on(hook, fn, { once: true }),

  off(hook, fnOrId) {
    const found = handlersOf(hook).find(({ id, fn }) => fnOrId === id || fnOrId === fn);
    entries = entries.filter((entry) => entry !== found);
  },

  call: (hook, ...args) => handlersOf(hook).every((entry) => run(entry, args) !== false),

  callAll(hook, ...args) {
    for (const entry of handlersOf(hook)) run(entry, args);
    return true;
  },
};
