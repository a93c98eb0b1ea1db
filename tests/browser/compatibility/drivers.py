"""Starts the system's Firefox and WebKit under Selenium."""

import os
import socket
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.support.programs import program

WIDTH, HEIGHT = 900, 720


@contextmanager
def _no_network():
    """A proxy for all but loopback, at a port that is held but refuses every connection."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        yield Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})


def _environment(home, **more):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return inherited | {"HOME": str(home), "LANG": "C.UTF-8", "LANGUAGE": "en", **more}


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    service = webdriver.FirefoxService(program("geckodriver"), env=_environment(home))
    for argument in ("--headless", f"--width={WIDTH}", f"--height={HEIGHT}"):
        options.add_argument(argument)
    for name, value in {
        "network.dns.disabled": True,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        # Spare processes are not needed, and with no GPU every frame is costly.
        "dom.ipc.processPrelaunch.enabled": False,
        "layout.frame_rate": 10,
        "ui.prefersReducedMotion": 1,
    }.items():
        options.set_preference(name, value)
    with _no_network() as options.proxy, webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def _virtual_screen():
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    command += ["-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(home):
    executable = program("WebKitWebDriver")
    # This is how GTK asks a page for reduced motion.
    settings = home / ".config" / "gtk-3.0" / "settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-enable-animations=0\n")
    with _virtual_screen() as display, _no_network() as proxy:
        options = webdriver.WebKitGTKOptions()
        options.proxy = proxy
        options.add_argument("--automation")
        options.add_argument(f"--geometry={WIDTH}x{HEIGHT}")
        environment = _environment(
            home, DISPLAY=display, GDK_BACKEND="x11", WEBKIT_DISABLE_COMPOSITING_MODE="1"
        )
        service = webdriver.WebKitGTKService(executable, env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver
