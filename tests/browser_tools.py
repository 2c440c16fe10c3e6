"""Fixtures for the web: an app in this process, a real server, and pages in real Chromium."""

import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest


def app_client(folder, base_url="http://localhost", **settings):
    from fastapi.testclient import TestClient

    from hfv.web.app import create_app
    from hfv.web.settings import Settings

    return TestClient(create_app(Settings(folder, **settings)), base_url)


@pytest.fixture
def client(tmp_path):
    """The owner of a fresh server that runs in this process."""
    with app_client(tmp_path / "data") as made:
        yield made


class Server:
    """`hfv serve` in a process of its own. It comes back on the same port with the same data."""

    def __init__(self, folder, *flags):
        self.folder, self.flags, self.port = folder, flags, 0

    def start(self):
        command = [sys.executable, "-m", "hfv", "serve", "--no-browser", *self.flags]
        command += ["--port", str(self.port), "--data-dir", str(self.folder)]
        # Killing it leaves Python's own helper to tidy up, which it does with a warning.
        quiet = os.environ | {"PYTHONWARNINGS": "ignore:resource_tracker"}
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, encoding="utf-8", env=quiet
        )
        self.greeting = ""
        for line in self.process.stdout:
            self.greeting += line
            if "Ctrl+C" in line:
                break
        found = re.search(r"(http://[\d.]+:(\d+))/(?:\?token=(\S+))?", self.greeting)
        assert found, "the server did not start"
        self.url, self.port, self.token = found[1], int(found[2]), found[3]
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        self.http, self.api = (
            httpx.Client(base_url=base, headers=headers, timeout=60, trust_env=False)
            for base in (self.url, f"{self.url}/api/v1")
        )
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.__exit__()
        self.start()

    __enter__ = start

    def __exit__(self, *error):
        self.kill()
        self.http.close()
        self.api.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by every test, so it may hold what others left."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium")
    if path is None:
        reason = "the browser tests need `chromium` on PATH"
        if os.environ.get("HFV_REQUIRE_BROWSER") == "1":
            pytest.fail(reason)
        pytest.skip(reason)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium, request):
    """Makes pages that share no cookies. A console error fails the test, unless it holds one of
    the strings in the page's `allowed_errors`."""
    pages, errors = [], []

    def make(server=None, **options):
        server = server or request.getfixturevalue("server")
        made = chromium.new_context(base_url=server.url, **options).new_page()
        made.set_default_timeout(20_000)
        made.allowed_errors = []
        made.on("console", lambda line: line.type == "error" and errors.append((made, line.text)))
        made.on("pageerror", lambda error: errors.append((made, str(error))))
        pages.append(made)
        return made

    yield make
    unexpected = [
        text for made, text in errors if not any(part in text for part in made.allowed_errors)
    ]
    for made in pages:
        made.context.close()
    assert not unexpected, f"errors in the browser's console: {unexpected}"


@pytest.fixture
def page(new_page):
    return new_page()
