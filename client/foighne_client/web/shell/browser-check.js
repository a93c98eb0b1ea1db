// Stops the page, with a message, in a browser that is too old to run it. main.js imports this
// first. In a browser too old even to parse the script, base.css shows the same message.

// The newest features that the page relies on. Safari gained them all in 15.4.
const NEEDED = [
  window.HTMLDialogElement,
  Object.hasOwn,
  Array.prototype.at,
  Array.prototype.findLast,
];

const message = document.getElementById("too-old");
if (NEEDED.every(Boolean)) message?.remove();
else {
  message?.classList.add("shown");
  throw new Error("This browser is too old for Foighne.");
}
