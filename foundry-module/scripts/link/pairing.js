/** @typedef {{ address: string, origin: string, token: string }} Pairing */

/**
 * The link is used as pasted: its own scheme decides between `ws` and `wss`, never the page's.
 * @param {string} link
 * @returns {Pairing | null}
 */
export function readLink(link) {
  const found = link.match(/(?:http|ws)(s?):\/\/([^\s#?]+?)\/?#([\w-]+)/i);
  if (!found) return null;
  const [, secure, place, token] = found;
  const origin = `http${secure.toLowerCase()}://${place}`;
  return URL.canParse(origin) ? { origin, address: `${origin.replace("http", "ws")}/ws`, token } : null;
}

/** `crypto.randomUUID` is missing on a page served over plain http. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}
