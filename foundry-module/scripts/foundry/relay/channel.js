// Carries messages between the tabs of one world over Foundry's socket.
// Foundry does not document that only the recipients get a message, so send none of the referee's secrets.

export const SOCKET = "module.roundcaller";

/**
 * @param {RC.TabMessage} message
 * @param {string[]} [recipients] The ids of the users that it is for, if not everyone.
 */
export function emit(message, recipients) {
  if (!recipients) game.socket.emit(SOCKET, message);
  else if (recipients.length) game.socket.emit(SOCKET, { ...message, to: recipients }, { recipients });
}

/**
 * Sends a message to the writer, which may be any referee's tab.
 * @param {RC.TabMessage} message
 */
export function emitToReferees(message) {
  const referees = game.users.filter((user) => user.isGM).map((user) => user.id ?? "");
  emit(message, referees);
}

/**
 * Calls `receive` for each message to this user. The sender is named by Foundry's server, and cannot be forged.
 * @param {(message: RC.TabMessage, sender: User) => void} receive
 */
export function listen(receive) {
  game.socket.on(SOCKET, (/** @type {RC.TabMessage & { to?: unknown }} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && message && (!Array.isArray(message.to) || message.to.includes(game.user.id)))
      receive(message, sender);
  });
}

/**
 * Returns a refusal that the module makes itself. The user's tab has the text for its code.
 * @param {string} code
 * @returns {RC.Refusal}
 */
export function refusal(code) {
  return { type: "error", code, message: "" };
}
