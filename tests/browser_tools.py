"""Fixtures for the web: an app in this process, a real server, and pages in real browsers.

A test's pages open in Chromium. One that is marked `every_browser` runs in Firefox as well, and
`pytest --every-browser` tries them all there. Firefox is the stock one, driven over WebDriver BiDi:
it always asks for reduced motion, and has no phone mode or CDP session. Playwright misses the
downloads that a script makes there, and hangs when Back leads to another document.

A test is skipped where its browser is not installed, but HFV_REQUIRE_BROWSER=1 requires Chromium.
"""

import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest

NOT_IN_FIREFOX = {"reduced_motion", "is_mobile"}
LAG = """
  const { fetch, setTimeout } = window; // before any test stops the clock
  window.fetch = (...asked) =>
    new Promise((go) => setTimeout(go, %d * Math.random())).then(() => fetch(...asked));
"""
CHROMIUM = ("chromium-headless-shell", "chromium")  # the first is quicker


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
def server(tmp_path_factory, pytestconfig):
    """Shared by every test, so it may hold what others left."""
    host = pytestconfig.getoption("--server-host")
    with Server(tmp_path_factory.mktemp("server"), "--host", host) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running


def pytest_addoption(parser):
    parser.addoption(
        "--every-browser", action="store_true", help="run every browser test in Firefox as well"
    )
    parser.addoption(
        "--lag", type=int, default=0, metavar="MS", help="hold up each page's requests, at random"
    )
    parser.addoption("--server-host", default="127.0.0.1", help="where the shared server listens")


def pytest_generate_tests(metafunc):
    marked = metafunc.definition.get_closest_marker("every_browser")
    if "browser" in metafunc.fixturenames and (marked or metafunc.config.option.every_browser):
        metafunc.parametrize("browser", ["chromium", "firefox"], indirect=True)


def installed(*names, required=False):
    """The path of a program. Without it the test is skipped, or fails if it is required."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    reason = f"this browser test needs `{names[-1]}` on PATH"
    if required:
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def chromium(playwright):
    path = installed(*CHROMIUM, required=os.environ.get("HFV_REQUIRE_BROWSER") == "1")
    with playwright.chromium.launch(executable_path=path) as launched:
        yield launched


@pytest.fixture(scope="session")
def firefox(playwright):
    from playwright.sync_api import Error

    with playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=installed("firefox-esr", "firefox"),
        firefox_user_prefs={"ui.prefersReducedMotion": 1},
    ) as launched:
        try:
            launched.new_context().close()
        except Error as error:
            if "unknown command" not in error.message:
                raise
            pytest.skip(f"Firefox {launched.version} is too old for this Playwright: {error}")
        yield launched


@pytest.fixture
def browser(request):
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture
def new_page(browser, request):
    """Makes pages that share no cookies. A console error fails the test, unless it holds one of
    the strings in the page's `allowed_errors`."""
    pages, errors = [], []

    def make(server=None, **options):
        server = server or request.getfixturevalue("server")
        if browser.browser_type.name == "firefox":
            options = {name: options[name] for name in options.keys() - NOT_IN_FIREFOX}
        made = browser.new_context(base_url=server.url, **options).new_page()
        made.set_default_timeout(20_000)
        if lag := request.config.option.lag:
            made.add_init_script(f"{{{LAG % lag}}}")
        made.allowed_errors = []

        def fault(text, where):
            errors.append((made, text, where))

        made.on("console", lambda line: line.type == "error" and fault(line.text, line.location))
        made.on("pageerror", lambda error: fault(str(error), error.stack))
        pages.append(made)
        return made

    yield make
    unexpected = [
        f"{text} at {where}"
        for made, text, where in errors
        if not any(part in text for part in made.allowed_errors)
    ]
    for made in pages:
        made.context.close()
    assert not unexpected, f"errors in the browser's console: {unexpected}"


@pytest.fixture
def page(new_page):
    return new_page()


class Held:
    """Requests that wait, so that their answer comes when a person is in the middle of things."""

    def __init__(self, page, pattern, holding=True):
        self.page, self.pattern, self.routes, self.holding = page, pattern, [], holding
        page.route(pattern, self.hold)

    def hold(self, route):
        if self.holding:
            self.routes.append(route)
        else:
            route.continue_()

    def wait(self):
        for _ in range(400):
            if self.routes:
                return
            self.page.wait_for_timeout(50)
        pytest.fail(f"the page did not ask for {self.pattern}")

    def release(self):
        self.wait()
        self.holding = False
        with self.page.expect_response(self.pattern):
            while self.routes:
                self.routes.pop().continue_()


def leave(page):
    """Returns its address. A page that is left open may still ask for what a test then deletes."""
    address = page.url
    page.goto("about:blank")
    return address
