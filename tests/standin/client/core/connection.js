// This tab's websocket to the world server.

import { standin } from "./standin.js";

const { user, tab } = standin.options;
const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?user=${user}&tab=${tab}`);
const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
const pending = new Map();
const handlers = {};
const snapshot = Promise.withResolvers();
let held = [];
let serial = 0;
let sent = 0;

/** The world as it was when this tab connected. Later changes are held until `listen`. */
export const world = snapshot.promise;

socket.addEventListener("message", ({ data }) => {
  const message = JSON.parse(data);
  if (message.kind === "world") snapshot.resolve(message);
  else if (held && message.kind !== "reply") held.push(message);
  else dispatch(message);
});

function dispatch(message) {
  const waiting = pending.get(message.id);
  pending.delete(message.id);
  if (message.error) return waiting.reject(new Error(message.error));
  const result = handlers[message.kind]?.(message);
  waiting?.resolve(result);
}

export function listen(byKind) {
  Object.assign(handlers, byKind);
  const early = held;
  held = null;
  early.forEach(dispatch);
}

export function send(kind, message) {
  const text = JSON.stringify({ kind, ...message });
  sent += 1;
  opened.then(() => socket.send(text));
}

export function request(kind, message) {
  const id = ++serial;
  pending.set(id, Promise.withResolvers());
  send(kind, { ...message, id });
  return pending.get(id).promise;
}

/** Fail the test. */
export function report(problem) {
  console.error(problem);
  send("error", { text: problem?.stack ?? String(problem) });
}

/** Resolves once a round trip to the server passes with nothing else sent or being drawn. */
export async function idle() {
  for (let tries = 0; tries < 200 && socket.readyState <= WebSocket.OPEN; tries++) {
    const before = sent;
    await request("ping");
    await new Promise((resolve) => setTimeout(resolve));
    if (sent === before + 1 && !standin.rendering.size) return;
  }
}

addEventListener("error", (event) => report(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => report(event.reason));
