// Foundry's socket between the tabs of one world. Every tab can read all of it, so no secret goes in.

const NAME = "module.roundcaller";

/**
 * @typedef {{ kind: "hello" }
 *   | { kind: "request", id: string, encounter: string, request: RC.Request }
 *   | { kind: "reply", id: string, reply: RC.Reply }
 *   | { kind: "online", tab: string, catalogue: RC.Catalogue }
 *   | { kind: "offline", tab: string }
 *   | { kind: "state", encounter: string, shared: RC.PublicView, players: Record<string, RC.OwnView> }} Message
 */

/** @param {Message} message */
export function emit(message) {
  game.socket.emit(NAME, message);
}

/**
 * The sender is the one that Foundry's server names, never one in the message.
 * @param {(message: Message, sender: User) => void} receive
 */
export function listen(receive) {
  game.socket.on(NAME, (/** @type {Message} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && message) receive(message, sender);
  });
}
