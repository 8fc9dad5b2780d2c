// Who is in a fight, as Foundry says, and what the service has yet to hear of it.

import { t } from "../ui/text.js";
import { copySheet } from "./sheets.js";

/** Characters of JSON in one command: at three bytes each, still within the service's 1 MiB. */
const BATCH = 300_000;

/** @typedef {{ id: string } & Record<string, unknown>} Entry */
/** @typedef {Map<string, Record<string, string>>} Sent each combatant's fields, as JSON */

/** @param {Combat} combat */
export function rosterOf(combat) {
  return combat.combatants.map((combatant) => ({
    ...describe(combatant.id ?? "", combatant.name, combatant.token, combatant.actor),
    hidden: combatant.hidden,
    defeated: combatant.isDefeated,
  }));
}

/** @param {Iterable<string>} uuids of tokens outside any combat */
export function rosterOfTokens(uuids) {
  return [...uuids].flatMap((uuid) => {
    const token = tokenAt(uuid);
    return token ? [{ ...describe(uuid, token.name, token, token.actor), hidden: token.hidden }] : [];
  });
}

/** @param {string} uuid */
export function tokenAt(uuid) {
  const [, scene, token] = uuid.match(/^Scene\.(\w+)\.Token\.(\w+)$/) ?? [];
  return game.scenes.get(scene)?.tokens.get(token);
}

/**
 * @param {string} id
 * @param {string | null | undefined} name
 * @param {TokenDocument | null} token
 * @param {Actor | null} actor
 */
function describe(id, name, token, actor) {
  const owners = game.users.filter((user) => !user.isGM && Boolean(actor?.testUserPermission(user, "OWNER")));
  const characters = owners.flatMap((user) => user.character?.id ?? []);
  const isFurther = characters.length ? !characters.includes(actor?.id ?? "") : null;
  const disposition = Number(token?.disposition ?? -1);
  return {
    id,
    name: name?.trim().slice(0, 200) || t("Unnamed"),
    // Foundry makes new tokens hostile, and few referees change that on their players'.
    side: owners.length || disposition > 0 ? "party" : disposition < 0 ? "hostile" : "neutral",
    owners: owners.slice(0, 50).map((user) => user.id),
    follower: game.settings.get("roundcaller", "followers")[actor?.id ?? ""] ?? isFurther,
    character: actor?.uuid ?? null,
    stat_block: actor?.isToken ? `Actor.${token?.actorId}` : null,
    sheet: copySheet(actor),
  };
}

/**
 * So that a player's second character is told from a retainer once, not in every fight.
 * @param {Actor | null | undefined} actor
 * @param {boolean} follows
 */
export function rememberFollower(actor, follows) {
  if (!actor?.id || !actor.hasPlayerOwner) return;
  game.settings.set("roundcaller", "followers", {
    ...game.settings.get("roundcaller", "followers"),
    [actor.id]: follows,
  });
}

/**
 * The fields that differ from what was sent, in batches that each fit a frame.
 * @param {Entry[]} roster
 * @param {Sent} sent
 */
export function changedBatches(roster, sent) {
  /** @type {Entry[][]} */
  const batches = [[]];
  let size = 0;
  for (const { id, ...fields } of roster) {
    const changed = Object.entries(fields).filter(([key, value]) => sent.get(id)?.[key] !== JSON.stringify(value));
    if (!changed.length) continue;
    const entry = { id, ...Object.fromEntries(changed) };
    let { length } = JSON.stringify(entry);
    if (length > BATCH) {
      // No real sheet is this long, and the frame would cost the referee the connection.
      Object.assign(entry, { sheet: null });
      length = 0;
    }
    size += length;
    if (size > BATCH) {
      batches.push([]);
      size = length;
    }
    batches.at(-1)?.push(entry);
  }
  return batches;
}

/**
 * @param {Entry[]} batch
 * @param {Sent} sent
 */
export function noteSent(batch, sent) {
  for (const { id, ...fields } of batch) {
    const texts = Object.entries(fields).map(([key, value]) => [key, JSON.stringify(value)]);
    sent.set(id, { ...sent.get(id), ...Object.fromEntries(texts) });
  }
}
