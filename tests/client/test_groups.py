import pytest

from foighne_client import Refusal, connect


async def test_a_group_from_its_making_to_its_end(app, client):
    made = await client.groups.create("Club")
    async with connect(app.url, name="Aoife") as friend:
        assert (await friend.groups.preview(made.code)).leader == client.player
        code = (await client.groups.replace_code(made.id)).code
        assert (await friend.groups.join(code)).size == 2
        race = await client.create_race(group=made.id, members_only=True)
        assert [each.id for each in (await friend.groups.get(made.id)).races] == [race.id]
        assert (await friend.join_race(race.code)).members_only

        await client.groups.hand_over(made.id, friend.player.id)
        await client.groups.remove(made.id, client.player.id)
        assert await client.groups.mine() == []
        assert (await friend.groups.rename(made.id, "Cumann")).name == "Cumann"
        await friend.groups.end(made.id)
        with pytest.raises(Refusal) as refused:
            await friend.groups.get(made.id)
        assert refused.value.code == "not_found"
