"""The route table as a whole: who may use each route, and whether the document tells the truth."""

import asyncio
import re

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from foighne_server.web.app import create_app
from foighne_server.web.routes import ROUTES
from tests.server.groups.steps import make_group, managed_player
from tests.support.bot import PATIENCE
from tests.support.servers import ADMIN_TOKEN
from tests.support.workers import WorkersInThreads


def filled(path):
    return re.sub(r"\{\w+\}", "3", path)


def is_for_admins(path):
    return "/admin/" in path or path == "/metrics"


def api_routes(app):
    """As the router has them, so that a route added beside the table is not missed."""
    routes = create_app(app.services).router.routes()
    found = {(route.method, route.resource.canonical) for route in routes if route.method != "HEAD"}
    return {route for route in found if route[1].startswith(("/api/", "/healthz", "/metrics"))}


@pytest.mark.parametrize("admin_token", [ADMIN_TOKEN, None, ""])
async def test_no_admin_route_answers_without_the_token(start_app, admin_token):
    app = await start_app(admin_token=admin_token)
    player = await app.player()
    attempts = [
        {},
        {"Authorization": "Bearer "},
        {"Authorization": "Bearer None"},
        {"Authorization": f"Bearer {player['token']}"},
        {"Authorization": f"Bearer {ADMIN_TOKEN[:-1] if admin_token else ADMIN_TOKEN}"},
        {"Cookie": f"foighne={ADMIN_TOKEN}"},
    ]
    guarded = [route for route in api_routes(app) if is_for_admins(route[1])]
    assert len(guarded) >= 14
    for method, path in guarded:
        for headers in attempts:
            reply = await app.request(method, filled(path), headers=headers)
            assert (reply.status, reply.body["code"]) == (401, "unauthorized"), (path, headers)


async def test_no_route_about_me_answers_without_a_player(app):
    for route in ROUTES:
        if route.path.startswith("/api/v1/me"):
            for token in (None, ADMIN_TOKEN):
                assert (await app.request(route.method, filled(route.path), token)).status == 401


async def test_the_document_is_valid_and_describes_every_route(app):
    document = await app.get("openapi.json")
    schemathesis.openapi.from_dict(document).validate()
    operations = {
        (method.upper(), path): operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }
    assert set(operations) == api_routes(app)
    assert all(operation["summary"] for operation in operations.values())
    assert len({operation["operationId"] for operation in operations.values()}) == len(operations)


# These need a secret or a legal game, so no made-up request succeeds.
UNGUESSABLE = {
    "/players/recover",
    "/me/offline-games",
    "/groups/join",
    "/groups/preview",
    "/challenges/{game}/attempts",
}


def fuzz(operation, token, known, examples):
    """Well-formed and ill-formed requests, some about things that exist. Gives the statuses."""
    statuses = set()
    conformance = [
        checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]
    cases = operation.as_strategy()
    if operation.path_parameters or operation.query or operation.body:
        cases |= operation.as_strategy(GenerationMode.NEGATIVE)

    @settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.booleans())
    def ask(case, made_up):
        if case.path_parameters and not made_up:
            case.path_parameters |= {k: v for k, v in known.items() if k in case.path_parameters}
        headers = {"Authorization": f"Bearer {token}"}
        reply = case.call_and_validate(headers=headers, checks=conformance, timeout=PATIENCE)
        statuses.add(reply.status_code)

    ask()
    return statuses


async def in_a_new_group(app, leader, label):
    """Path parameters for a group's route. The route before may have ended its group."""
    member = await app.player()
    group = await make_group(app, leader, member)
    is_removal = label.endswith("/members/{player}")
    player = member if is_removal else await managed_player(app, group)
    return {"group": group["id"], "player": player["id"]}


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
async def test_schemathesis_finds_no_crash_and_no_reply_off_the_document(start_app):
    app = await start_app(solver=WorkersInThreads())
    bot, victim = await app.bot(), await app.player()
    game = await app.win_ranked(bot, seconds=2)  # so fast that it can be held and released
    duel = await bot.new(1, kind="duel")
    race = await bot.race("create", draw=3)
    known = {"id": game["id"], "game": game["id"], "race": race["id"], "player": victim["id"]}
    known |= {"seed": "1"}

    document = await app.get("openapi.json")
    for methods in document["paths"].values():
        for operation in methods.values():
            # Or any status at all would do.
            operation["responses"].pop("default", None)
    schema = schemathesis.openapi.from_dict(document).exclude(path="/api/v1/ws")
    schema.config.update(base_url=app.url)
    schema.config.generation.update(with_security_parameters=False)

    never_succeeded = set()
    for operation in (found.ok() for found in schema.get_all_operations()):
        if operation.label in ("DELETE /api/v1/me", "POST /api/v1/me/sign-out"):
            token = (await app.player())["token"]
        else:
            token = ADMIN_TOKEN if is_for_admins(operation.path) else bot.token
        exists = known | {"game": duel["id"]} if "/duels/" in operation.path else known
        if "/groups/{" in operation.path:
            exists = await in_a_new_group(app, bot.player, operation.label)
        # Ten requests may hold none that has both a good body and a path that exists.
        for examples in (10, 60):
            statuses = await asyncio.to_thread(fuzz, operation, token, exists, examples)
            if min(statuses) < 300 or operation.path.removeprefix("/api/v1") in UNGUESSABLE:
                break
        else:
            never_succeeded.add(operation.label)
    assert not never_succeeded
