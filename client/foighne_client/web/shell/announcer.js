// The page's one live region, through which a screen reader hears what happens.

export const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));

/** Each message is a new node, so that a repeated one is spoken again. @param {string} message */
export function announce(message) {
  const line = document.createElement("p");
  line.textContent = message;
  announcer.append(line);
  if (announcer.childElementCount > 3) announcer.firstElementChild?.remove();
}
