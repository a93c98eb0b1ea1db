"""Errors in the player's language.

The rules, the file readers and the server write their messages in English, and add a `reason` or
a `code`. For any other language, that picks a text from the catalogue.
"""

from foighne import rules
from foighne.protocol.errors import Refusal
from foighne.records import IllegalRecord, UnreadableFile
from foighne.seeds import BadSeed
from foighne_client.terminal.language import ENGLISH, has_text, printable, translate

# The reasons and codes whose text is not under the usual prefix, `terminal.rule.` or `refusals.`.
_KEYS = {
    "nothing_to_undo": "play.noUndo",
    "nothing_to_redo": "play.noRedo",
    "nothing_to_turn": "game.nothingToTurn",
    "cannot_finish": "play.noFinish",
    "game_over": "game.over",
    "no_solver": "game.hint.refused.unavailable.no_solver",
    "no_deal": "terminal.noDeal",
    "unauthorized": "terminal.signedOut",
}


class InputError(ValueError):
    """What the player typed cannot be done. The text with this key says why."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(translate(ENGLISH, key, **values))
        self.key = key
        self.values = values


Explainable = InputError | rules.IllegalMove | IllegalRecord | UnreadableFile | BadSeed | Refusal


def explain(error: Explainable, language: str) -> str:
    """The error's own message serves in English, and for a reason that has no text yet."""
    key, values = _text_of(error, language)
    if language == ENGLISH or not has_text(key):
        return printable(str(error))
    return translate(language, key, **values)


def _text_of(error: Explainable, language: str) -> tuple[str, dict[str, object]]:
    match error:
        case InputError():
            return error.key, error.values
        case BadSeed():
            return f"terminal.badSeed.{error.reason}", {}
        case rules.IllegalMove():
            return _rule_key(error.reason), {}
        case IllegalRecord():
            why = translate(language, _rule_key(error.reason))
            return "terminal.illegalRecord", {
                "number": error.number,
                "move": error.move,
                "why": why,
            }
        case UnreadableFile():
            cause = error.details.get("why")
            translated = {"why": explain(cause, language)} if isinstance(cause, BadSeed) else {}
            return f"terminal.file.{error.reason}", error.details | translated
        case Refusal():
            by_reason = _KEYS.get(error.reason or "", f"refusals.{error.code}.{error.reason}")
            by_code = _KEYS.get(error.code, f"refusals.{error.code}")
            return by_reason if has_text(by_reason) else by_code, {}


def _rule_key(reason: str) -> str:
    return _KEYS.get(reason, f"terminal.rule.{reason}")
