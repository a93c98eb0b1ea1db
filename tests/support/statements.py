"""One cache of compiled SQL for all the servers that a test process starts.

Each engine would otherwise compile every statement again, which is a third of a typical test.
"""

from functools import partial

from sqlalchemy.util import LRUCache

from foighne_server.db import engines


class SharedStatements:
    """SQLAlchemy's key begins with the engine's own dialect object. This goes by its name."""

    def __init__(self):
        self._compiled = LRUCache(5_000)

    def get(self, key):
        return self._compiled.get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        self._compiled[key[0].name, *key[1:]] = compiled


def share_compiled_statements():
    options = {"compiled_cache": SharedStatements()}
    engines.create_async_engine = partial(engines.create_async_engine, execution_options=options)
