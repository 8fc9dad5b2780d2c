import { testLink } from "../link/diagnose.js";
import { readLink } from "../link/pairing.js";
import { button, el, rootElement } from "./dom.js";

/** @import { Translate } from "./text.js" */

/**
 * Draws the form that saves and tests the pairing link.
 * Any well-formed link is saved even if the test fails, because the service may be started later.
 * @param {Translate} t
 * @param {{ link: string, version: string, save: (link: string) => unknown, chooseRules: () => void }} options
 */
export function drawConnection(t, { link, version, save, chooseRules }) {
  // The link is hidden like a password, because referees share their screens.
  const input = el("input", {
    type: "password",
    name: "link",
    value: link,
    autocomplete: "off",
    placeholder: "http://127.0.0.1:30020/#…",
  });
  const finding = el("p", { role: "status", class: "rc-finding" });
  const next = button("rules", t("Connection.Next"), chooseRules, { hidden: true });

  async function test() {
    const typed = input.value.trim();
    if (!typed || readLink(typed)) await save(typed);
    finding.textContent = t("Connection.Testing");
    delete finding.dataset.finding;
    const found = await testLink(typed, version);
    finding.textContent = findingText(t, found.finding, typed, { service: found.version ?? "", module: version });
    finding.dataset.finding = found.finding;
    next.hidden = !found.version;
  }

  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    test();
  };
  input.addEventListener("paste", () => setTimeout(test));
  const root = rootElement("rc-connection");
  root.append(
    el(
      "form",
      { class: "rc-body", submit },
      el("p", { class: "rc-aside" }, t("Connection.Hint")),
      el("label", { class: "rc-field" }, el("span", {}, t("Connection.Link")), input),
      el(
        "div",
        { class: "rc-buttons" },
        el("button", { type: "submit", class: "rc-primary" }, t("Connection.Test")),
        next,
      ),
      finding,
    ),
  );
  return root;
}

/**
 * @param {Translate} t
 * @param {import("../link/diagnose.js").Finding} finding
 * @param {string} link
 * @param {Record<string, string>} [values]
 */
export function findingText(t, finding, link, values) {
  return t(`Finding.${finding}`, { address: readLink(link)?.origin ?? "", ...values });
}
