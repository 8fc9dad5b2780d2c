// Describes Foundry's combatants and tokens as entries of the service's roster.

import { flagsOf } from "../state/encounters.js";
import { t } from "../state/text.js";
import { gameSystem } from "../systems/index.js";
import { countOf } from "./markers.js";
import { copySheet, hitPointsField, hitPointsOf, isMonster, maximumOf } from "./sheets.js";
import { allegiance } from "./sides.js";
import { isMarkedDefeated, statusesOf } from "./statuses.js";
import { woundsOn } from "./write-sheet.js";

/** @import { ModuleState } from "../state/state.js" */

/** The service refuses hit points further from zero than this. */
const MAX_HIT_POINTS = 100_000;

/**
 * @param {ModuleState} state
 * @param {Combat} combat
 */
export function rosterOf(state, combat) {
  const { sides = {} } = flagsOf(combat);
  return combat.combatants.map((combatant) => {
    const { name, tokenId, actorId, hidden, isDefeated: defeated } = combatant;
    // A marker may have a borrowed token and actor just now.
    const [token, actor] = [tokenId ? combatant.token : null, tokenId || actorId ? combatant.actor : null];
    const [id, count] = [combatant.id ?? "", countOf(combatant)];
    return {
      ...describe(state, id, name, token, actor, count === null ? sides[id] : "neutral"),
      hidden,
      defeated,
      unmarked: defeated && !isMarkedDefeated(combatant),
      count,
    };
  });
}

/**
 * Returns the roster of the out-of-combat encounter, leaving out tokens that no longer exist.
 * @param {ModuleState} state
 * @param {Iterable<string>} uuids
 */
export function rosterOfTokens(state, uuids) {
  return [...uuids].flatMap((uuid) => {
    const token = tokenAt(uuid);
    if (!token) return [];
    const defeated = Boolean(token.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED));
    return [{ ...describe(state, uuid, token.name, token, token.actor), hidden: token.hidden, defeated }];
  });
}

/**
 * Describes an actor that is in no fight, and may have no token.
 * @param {ModuleState} state
 * @param {Actor} actor
 */
export function describeActor(state, actor) {
  return describe(state, actor.uuid ?? "", actor.name, actor.token ?? null, actor);
}

/** @param {string} uuid */
export function tokenAt(uuid) {
  const [, scene, token] = uuid.match(/^Scene\.(\w+)\.Token\.(\w+)$/) ?? [];
  return game.scenes.get(scene)?.tokens.get(token);
}

/**
 * @param {User} user
 * @param {string} uuid
 */
export function tokenSeenBy(user, uuid) {
  const token = tokenAt(uuid);
  return user.isGM || !token?.hidden ? token : undefined;
}

/**
 * @param {ModuleState} state
 * @param {string} id
 * @param {string | null | undefined} name
 * @param {TokenDocument | null} token
 * @param {Actor | null} actor
 * @param {RC.Side} [chosenSide]
 */
function describe(state, id, name, token, actor, chosenSide) {
  const { side, owners } = allegiance(token, actor, chosenSide, isMonster(state, actor));
  const characters = owners.flatMap((user) => user.character?.id ?? []);
  const isExtraCharacter = characters.length ? !characters.includes(actor?.id ?? "") : null;
  return {
    id,
    name: (gameSystem().nameForPlayers(token) ?? name?.trim().slice(0, 200)) || t("Unnamed"),
    side,
    owners: owners.slice(0, 50).map((user) => user.id),
    follower: game.settings.get("roundcaller", "followers")[actor?.id ?? ""] ?? isExtraCharacter,
    character: actor?.uuid ?? null,
    stat_block: actor?.isToken ? `Actor.${token?.actorId}` : null,
    ...hitPointsReport(state, actor),
    min_hit_points: hitPointsField(state, actor)?.min ?? null,
    max_hit_points: actor && inRange(maximumOf(state, actor)),
    statuses: statusesOf(state, actor),
    sheet: copySheet(state, actor),
  };
}

/**
 * Returns a sheet's hit points, with the wounds that account for them.
 * @param {ModuleState} state
 * @param {Actor | null} actor
 */
export function hitPointsReport(state, actor) {
  return { hit_points: inRange(hitPointsOf(state, actor)), applied: woundsOn(state, actor) };
}

/** @param {number} hitPoints */
function inRange(hitPoints) {
  return Number.isNaN(hitPoints) ? null : Math.max(-MAX_HIT_POINTS, Math.min(MAX_HIT_POINTS, Math.round(hitPoints)));
}

/**
 * Stores whether a player's actor is a retainer or a second character, so that the referee need say so only once.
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
