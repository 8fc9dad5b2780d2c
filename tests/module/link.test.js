import assert from "node:assert/strict";
import { test } from "node:test";
import { testLink } from "../../foundry-module/scripts/link/diagnose.js";

/** Returns what is found on an https page whose websockets fire these events, and never open. */
async function findingAfter(events, link) {
  class FailingSocket {
    constructor() {
      setTimeout(() => {
        for (const name of events) this[`on${name}`]?.();
      });
    }
    close() {}
  }
  const location = new URL("https://localhost/game");
  Object.assign(globalThis, { window: globalThis, location, WebSocket: FailingSocket, fetch: () => Promise.reject() });
  Promise.withResolvers ??= () => {
    const parts = {};
    parts.promise = new Promise((resolve) => Object.assign(parts, { resolve }));
    return parts;
  };
  return (await testLink(link, "1")).finding;
}

test("an error with no close is WebKit refusing mixed content, and not a stopped service", async () => {
  assert.equal(await findingAfter(["error"], "http://127.0.0.1:30020/#token"), "mixedLoopback");
  assert.equal(await findingAfter(["error"], "http://service.example/#token"), "mixedContent");
  assert.equal(await findingAfter(["error"], "https://service.example/#token"), "notRunning");
  assert.equal(await findingAfter(["error", "close"], "http://127.0.0.1:30020/#token"), "notRunning");
});
