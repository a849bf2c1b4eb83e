"""Firefox and WebKit as Debian ships them, which Playwright cannot drive.

Firefox speaks WebDriver BiDi and WebKit the older WebDriver. Each class gives `Tab` the same few commands.
"""

import base64
import json
import os
import re
import shutil
import socket
import struct
import subprocess
import zlib
from contextlib import ExitStack, contextmanager, suppress

import httpx
import psutil
from websockets.sync.client import connect

from tests.support.server import PATIENCE, wait_for

_FIREFOX_PREFERENCES = {
    # No name resolves, so whatever else Firefox thinks of calling, only the tests' own addresses answer.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "intl.accept_languages": "en-GB",
}

# WebKit's driver reports no errors, so each page notes its own from the first command that it is given.
_NOTE_ERRORS = """window.onerror = window.onunhandledrejection = (error) => {
    sessionStorage.errors = `${sessionStorage.errors ?? ""}${error.reason ?? error}\\n`;
};"""


class BrowserError(Exception):
    """The browser refused a command, or a script threw."""


class Firefox:
    PACKAGES = "firefox-esr"

    @staticmethod
    def programs():
        return [shutil.which("firefox-esr") or shutil.which("firefox")]

    def __init__(self, folder, closing: ExitStack):
        lines = (
            f"user_pref({json.dumps(name)}, {json.dumps(to)});" for name, to in _FIREFOX_PREFERENCES.items()
        )
        (folder / "user.js").write_text("\n".join(lines))
        flags = ["--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"]
        said = closing.enter_context(_running([*self.programs(), *flags], folder / "firefox.log"))
        address = wait_for(lambda: re.search(r"listening on (ws://\S+)\n", said()))[1]
        self._socket = closing.enter_context(_opened(address))
        self._sent, self._errors = 0, []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        reply = self._call(
            "script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=True
        )
        if reply["type"] == "exception":
            raise BrowserError(reply["exceptionDetails"]["text"])
        return reply["result"]["value"]

    def perform(self, source):
        self._call("input.performActions", context=self._tab, actions=[source])

    def resize(self, width, height):
        self._call(
            "browsingContext.setViewport", context=self._tab, viewport={"width": width, "height": height}
        )

    def screenshot(self):
        return base64.b64decode(self._call("browsingContext.captureScreenshot", context=self._tab)["data"])

    def script_errors(self):
        """Those since the last call."""
        self.evaluate("0")
        errors, self._errors = self._errors, []
        return errors

    def _call(self, method, **params):
        self._sent += 1
        self._socket.send(json.dumps({"id": self._sent, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE))).get("id") != self._sent:
            if reply["type"] == "event" and reply["params"]["type"] == "javascript":
                self._errors.append(reply["params"]["text"])
        if reply["type"] == "error":
            raise BrowserError(reply["message"])
        return reply["result"]


class WebKit:
    """With no window manager its pages never match `:focus`, though they do get the keys."""

    PACKAGES = "webkit2gtk-driver and xvfb"

    @staticmethod
    def programs():
        return [shutil.which("WebKitWebDriver"), shutil.which("Xvfb")]

    def __init__(self, folder, closing: ExitStack):
        driver, xvfb = self.programs()
        screen = [
            xvfb,
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1400x1100x24",
            "-nocursor",
            "-nolisten",
            "tcp",
            "-fbdir",
            folder,
        ]
        self._screen = folder / "Xvfb_screen0"
        said = closing.enter_context(_running(screen, folder / "xvfb.log"))
        display = wait_for(lambda: re.search(r"^(\d+)\n", said(), re.MULTILINE))[1]
        # The toolbar would keep the window wider than a phone.
        (gtk := folder / ".config/gtk-3.0").mkdir(parents=True)
        (gtk / "gtk.css").write_text(
            "* { min-width: 0; padding: 0; margin: 0; border-width: 0; font-size: 6px; }"
        )
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        # Compositing without a graphics card takes several times as long.
        settings = {"DISPLAY": f":{display}", "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        closing.enter_context(_running([driver, f"--port={port}"], folder / "webkit.log", **settings))
        self._http = closing.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False)
        )
        wait_for(self._listening)
        self._session = "/session"
        started = self._call("", capabilities={})
        self._session += f"/{started['sessionId']}"

    def goto(self, url):
        self._call("/url", url=url)

    def evaluate(self, expression):
        return self._call("/execute/sync", script=f"{_NOTE_ERRORS} return {expression}", args=[])

    def perform(self, source):
        self._call("/actions", actions=[source])

    def resize(self, width, height):
        frame = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self._call("/window/rect", width=width + frame[0], height=height + frame[1])

    def screenshot(self):
        """Read from the screen, since the driver's own command never answers on some pages."""
        toolbar, width, height = self.evaluate("[outerHeight - innerHeight, innerWidth, innerHeight]")
        return _png_of(self._screen.read_bytes(), toolbar, width, height)

    def script_errors(self):
        """Those since the last call."""
        return self.evaluate("[sessionStorage.errors, delete sessionStorage.errors][0] ?? ''").splitlines()

    def _listening(self):
        with suppress(httpx.ConnectError):
            return self._http.get("/status")

    def _call(self, path, method="POST", **body):
        reply = self._http.request(method, self._session + path, json=body or None)
        value = reply.json()["value"]
        if reply.is_error:
            raise BrowserError(value["message"] or value["error"])
        return value


def _png_of(dump, top, width, height):
    """The left part of an X window dump, whose pixels are blue, green, red and a spare byte."""
    header = struct.unpack_from(">25I", dump)
    start, stride = header[0] + 12 * header[19], header[12]
    rows = bytearray()
    for row in range(top, top + height):
        given, pixels = dump[start + row * stride : start + row * stride + 4 * width], bytearray(3 * width)
        pixels[0::3], pixels[1::3], pixels[2::3] = given[2::4], given[1::4], given[0::4]
        rows += b"\0" + pixels
    chunks = (
        b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(rows),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def _opened(address):
    return connect(f"{address}/session", open_timeout=PATIENCE, close_timeout=1, max_size=None, proxy=None)


@contextmanager
def _running(command, log, **settings):
    """Runs a program with a home of its own. Gives a function that reads all it has written."""
    own = {"PATH": os.environ["PATH"], "HOME": str(log.parent), "LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}
    with log.open("wb") as file:
        process = psutil.Popen(command, env=own | settings, stdout=file, stderr=subprocess.STDOUT)

    def said():
        assert process.poll() is None, f"{command[0]} stopped:\n{log.read_text()}"
        return log.read_text(errors="replace")

    try:
        yield said
    finally:
        family = [process, *process.children(recursive=True)] if process.poll() is None else []
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.terminate()
        with suppress(psutil.TimeoutExpired):
            process.wait(10)
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
