import { GENERIC } from "./generic.js";

/**
 * Cairn. Its saves for a turn are all in `rollInitiative`, which the module replaces on every system.
 * @type {import("./generic.js").GameSystem}
 */
export const CAIRN = { ...GENERIC, ids: ["cairn"] };
