"""Steps that the tests of classes share."""

from tests.server.groups.steps import make_group


class Class:
    """A group, and its leader's requests about it."""

    def __init__(self, app, leader, group):
        self.app, self.leader, self.id, self.code = app, leader, group["id"], group["code"]

    @classmethod
    async def make(cls, app, *members):
        leader = await app.player("Múinteoir")
        return cls(app, leader, await make_group(app, leader, *members))

    async def request(self, method, path, **body):
        path = f"groups/{self.id}/{path}".rstrip("/")
        return await self.app.request(method, path, self.leader["token"], json=body or None)

    async def add(self, *names, **fields):
        reply = await self.request("POST", "members", names=names, **fields)
        assert reply.status == 201, reply
        return reply.body["members"]

    async def pupils(self, *names):
        """New managed players, signed in."""
        return [
            (await sign_in(self.app, card["login_code"])).body for card in await self.add(*names)
        ]

    async def names(self):
        return [member["name"] for member in (await self.request("GET", "")).body["members"]]


async def sign_in(app, code, token=None):
    return await app.request("POST", "players/recover", token, json={"code": code})
