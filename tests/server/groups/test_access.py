"""Every route that names a group, as each kind of person. New ones are found in the route table."""

import msgspec
import pytest

from foighne_server.play.clock import day_of
from foighne_server.web.routes import ROUTES
from tests.server.groups.steps import make_group, managed_player, remove

# A value for each required field of a body. One that is missing here fails the walk.
BODY_FIELDS = {"name": "Nua", "names": ["Nua"], "text": "Nua"}
SECRET = "Rúnda"  # in the name of the group, and of everyone in it


def fields(route, part):
    return msgspec.structs.fields(route.takes[part]) if part in route.takes else ()


def is_a_board(route):
    return any(field.encode_name == "group" for field in fields(route, "query"))


def label(route):
    return f"{route.method} {route.path.removeprefix('/api/v1')}"


WALKED = [route for route in ROUTES if "/groups/{" in route.path or is_a_board(route)]


def test_the_walk_finds_the_routes():
    assert {"GET /groups/{group}", "DELETE /groups/{group}"} <= set(map(label, WALKED))


@pytest.mark.parametrize("route", WALKED, ids=label)
async def test_each_person_gets_only_what_they_should(app, route):
    leader, member, other, removed = [await app.player(f"{SECRET} {n}") for n in range(4)]
    rival, stranger = await app.player(), await app.player()
    group = await make_group(app, leader, member, other, removed, name=SECRET)
    pupil = await managed_player(app, group, f"{SECRET} Óg")
    await remove(app, group, leader, removed)
    theirs = await make_group(app, rival)
    await app.stock_winnable("1")
    today = day_of(app.clock.now().wall, app.settings.timezone).isoformat()
    boards = {"draw": 3, "day": today, "month": today[:7], "seed": "1"}

    async def ask(asker, about=pupil, within=group["id"]):
        path = route.path.format(group=within, player=about["id"], **boards)
        body = {
            f.encode_name: BODY_FIELDS[f.encode_name] for f in fields(route, "body") if f.required
        }
        query = {"group": within} if is_a_board(route) else {}
        token = asker and asker["token"]
        return await app.request(route.method, path, token, params=query, json=body or None)

    async def state():
        return await app.get(f"groups/{group['id']}", leader["token"]), await app.get(
            "me", pupil["token"]
        )

    before = await state()
    nowhere = await ask(stranger, within="0" * 16)
    assert nowhere.status == 404
    for outsider in (removed, rival, stranger):
        for about in (pupil, other, outsider):
            # The same answer as for no group at all, so that it cannot be told to exist.
            assert (await ask(outsider, about))[:2] == nowhere[:2]
    anonymous = await ask(None)
    assert anonymous.status in (401, 404)
    assert SECRET not in str(anonymous.body)

    is_for_members = is_a_board(route) or label(route) == "GET /groups/{group}"
    for asker in (member, pupil):
        reply = await ask(asker, other)
        assert reply.status == (200 if is_for_members else 403)
        assert group["code"] not in str(reply.body)

    is_removal = label(route) == "DELETE /groups/{group}/members/{player}"
    if "{player}" in route.path:
        # Leading one group gives no hold on another's players.
        for about in (pupil, other):
            reply = await ask(rival, about, theirs["id"])
            assert reply.status in ((204,) if is_removal else (403, 404))
    if "{player}" in route.path and not is_removal:
        # Nor does a leader ever get into a player who joined by themselves.
        assert (await ask(leader, other)).status in (403, 404)
    assert await state() == before
    assert (await ask(leader, other if is_removal else pupil)).status in (200, 201, 204)
