/**
 * An element of `index.html`.
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [_kind]
 */
export function part(id, _kind) {
  return /** @type {Kind} */ (document.getElementById(id));
}
