/** @typedef {{ address: string, origin: string, token: string }} Pairing */

/**
 * Parses a pairing link, or returns null. The link's own scheme, not the page's, decides between `ws` and `wss`.
 * @param {string} link
 * @returns {Pairing | null}
 */
export function readLink(link) {
  const found = link.match(/(?:http|ws)(s?):\/\/([^\s#?]+?)\/?#([\w-]+)/i);
  if (!found) return null;
  const [, secure, host, token] = found;
  const origin = `http${secure.toLowerCase()}://${host}`;
  return URL.canParse(origin) ? { origin, address: `${origin.replace("http", "ws")}/ws`, token } : null;
}

/** Returns a random id. `crypto.randomUUID` is not used, because a page served over plain http lacks it. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}
