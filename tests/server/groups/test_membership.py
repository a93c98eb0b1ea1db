from tests.server.groups.steps import join, make_group


async def test_a_member_sees_the_group_but_not_its_code(app):
    leader, member = await app.player("Úna"), await app.player("Aoife")
    group = await make_group(app, leader, member)
    again = await join(app, member, f" {group['code'][:4].lower()}-{group['code'][4:]}")
    assert again.body == group | {"code": None}
    assert [member["name"] for member in group["members"]] == ["Aoife", "Úna"]
    summary = {key: group[key] for key in ("id", "name", "leader")} | {"size": 2}
    assert await app.get("me/groups", member["token"]) == {"groups": [summary]}
