"""A group's races: who is called to them, and who is kept out."""

import json

import pytest

from foighne_server.store import groups as store
from tests.server.groups.steps import join, make_group, managed_player, refusal, remove
from tests.server.races.steps import column, refused

CLOSED = ("forbidden", "members_only")


@pytest.fixture
async def club(app):
    """A group, its leader and a member, who are both online."""
    host, member = await app.bot(name="Úna"), await app.bot(name="Aoife")
    await app.stock_winnable("1")
    return await make_group(app, host.player, member.player), host, member


async def invitations(app, player):
    return [race["id"] for race in (await app.get("me/races", player["token"]))["invitations"]]


async def test_every_member_is_invited_once_wherever_and_whenever_they_turn_up(app, club):
    group, host, member = club
    offline, newcomer = await app.player("Offline"), await app.bot(name="Newcomer")
    await join(app, offline, group["code"])
    race = (await host.race("create", draw=3, group=group["id"]))["id"]
    assert (await member.pushed("race"))["invitation"] == "group"
    assert await invitations(app, offline) == [race]
    listed = (await app.get(f"groups/{group['id']}", member.token))["races"]
    assert [(each["id"], each["status"]) for each in listed] == [(race, "waiting")]

    await member.race("leave", race=race)
    await join(app, newcomer.player, group["code"])
    assert (await newcomer.pushed("race"))["invitation"] == "group"
    assert await invitations(app, member.player) == []
    assert await invitations(app, await managed_player(app, group)) == [race]
    await remove(app, group, offline, offline)
    assert await invitations(app, offline) == []

    # It is open to anyone with the link, who learns nothing of those who have not come.
    seen = await (await app.bot()).race("join", race=race)
    assert "Newcomer" not in json.dumps(seen)


async def test_a_race_for_members_only_shows_nothing_to_anyone_else(app, club):
    group, host, member = club
    race = await host.race("create", draw=3, group=group["id"], members_only=True)
    assert [each["name"] for each in race["invited"]] == ["Aoife"]
    stranger = await app.bot()
    for name in (race["id"], race["code"]):
        for kind in ("join", "watch", "here", "away", "leave", "rematch"):
            assert await refused(stranger, kind, race=name) == CLOSED
        for path in (f"races/{name}", f"races/{name}/qr.svg"):
            assert (await app.request("GET", path, member.token)).status == 200
            for token in (None, stranger.token):
                assert refusal(await app.request("GET", path, token)) == (403, "members_only")


async def test_a_removed_member_is_out_of_the_race_and_its_rematch(app, club):
    group, host, member = club
    late = await app.player()
    race = (await host.race("create", draw=3, group=group["id"], members_only=True))["id"]
    await member.race("join", race=race)
    await host.race("start", race=race)
    await app.advance(3)
    await remove(app, group, host.player, member.player)
    await host.pushed("race", lambda race: column(race, "status") == ["playing", "left"])
    assert await refused(member, "watch", race=race) == CLOSED

    await host.race("end", race=race)
    await join(app, late, group["code"])
    await member.race("here", race=race)
    again = await host.race("rematch", race=race)
    assert (again["members_only"], column(again, "name")) == (True, ["Úna"])
    assert await invitations(app, late) == [again["id"]]
    assert await invitations(app, member.player) == []
    assert await refused(member, "join", race=again["id"]) == CLOSED


@pytest.mark.parametrize("members_only", [False, True])
async def test_a_pupil_who_is_left_as_host_cannot_call_the_group_again(app, club, members_only):
    group, host, member = club
    pupil = await app.bot(await managed_player(app, group))
    race = (await host.race("create", draw=3, group=group["id"], members_only=members_only))["id"]
    await pupil.race("join", race=race)
    await host.race("start", race=race)
    await app.advance(3)
    await host.race("leave", race=race)
    await pupil.race("end", race=race)
    if members_only:
        assert await refused(pupil, "rematch", race=race) == ("forbidden", "managed")
    else:
        assert (await pupil.race("rematch", race=race))["group"] is None
    assert await invitations(app, member.player) == []


async def test_a_private_race_stays_private_when_its_group_ends(app, club):
    group, host, member = club
    race = (await host.race("create", draw=3, group=group["id"], members_only=True))["id"]
    await member.pushed("race")
    await app.request("DELETE", f"groups/{group['id']}", host.token)
    assert (await member.pushed("race"))["invitation"] is None
    assert (await app.request("GET", f"races/{race}")).status == 403
    assert await app.get("me/races", host.token) == {"races": [], "invitations": []}


async def test_who_may_call_a_group_to_a_race(app, club, monkeypatch):
    monkeypatch.setattr(store, "MAX_GROUP_RACES", 1)
    group, host, member = club
    stranger, pupil = await app.bot(), await app.bot(await managed_player(app, group))
    asked = {"draw": 3, "group": group["id"]}
    assert await refused(stranger, "create", **asked) == ("not_found", "group")
    assert await refused(pupil, "create", **asked) == ("forbidden", "managed")
    assert await refused(host, "create", draw=3, members_only=True) == ("bad_request", "group")
    race = (await member.race("create", **asked))["id"]
    assert await refused(host, "create", **asked) == ("limit_reached", "group_races")

    # A stranger who comes to host an open race cannot call the group to its rematch.
    await stranger.race("join", race=race)
    await member.race("leave", race=race)
    await stranger.race("end", race=race)
    assert (await stranger.race("rematch", race=race))["group"] is None
    assert await invitations(app, host.player) == []
