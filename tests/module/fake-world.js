// Just enough of Foundry and of the service for the writer's code: one combat, whose only combatant is an orc.

import { readFileSync } from "node:fs";
import { ModuleState } from "../../foundry-module/scripts/foundry/state/state.js";
import * as utils from "../standin/client/core/utils.js";
import "./polyfills.js";

export const FIGHT = "world.fight";
const TEXTS = JSON.parse(readFileSync(new URL("../../foundry-module/lang/en.json", import.meta.url)));
const SETTINGS = { damage: "apply", sheetMap: {}, followers: {}, rules: { preset: "any" } };
const HIT_POINTS = { path: "system.hp.value", min: 0, overflow: "system.strength" };

const roundTrip = () => new Promise(setImmediate);

/** Resolves once all that needs no timer has happened. */
export async function settle() {
  for (let trips = 0; trips < 10; trips++) await roundTrip();
}

export function fakeDocument(documentName, id, fields = {}) {
  const _source = { system: {}, flags: {}, ...fields };
  const document = { documentName, id, uuid: id, name: id, _source, ...utils.deepClone(_source) };
  document.toObject = () => utils.deepClone(_source);
  document.update = async (changes, options = {}) => {
    const changed = utils.diffObject(_source, utils.expandObject(changes));
    await roundTrip();
    for (const data of [_source, document]) utils.mergeObject(data, changed);
    Hooks.callAll(`update${documentName}`, document, changed, options, "referee");
    return document;
  };
  return document;
}

function collection(...documents) {
  return new utils.Collection(documents.map((one) => [one.id, one]));
}

/** Returns a writer's tab, and the commands that it has sent. The tabs of one world share its documents and hooks. */
export function fakeTab() {
  const [state, sent] = [new ModuleState(), []];
  const send = async (_encounter, _user, request) => {
    sent.push(request);
    return { type: "result" };
  };
  const catalogue = { commands: {}, declarations: [], systems: { [game.system.id]: { hit_points: HIT_POINTS } } };
  Object.assign(state, { isWriter: true, link: { online: true, send }, catalogue });
  return { state, sent };
}

export function fakeWorld(system = "any") {
  const orc = fakeDocument("Actor", "Orc", { system: { hp: { value: 20, max: 20 }, strength: 10 } });
  Object.assign(orc, { statuses: new Set(), effects: [], items: collection(), type: "monster" });
  const combatant = fakeDocument("Combatant", "orc", { initiative: null, defeated: false });
  Object.assign(combatant, { actor: orc, actorId: orc.id });
  const combat = fakeDocument("Combat", "fight", { round: 1, turn: 0, started: true, active: true });
  Object.assign(combat, { combatants: collection(combatant), turns: [combatant], getTimeDelta: () => 0 });
  combat.updateEmbeddedDocuments = (_, all) => Promise.all(all.map(({ _id, ...changes }) => combatant.update(changes)));
  const [notices, hooks, user] = [[], [], { id: "referee", isGM: true }];
  Object.assign(globalThis, {
    foundry: { utils },
    game: {
      world: { id: "world" },
      system: { id: system },
      user,
      users: collection(user),
      combats: collection(combat),
      time: { worldTime: 0, serverTime: 0 },
      settings: { get: (_, key) => SETTINGS[key] },
      i18n: { localize: (key) => utils.getProperty(TEXTS, key) },
    },
    Hooks: {
      on: (name, call) => hooks.push({ name, call }),
      callAll: (name, ...args) => hooks.filter((one) => one.name === name).map(({ call }) => call(...args)),
    },
    ui: { notifications: { warn: (text) => notices.push(text) } },
    CONFIG: { specialStatusEffects: { DEFEATED: "dead" }, statusEffects: [] },
    window: {},
    addEventListener: () => {},
    document: { hidden: false },
    reportError: () => {},
  });
  return { orc, combatant, combat, notices, ...fakeTab() };
}

/** Returns an effect on the orc. */
export function effect(id, kind, fields = {}) {
  return { id, kind, combatant: "orc", character: "Orc", text: `the ${id} effect`, ...fields };
}

/** Holds back a document's next update, and returns the function that lets it land. */
export function hang(document) {
  const { update } = document;
  let land;
  document.update = (...args) => {
    document.update = update;
    return new Promise((resolve) => {
      land = () => resolve(update(...args));
    });
  };
  return async () => {
    land();
    await settle();
  };
}
