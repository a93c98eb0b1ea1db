// The page's side of the service worker, which is /sw.js.

const DELAY_MS = 1500;

/**
 * Has the site cached for use with no network, and keeps that copy up to date.
 * @param {import("./types").Client} client
 */
export function keepInstalled(client) {
  // Browsers may clear a site's storage: Safari does after seven days without a visit. Asking to
  // keep it can show a prompt, so that waits until there is an offline game to lose.
  const stop = client.subscribe(() => {
    if (client.game?.view.kind !== "offline") return;
    stop();
    navigator.storage?.persist().catch(() => {});
  });
  // Plain HTTP has no service workers.
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const check = () =>
    workers
      .register("/sw.js")
      .then((registration) => registration.update())
      // With no network, or no permission to cache, the page still works as it is.
      .catch(() => {});
  setTimeout(check, DELAY_MS);
  // Updating the server drops its sockets, so each reconnection may mean a new version.
  client.onFrame("hello", check);

  let cached = workers.controller !== null;
  let outdated = false;
  workers.addEventListener("controllerchange", () => {
    outdated = cached;
    cached = true;
  });
  // An installed page may stay open for weeks. It changes version while nobody is looking at it,
  // and only at the home table, where a reload loses nothing.
  document.addEventListener("visibilitychange", () => {
    const idle = location.pathname === "/" && !document.querySelector("dialog[open]");
    const saved = client.game?.view.status === "playing" && !client.game.unsaved;
    if (outdated && document.hidden && idle && saved) location.reload();
  });
}
