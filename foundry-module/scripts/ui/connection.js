import { testLink } from "../link/diagnose.js";
import { readLink } from "../link/pairing.js";
import { button, el, island } from "./dom.js";
import { t } from "./text.js";

/**
 * The pairing link, and Test Connection. A link is saved whenever it can be read, for the service may start later.
 * @param {{ link: string, version: string, save: (link: string) => unknown, chooseRules: () => void }} table
 */
export function drawConnection({ link, version, save, chooseRules }) {
  // Hidden like a password, because referees share their screens.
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
    finding.textContent = findingText(found.finding, typed, { service: found.version ?? "", module: version });
    finding.dataset.finding = found.finding;
    next.hidden = !found.version;
  }

  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    test();
  };
  input.addEventListener("paste", () => setTimeout(test));
  const root = island("rc-connection");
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
 * @param {import("../link/diagnose.js").Finding} finding
 * @param {string} link
 * @param {Record<string, string>} [values]
 */
export function findingText(finding, link, values) {
  return t(`Finding.${finding}`, { address: readLink(link)?.origin ?? "", ...values });
}
