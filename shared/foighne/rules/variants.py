"""House rules: how often the stock may be gone through, and how Vegas scores."""

VARIANTS = ("standard", "three_passes", "one_pass", "vegas")
VEGAS_STAKE = 52
VEGAS_PER_CARD = 5


def recycles_allowed(variant: str, draw: int) -> "int | None":
    """How often the waste may be turned back in a whole game. None is as often as one likes."""
    if variant == "standard":
        return None
    return 2 if variant == "three_passes" or (variant == "vegas" and draw == 3) else 0
