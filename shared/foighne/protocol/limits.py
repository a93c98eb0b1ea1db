"""Limits that the server enforces and that clients need to know. The page gets a generated copy."""

MAX_FRAME_BYTES = 16 * 1024  # a command on the socket, or a request's body
MAX_OFFLINE_BYTES = 256 * 1024  # the body of an offline game's upload
MAX_ACTIONS = 20_000  # in one game
MAX_HEAD_START = 2_000  # moves that a new game may begin with
MAX_PAGE_SIZE = 200  # rows in one page of a list
MAX_EXPORTS_A_MINUTE = 5  # by one player

MAX_NAME = 32  # characters in the name of a player or a group

MAX_SEED_LENGTH = 64
MAX_SEED_TYPED = 256  # characters, before spaces and punctuation are tidied away
MAX_SEED_DIGITS = 20  # a longer number is read as a word

MAX_GROUP_MEMBERS = 250  # the leader included
MAX_GROUPS = 30  # that one player is in
MAX_GROUP_RACES = 10  # unfinished at once
GROUP_CODE_LENGTH = 8
MAX_LIST_BYTES = 64 * 1024  # the body of a request with a list of names

DUEL_MINUTES = 30

MAX_RACERS = 50
RACE_CODE_LENGTH = 6
DEFAULT_RACE_MINUTES = 20
