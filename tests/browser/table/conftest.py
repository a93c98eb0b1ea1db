import pytest

from tests.browser.support import choose_settings, rules_loaded

LAPTOP = {"viewport": {"width": 960, "height": 600}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def visit(app, new_context):
    """Opens a path in a new profile. Keywords are settings, and animation starts off."""

    async def open_page(path="/deal/1?draw=3", *, phone=False, options=None, **settings):
        context = await new_context(
            service_workers="block", **(PHONE if phone else LAPTOP) | (options or {})
        )
        await choose_settings(context, **{"speed": "off"} | settings)
        page = await context.new_page()
        await page.goto(path if path.startswith("http") else app.url + path)
        if "/help" not in path:
            await rules_loaded(page)
        return page

    return open_page
