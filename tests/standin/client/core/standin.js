// What only a test may touch. Foundry has nothing like it.

const query = new URLSearchParams(location.search);

export const standin = {
  options: { ...JSON.parse(document.getElementById("options").textContent), ...Object.fromEntries(query) },
  notifications: [],
  sounds: [],
  faces: [],
  rendering: new Set(),
  /** How long a window takes to close. It is short unless a test needs to act meanwhile. */
  closingMs: 10,
  lastMenu: null,

  setTheme(theme) {
    document.body.classList.remove("theme-light", "theme-dark");
    document.body.classList.add(`theme-${theme}`);
  },
};
