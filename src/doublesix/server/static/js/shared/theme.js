// Not a module, so that it runs before the first paint and a dark page never flashes white.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  let chosen = "auto";
  try {
    chosen = JSON.parse(localStorage.getItem("doublesix.preferences") ?? "{}").theme;
  } catch {
    // Storage is blocked or damaged: follow the system.
  }
  root.dataset.theme = chosen === "dark" || (chosen !== "light" && system.matches) ? "dark" : "light";
}
