// game.i18n. Foundry shows a missing key as it is; here, one of the module's own also fails the test.

import { report } from "./connection.js";
import { standin } from "./standin.js";
import { getProperty, mergeObject } from "./utils.js";

const { manifest } = standin.options;
const isOurs = (key) => String(key).startsWith(manifest.id.toUpperCase());

export class Localization {
  lang = "en";
  translations = {};

  async initialize() {
    for (const { lang, path } of manifest.languages ?? []) {
      if (lang !== this.lang) continue;
      const response = await fetch(`modules/${manifest.id}/${path}`);
      mergeObject(this.translations, await response.json());
    }
  }

  has(key) {
    return typeof getProperty(this.translations, key) === "string";
  }

  localize(key) {
    if (this.has(key)) return getProperty(this.translations, key);
    if (isOurs(key)) report(`Missing translation: ${key}`);
    return key;
  }

  format(key, data = {}) {
    return this.localize(key).replace(/{([^}]+)}/g, (_, name) => {
      if (data[name] === undefined && isOurs(key)) report(`No value for {${name}} in ${key}`);
      return data[name];
    });
  }
}
