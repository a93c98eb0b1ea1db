"""What someone who is writing a program is told about a request that is not quite right."""

WANTED = {
    "leaderboards/2": "`draw` must be 1 or 3.",
    "leaderboards/1?by=moves": "`by` must be rating, time or wins.",
    "leaderboards/1?period=month": "`period` must be all, day or week.",
    "leaderboards/1?limit=500": "`limit` must be a whole number from 0 to 200.",
    "leaderboards/1?from=17/03/2026": "`from` must be a date such as 2026-03-17.",
    "leaderboards/1?from=2026-03-18&to=2026-03-17": "`from` is later than `to`.",
    "daily/today/leaderboard/1": "`day` must be a date such as 2026-03-17.",
    "daily?month=march": "`month` must be like 2026-03.",
    "me/games?draw=null": "`draw` must be 1 or 3.",
    "me/games?cursor=" + "x" * 101: "`cursor` must be at most 100 characters.",
}


async def test_a_bad_parameter_is_named_with_what_it_must_be(app):
    player = await app.player()
    for path, message in WANTED.items():
        reply = await app.request("GET", path, player["token"])
        assert (reply.status, reply.body["message"]) == (400, message)


async def test_a_wrong_address_or_method_is_told_the_right_one(app):
    reply = await app.request("GET", "/leaderboards/1")
    assert (reply.status, reply.body["code"]) == (404, "not_found")
    assert "/api/v1" in reply.body["message"]
    reply = await app.request("PUT", "me")
    assert reply.status == 405
    assert reply.body["message"] == "This address takes DELETE, GET, PATCH, not PUT."


async def test_the_document_has_the_refusal_of_an_illegal_offline_game(app):
    player = await app.player()
    game = {"id": "played-on-the-bus", "draw": 3, "seed": "1", "moves": ["KD>f"]}
    reply = await app.request("POST", "me/offline-games", player["token"], json=game)
    operation = (await app.get("openapi.json"))["paths"]["/api/v1/me/offline-games"]["post"]
    assert reply.status == 422
    assert "422" in operation["responses"]
