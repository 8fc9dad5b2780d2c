// What only a test may touch. Foundry has nothing like it.

const query = new URLSearchParams(location.search);

export const standin = {
  options: { ...JSON.parse(document.getElementById("options").textContent), ...Object.fromEntries(query) },
  notifications: [],
  sounds: [],
  faces: [],
  rendering: new Set(),
  lastMenu: null,

  setTheme(theme) {
    document.body.classList.remove("theme-light", "theme-dark");
    document.body.classList.add(`theme-${theme}`);
  },
};
