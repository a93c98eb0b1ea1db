/** Keys such as Enter, Home and F5. An accent's key ("Dead") or an input method's is not one. */
const NAMED = /^(?!Dead|Process|Unidentified)[A-Z][A-Za-z\d]+$/;

/**
 * The name of a pressed key for shortcuts, on any keyboard layout: "z", "3", "Space" or "Enter".
 * A key that types a Latin letter or a digit is named for that, as on AZERTY or Dvorak. Any other
 * is named for its place on a US keyboard, so Cyrillic "я" is "z", and AZERTY's "é" is "2".
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey">} event
 */
export function keyName({ key, code, shiftKey }) {
  if (key === " ") return "Space";
  if (key === "؟") return "?";
  if (/^[a-z\d?]$/i.test(key)) return key.toLowerCase();
  if (NAMED.test(key)) return key;
  const place = /^Key([A-Z])$/.exec(code) ?? (shiftKey ? null : /^Digit(\d)$/.exec(code));
  return place ? place[1].toLowerCase() : key;
}
