import { part } from "./part.js";
import { Practice } from "./practice.js";
import { showRecord } from "./record.js";
import { readLink } from "./scripts/link/pairing.js";
import { findingText } from "./scripts/ui/connection.js";
import { button } from "./scripts/ui/dom.js";
import { t, useTexts } from "./scripts/ui/text.js";

const POLL_MS = 2000;

const texts = await (await fetch("app/lang/en.json")).json();
useTexts((key) => key.split(".").reduce((found, name) => found?.[name], texts) ?? key);

// The token leaves the address bar, where it would be seen in a shared screen, and lasts as long as this tab.
if (location.hash) sessionStorage.setItem("token", location.hash.slice(1));
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());
const link = `${location.href}#${sessionStorage.getItem("token") ?? ""}`;
const pairing = readLink(link);

/** @param {string} path */
async function get(path) {
  const response = await fetch(`api/${path}`, { headers: { Authorization: `Bearer ${pairing?.token}` } });
  if (!response.ok) throw new Error(response.status === 401 ? findingText("revoked", link) : await response.text());
  return response.json();
}

async function showStatus() {
  const status = part("status");
  try {
    const { table, foundry } = await get("status");
    status.dataset.state = foundry ? "connected" : "waiting";
    say(t(foundry ? "Page.Foundry" : "Page.NoFoundry", { table }));
  } catch (fault) {
    status.dataset.state = "fault";
    say(fault instanceof TypeError ? findingText("notRunning", link) : /** @type {Error} */ (fault).message);
  }
  setTimeout(showStatus, POLL_MS);
}

/** @param {string} text said only when it changes, for the sake of screen readers */
function say(text) {
  if (part("status").textContent !== text) part("status").textContent = text;
}

/**
 * @param {string} id
 * @param {string} value
 */
function offerCopy(id, value) {
  const input = part(id, HTMLInputElement);
  input.value = value;
  // A page served over plain http has no clipboard, and a browser copies nothing from a password field.
  if (!navigator.clipboard) return input.setAttribute("type", "text");
  const copy = button(id, t("Page.Copy"), async () => {
    await navigator.clipboard.writeText(value);
    copy.textContent = t("Page.Copied");
  });
  input.after(copy);
}

const tabs = [...document.querySelectorAll("nav button")].map((tab) => /** @type {HTMLButtonElement} */ (tab));

/** @param {HTMLButtonElement} chosen */
function show(chosen) {
  for (const tab of tabs) {
    tab.ariaCurrent = tab === chosen ? "page" : null;
    part(tab.dataset.show ?? "").hidden = tab !== chosen;
  }
  if (chosen.dataset.show === "record") showRecord(get);
}

offerCopy("manifest", new URL("module.json", location.href).href);
show(tabs[0]);
for (const tab of tabs) {
  tab.addEventListener("click", () => show(tab));
  tab.disabled = !pairing && tab !== tabs[0];
}
if (pairing) {
  offerCopy("link", link);
  showStatus();
  new Practice(pairing);
} else {
  part("link").hidden = true;
  say(t("Page.NoToken"));
}
