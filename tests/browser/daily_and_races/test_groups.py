"""A group from its making to its end, as its leader and a member see it."""

import asyncio

from playwright.async_api import expect

from tests.browser.conftest import INSECURE_HOST
from tests.browser.daily_and_races.steps import go, heading
from tests.browser.support import axe, button
from tests.server.groups.steps import make_group

PHONE = {"viewport": {"width": 320, "height": 568}, "color_scheme": "dark"}
NAME = "<b>Wolfeschlegelsteinhausenberg"


async def answer(page, label):
    """Presses a button of the dialog on show, and waits for that dialog to go."""
    pressed = await button(page.get_by_role("dialog"), label).element_handle()
    await pressed.click()
    await pressed.wait_for_element_state("hidden")


async def test_a_group_is_made_joined_and_called_to_a_race(app, arrive):
    origin = f"http://{INSECURE_HOST}:{app.port}"
    leader, _ = await arrive("Úna", "/groups", origin=origin)
    await leader.get_by_label("Group name").fill(NAME)
    await leader.keyboard.press("Enter")
    await expect(heading(leader)).to_have_text(NAME)
    code = await leader.locator(".group-code").text_content()
    await expect(leader.get_by_label("Or send the link")).to_have_value(f"{origin}/join/{code}")
    assert await axe(leader) == []

    member, _ = await arrive("Dreoilín 100", "/groups", origin=origin, **PHONE)
    await member.get_by_label("Group code").fill("22222222")
    await member.keyboard.press("Enter")
    await expect(member.locator(".fault").first).to_contain_text("No group has that code")
    assert await axe(member) == []
    await member.get_by_label("Group code").fill(f"{code[:4]} {code[4:]}".lower())
    await member.keyboard.press("Enter")
    await expect(member.locator(".group-sees")).to_contain_text("The leader also sees")
    assert await axe(member) == []
    await member.get_by_label("Your name").fill("Aoife")
    await button(member, "Join the group").click()
    await expect(member.locator(".group-members bdi")).to_have_text(["Aoife", "Úna"])
    assert await axe(member) == []
    await go(member, "/help")

    await leader.get_by_role("link", name="Host a race").click()
    await expect(leader.get_by_role("switch", name="Members only")).to_be_checked()
    assert await axe(leader) == []
    await button(leader, "Make the race").click()
    await expect(member.locator(".race-call")).to_contain_text("Úna invites your group to a race.")
    await expect(leader.get_by_text("Invited, and not here yet: Aoife")).to_be_visible()
    generated = leader.get_by_role("switch", name="Generated names only")
    await generated.check()
    await expect(leader.get_by_text("Invited, and not here yet: 1 player")).to_be_visible()
    await member.reload()
    await expect(member.locator(".race-call")).to_contain_text("Your group is invited to a race.")
    await generated.uncheck()
    await button(member, "Join the race").click()
    await expect(leader.locator(".race-people bdi")).to_have_text(["Úna", "Aoife"])

    stranger, _ = await arrive("Tadhg", leader.url.removeprefix(origin))
    await expect(heading(stranger)).to_have_text("Members only")


async def test_a_leader_removes_one_member_hands_over_to_another_and_leaves(app, arrive):
    bot = await app.bot(name="Úna")
    heir, unwanted = await app.player("Aoife"), await app.player("aoife")
    group = await make_group(app, bot.player, heir, unwanted)
    page, _ = await arrive(bot, f"/groups/{group['id']}", **PHONE)
    await button(page, "Manage aoife (2)").click()
    assert await axe(page) == []
    await answer(page, "Remove")
    await answer(page, "Remove")
    await expect(page.locator(".group-members bdi")).to_have_text(["Aoife", "Úna"])

    await button(page, "Replace the code").click()
    await answer(page, "Replace the code")
    await expect(page.locator(".group-code")).not_to_have_text(group["code"])

    await button(page, "Manage Aoife").click()
    await answer(page, "Make leader")
    await answer(page, "Make leader")
    await button(page, "Leave the group").click()
    await answer(page, "Leave the group")
    await expect(heading(page)).to_have_text("Groups")
    now = await app.get(f"groups/{group['id']}", heir["token"])
    assert (now["leader"]["name"], now["size"]) == ("Aoife", 1)
    await go(page, f"/join/{group['code']}")
    await expect(page.locator(".nothing")).to_contain_text("This invitation does not work")


async def test_the_next_person_on_a_shared_device_joins_without_renaming_the_last(app, arrive):
    leader, first = await app.player("Úna"), await app.bot(name="Aoife")
    group = await make_group(app, leader, first.player)
    page, _ = await arrive(first, f"/join/{group['code']}")
    await page.get_by_label("Your name").fill("Tadhg")
    await page.keyboard.press("Enter")
    await answer(page, "No, I am someone else")
    await expect(page.locator(".group-members bdi")).to_have_text(["Aoife", "Tadhg", "Úna"])
    await expect(page.locator(".group-members .mine bdi")).to_have_text("Tadhg")


async def test_a_hung_request_gets_a_sign_and_its_lost_reply_makes_no_second_group(app, arrive):
    page, bot = await arrive("Úna", "/groups")
    requests = asyncio.Queue()
    await page.route("**/v1/groups", lambda route: requests.put_nowait(route), times=1)
    await page.get_by_label("Group name").fill("Rang  a Sé")
    await page.keyboard.press("Enter")
    sign = page.get_by_role("main").get_by_text("Waiting for the server…")
    await expect(sign).to_be_visible()
    hung = await requests.get()
    await app.request("POST", "groups", bot.token, json=hung.request.post_data_json)
    await hung.abort()
    await expect(page.locator(".fault", has_text="not known whether that worked")).to_be_visible()
    await expect(sign).to_have_count(0)

    await page.keyboard.press("Enter")
    await expect(heading(page)).to_have_text("Rang a Sé")
    assert len((await app.get("me/groups", bot.token))["groups"]) == 1
