"""The wire, defined once, as msgspec models.

`commands` is what a client sends on the socket, `frames` what it gets back, `views` the games and
races inside those, `errors` the refusals, and the other modules the bodies of the REST routes.
"""
