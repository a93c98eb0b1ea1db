"""What clients and the server send each other, defined once, as msgspec models.

`commands` is what a client sends on the socket, `frames` what it gets back, `views` the games and
races inside those, and `errors` the refusals. `limits` and `pages` are constants that both sides
need. The other modules hold the bodies of the REST routes. `make wire` generates the page's copy.
"""
