// game.socket, for a module's own events.

import { report, send } from "./connection.js";

let listeners = [];

export const socket = {
  connected: true,

  on(event, fn) {
    listeners.push({ event, fn });
  },

  off(event, fn) {
    listeners = listeners.filter((listener) => listener.event !== event || (fn && listener.fn !== fn));
  },

  emit(event, payload, ...rest) {
    const recipients = rest[0]?.recipients ?? null;
    if (rest.length > (recipients ? 1 : 0)) report(`${event} carries exactly one JSON payload`);
    send("emit", { event, payload, recipients });
  },
};

export function deliver({ event, payload, senderId }) {
  for (const listener of listeners) if (listener.event === event) listener.fn(payload, senderId);
}
