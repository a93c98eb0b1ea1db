"""Joining, leading and leaving a group, and its limits."""

import asyncio
import io

import pytest
import segno

from foighne.protocol.limits import MAX_GROUP_MEMBERS, MAX_GROUPS
from foighne_server.jobs.pruning import prune
from foighne_server.service.groups import TRIES_BY_ADDRESS, TRIES_BY_PLAYER
from foighne_server.store import groups as store
from tests.server.groups.steps import join, make_group, managed_player, refusal, remove
from tests.support.servers import ADMIN_TOKEN

DAY = 24 * 3600


async def change(app, group, asker, **fields):
    return await app.request("PATCH", f"groups/{group['id']}", asker["token"], json=fields)


async def groups_of(app, player):
    return (await app.get("me/groups", player["token"]))["groups"]


async def test_a_member_sees_the_group_but_not_its_code(app):
    leader, member = await app.player("Úna"), await app.player("Aoife")
    group = await make_group(app, leader, member)
    again = await join(app, member, f" {group['code'][:4].lower()}-{group['code'][4:]}")
    assert again.body == group | {"code": None}
    assert [member["name"] for member in group["members"]] == ["Aoife", "Úna"]
    summary = {key: group[key] for key in ("id", "name", "leader")} | {"size": 2}
    assert await groups_of(app, member) == [summary]

    stranger, code = await app.player(), {"code": group["code"]}
    assert (
        await app.request("POST", "groups/preview", stranger["token"], json=code)
    ).body == summary
    assert await groups_of(app, stranger) == []


async def test_the_qr_code_is_of_the_link(start_app):
    app = await start_app(public_url="https://cards.example.org")
    leader = await app.player()
    group, wanted = await make_group(app, leader), io.BytesIO()
    link = segno.make_qr(f"https://cards.example.org/join/{group['code']}".encode())
    link.save(wanted, kind="svg", light="white", omitsize=True, xmldecl=False)
    assert await app.get(f"groups/{group['id']}/qr.svg", leader["token"]) == wanted.getvalue()


async def test_one_who_left_can_come_back_but_one_who_was_removed_needs_a_new_code(app):
    leader, leaver, unwanted = [await app.player() for _ in range(3)]
    group = await make_group(app, leader, leaver, unwanted)
    assert (await remove(app, group, leaver, leaver)).status == 204
    for _ in range(2):
        assert (await remove(app, group, leader, unwanted)).status == 204
    assert await groups_of(app, leaver) == await groups_of(app, unwanted) == []
    assert (await join(app, leaver, group["code"])).status == 200
    assert refusal(await join(app, unwanted, group["code"])) == (403, "removed")

    new = (await app.request("POST", f"groups/{group['id']}/code", leader["token"])).body
    assert refusal(await join(app, unwanted, group["code"])) == (404, "group_code")
    assert (await join(app, unwanted, new["code"])).body["size"] == 3


async def test_a_leader_leaves_only_after_handing_over(app):
    leader, member, stranger = [await app.player() for _ in range(3)]
    group = await make_group(app, leader, member)
    pupil = await managed_player(app, group)
    assert refusal(await remove(app, group, leader, leader)) == (403, "leader")
    assert refusal(await change(app, group, leader, leader=stranger["id"])) == (404, "member")
    assert refusal(await change(app, group, leader, leader=pupil["id"])) == (403, "managed")
    assert refusal(await change(app, group, leader, leader=member["id"], name=" ")) == (400, "name")

    handed = (await change(app, group, leader, leader=member["id"])).body
    assert (handed["leader"]["id"], handed["code"]) == (member["id"], None)
    assert refusal(await change(app, group, leader, leader=leader["id"])) == (403, "not_leader")
    assert (await remove(app, group, leader, leader)).status == 204
    assert (await change(app, group, member, name=" Club  Cártaí")).body["name"] == "Club Cártaí"


async def test_a_managed_player_leads_nothing_and_is_released_only_by_the_groups_end(app):
    leader = await app.player()
    group = await make_group(app, leader)
    pupil = await managed_player(app, group)
    made = await app.request("POST", "groups", pupil["token"], json={"name": "Mine"})
    assert refusal(made) == (403, "managed")
    for asker in (pupil, leader):
        assert refusal(await remove(app, group, asker, pupil)) == (403, "managed")
    assert (await app.request("DELETE", f"groups/{group['id']}", leader["token"])).status == 204
    assert not (await app.get("me", pupil["token"]))["managed"]
    assert await groups_of(app, pupil) == []


