// Carries messages between the tabs of one world over Foundry's socket. Every tab can read them, so send no secret.

const NAME = "module.roundcaller";

/** @param {RC.TabMessage} message */
export function emit(message) {
  game.socket.emit(NAME, message);
}

/**
 * Calls `receive` for each message. The sender is the user that Foundry's server names, which cannot be forged.
 * @param {(message: RC.TabMessage, sender: User) => void} receive
 */
export function listen(receive) {
  game.socket.on(NAME, (/** @type {RC.TabMessage} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && message) receive(message, sender);
  });
}
