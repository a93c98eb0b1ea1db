from datetime import date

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


async def test_a_class_from_its_list_to_its_progress(app, client, tmp_path):
    groups = client.groups
    group = (await groups.create("Rang")).id
    names = (await groups.read_names(group, "Daly, Ann\nÓ Sé, Tom")).names
    ann, tom = await groups.add_players(group, names)
    await groups.rename_player(group, ann.id, "Áine")
    await groups.erase_player(group, tom.id)
    async with connect(app.url, code=await groups.new_login_code(group, ann.id)) as pupil:
        await pupil.move(await pupil.new(3), "s")
    games = {row.name: row.games for row in (await groups.progress(group)).members}
    assert games == {"Áine": 1, client.player.name: 0}
    assert (await groups.progress(group, last=date(2001, 1, 1))).weeks == []
    await groups.save_progress(group, tmp_path / "term.csv")
    assert ",Áine,1,0,0.0," in (tmp_path / "term.csv").read_text(encoding="utf-8-sig")