@pytest.mark.parametrize("by_admin", [False, True])
async def test_an_erased_leader_strands_no_group_and_bequeaths_no_logins(app, by_admin):
    leader, first, second, teacher = [await app.player() for _ in range(4)]
    school = await make_group(app, teacher, leader, name="School")
    child = await managed_player(app, school)
    await make_group(app, leader, child, first, second, name="Club")
    pupil = await managed_player(app, await make_group(app, leader, first, name="Class"))
    alone = await make_group(app, leader, name="Alone")

    how = (f"admin/players/{leader['id']}", ADMIN_TOKEN) if by_admin else ("me", leader["token"])
    assert (await app.request("DELETE", *how)).status == 204
    (club,) = await groups_of(app, first)
    assert (club["name"], club["leader"]["id"], club["size"]) == ("Club", first["id"], 3)
    assert not (await app.get("me", pupil["token"]))["managed"]
    assert [group["size"] for group in await groups_of(app, teacher)] == [2]
    assert (await join(app, first, alone["code"])).status == 404


async def test_an_export_has_every_group_that_knows_the_player(app):
    player, other = await app.player(), await app.player()
    own = await make_group(app, player, name="Own")
    await make_group(app, other, player, name="Joined")
    await remove(app, await make_group(app, other, player, name="Left"), other, player)
    exported = (await app.get("me/export", player["token"]))["groups"]
    roles = [(group["name"], group["role"]) for group in exported]
    assert roles == [("Own", "leader"), ("Joined", "member"), ("Left", "removed")]
    assert exported[0]["joined_at"] == own["members"][0]["joined_at"]


async def test_pruning_spares_members_but_not_those_whom_a_race_only_invited(app):
    host, member, former = await app.bot(), await app.player(), await app.player()
    group = await make_group(app, host.player, member, former)
    race = (await host.race("create", draw=3, group=group["id"]))["id"]
    await host.race("end", race=race)
    await remove(app, group, former, former)
    app.clock.advance(32 * DAY)
    assert await prune(app.services) == (0, 1)
    assert (await app.request("GET", "me", former["token"])).status == 401
    assert (await app.get("me/export", member["token"]))["races"] == []
    assert (await app.get(f"races/{race}"))["maker"] == host.id


async def test_the_limits_hold_when_two_servers_are_asked_at_once(start_app, database, monkeypatch):
    assert MAX_GROUP_MEMBERS >= 200
    assert MAX_GROUPS >= 20
    monkeypatch.setattr(store, "MAX_GROUP_MEMBERS", 4)
    monkeypatch.setattr(store, "MAX_GROUPS", 3)
    app = await start_app()
    # Only PostgreSQL can have two.
    apps = [app, await start_app() if database.startswith("postgres") else app] * 4
    leader, *hopefuls = [await app.player() for _ in range(9)]
    group = await make_group(app, leader)

    def refusals(replies):
        return [refusal(reply) for reply in replies if reply.status >= 300]

    joins = (join(at, player, group["code"]) for at, player in zip(apps, hopefuls, strict=True))
    assert refusals(await asyncio.gather(*joins)) == [(409, "group_full")] * 5

    others = [await make_group(app, player) for player in hopefuls[:4]]
    asked = [join(at, leader, other["code"]) for at, other in zip(apps, others, strict=False)]
    asked += [at.request("POST", "groups", leader["token"], json={"name": "A"}) for at in apps[:4]]
    assert refusals(await asyncio.gather(*asked)) == [(409, "too_many_groups")] * 6
    assert len(await groups_of(app, leader)) == 3


async def test_one_guesser_is_stopped_without_locking_out_the_class(start_app):
    app = await start_app(rate_limits=True)
    guesser, pupil = await app.player(), await app.player()
    code = (await make_group(app, await app.player()))["code"]
    groups = app.services.groups
    tries = [groups.preview(guesser["id"], "X", "127.0.0.1") for _ in range(TRIES_BY_PLAYER.burst)]
    tries += [groups.join(guesser["id"], code, "127.0.0.1") for _ in range(TRIES_BY_ADDRESS.burst)]
    errors = await asyncio.gather(*tries, return_exceptions=True)
    assert {error.code for error in errors[TRIES_BY_PLAYER.burst :]} == {"rate_limited"}
    assert (await join(app, pupil, code)).status == 200

    # New players are no way round the limit.
    for _ in range(TRIES_BY_ADDRESS.burst - TRIES_BY_PLAYER.burst - 1):
        await app.services.limits.take(TRIES_BY_ADDRESS, "127.0.0.1")
    assert (await join(app, await app.player(), code)).status == 429
