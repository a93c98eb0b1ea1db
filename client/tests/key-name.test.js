import assert from "node:assert/strict";
import { test } from "node:test";
import { keyName } from "../foighne_client/web/shell/key-name.js";

test("a shortcut has one name on every keyboard layout", () => {
  for (const [layout, key, code, name, shiftKey = false] of [
    ["US", "Z", "KeyZ", "z", true],
    ["US", " ", "Space", "Space"],
    ["US", "!", "Digit1", "!", true],
    ["US", "End", "Numpad1", "End"],
    ["Russian", "я", "KeyZ", "z"],
    ["Russian", "?", "Digit7", "?", true],
    ["Greek", "ς", "KeyW", "w"],
    ["Hebrew", "'", "KeyW", "w"],
    ["Arabic", "؟", "Slash", "?", true],
    ["Korean", "Process", "KeyS", "s"],
    ["AZERTY", "z", "KeyW", "z"],
    ["AZERTY", "é", "Digit2", "2"],
    ["AZERTY", "?", "KeyM", "?", true],
    ["Dvorak", "u", "KeyF", "u"],
    ["Colemak, Caps Lock as Backspace", "Backspace", "CapsLock", "Backspace"],
  ]) {
    assert.equal(keyName({ key, code, shiftKey }), name, `${layout}: ${key}`);
  }
});
