"""PostgreSQL, Redis and nginx of a test's own, on loopback, which it may stop and start."""

import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
from pathlib import Path

import trustme

from tests.support.bot import PATIENCE
from tests.support.programs import program
from tests.support.servers import eventually

GUIDE = Path(__file__).parents[2] / "docs" / "hosting.md"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Daemon:
    """`ready` is what its log says each time that it has started."""

    def __init__(self, folder, command, ready, **options):
        self._log = folder / f"{Path(command[0]).name}.log"
        self._command = list(map(str, command))
        self._ready = ready
        self._options = {"cwd": folder, **options}
        self._process = None

    async def start(self):
        with self._log.open("w") as log:
            self._process = subprocess.Popen(  # noqa: ASYNC220 (it outlives a test's loop)
                self._command, stdout=log, stderr=log, **self._options
            )
        await eventually(lambda: self._ready in self._log.read_text() or not self.running)
        assert self.running, self._log.read_text()
        return self

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    def send_signal(self, number):
        self._process.send_signal(number)

    def stop(self, how=signal.SIGKILL):
        if self.running:
            self.send_signal(how)
            self._process.wait(PATIENCE)


class Redis(Daemon):
    def __init__(self, folder):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}"
        server = program("redis-server", "valkey-server")
        command = [server, "--bind", "127.0.0.1", "--port", port, "--save", ""]
        super().__init__(folder, command, "Ready to accept connections")


class Postgres(Daemon):
    def __init__(self):
        initdb, postgres = program("initdb"), program("postgres")
        # It refuses to run as root, and pytest's own folders are closed to other users.
        self.folder = Path(tempfile.mkdtemp(prefix="foighne-postgres-"))
        user = {"user": "nobody"} if os.geteuid() == 0 else {}
        if user:
            shutil.chown(self.folder, **user)
        data, port = self.folder / "data", free_port()
        subprocess.run(
            [
                initdb,
                "-D",
                data,
                "-U",
                "postgres",
                "-A",
                "trust",
                "-E",
                "UTF8",
                "--no-locale",
                "-N",
            ],
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
            **user,
        )
        self.url = f"postgresql://postgres@127.0.0.1:{port}"
        command = [postgres, "-D", data, "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        super().__init__(self.folder, command, "ready to accept connections", **user)

    def stop(self, how=signal.SIGQUIT):
        """As a crash: it must then recover from its own log."""
        super().stop(how)


class Nginx(Daemon):
    """As the hosting guide sets it up, with only its addresses and certificate changed."""

    def __init__(self, folder, port, servers):
        authority = trustme.CA()
        certificate = folder / "site.pem"
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(certificate)
        self.tls = ssl.create_default_context()
        authority.configure_trust(self.tls)
        self.url = f"https://127.0.0.1:{port}"
        site = re.search(r"```nginx\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
        upstream = "".join(f"server 127.0.0.1:{server.port};" for server in servers)
        site = site.replace("server 127.0.0.1:8080;", upstream)
        site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
        site = re.sub(r"/etc/letsencrypt/[^;]+", str(certificate), site)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
        config = folder / "nginx.conf"
        config.write_text(
            f"daemon off; master_process off; error_log stderr notice; pid {folder}/nginx.pid;"
            f"events {{}} http {{ access_log off; {scratch}\n{site} }}"
        )
        super().__init__(folder, [program("nginx"), "-p", folder, "-c", config], "getrlimit")
