// Runs before the page's own scripts, and lists what a console would show as errors.
// WebKit's WebDriver cannot read the console, and an automated WebKit does not print it.

window.errorsSeen = [];
const note = (text) => window.errorsSeen.push(String(text));

const log = console.error;
console.error = (...parts) => {
  note(parts.join(" "));
  log(...parts);
};
// Capturing, since the error of an image, script or stylesheet does not bubble.
addEventListener("error", (event) => note(event.message ?? event.target.outerHTML), true);
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) =>
  note(`${event.violatedDirective} refused ${event.blockedURI}`),
);

// Firefox does not tell a page of errors that are thrown in WebDriver's own scripts.
window.throwOnPurpose = () =>
  setTimeout(() => {
    throw new Error("on purpose");
  });
