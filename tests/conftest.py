import gc
import os
import signal
import subprocess
import sys
import time

import httpx
import pytest
from hypothesis import settings

from campaigns.runtime.tether import Tether
from flows.launch import prefect_environment
from tests.support.network import free_port

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell's background jobs ignore SIGINT, and would pass that on to commands that get Ctrl-C here.
signal.signal(signal.SIGINT, signal.default_int_handler)

# As in our workers. By default, the collector would walk every imported library again and again.
gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _private_home(tmp_path_factory):
    """No test touches the user's state or servers, and no library reports home."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            ours = name.startswith(("PREFECT_", "WORLDSEQ_", "WORLDS_"))
            if ours and name != "WORLDSEQ_REQUIRE_SERVICES":
                patch.delenv(name)
        patch.setenv("WORLDSEQ_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("DO_NOT_TRACK", "1")
        patch.setenv("HARBOR_TELEMETRY", "off")
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "prefect_server" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("prefect"))


@pytest.fixture(scope="session")
def prefect_server(_private_home, tmp_path_factory):
    """One real server for all tests: the environment that points a command at it."""
    port, home = free_port(), tmp_path_factory.mktemp("prefect")
    url = f"http://127.0.0.1:{port}/api"
    environment = {"PREFECT_API_URL": url, "PREFECT_HOME": str(home)}
    tether = Tether()
    server = tether.start(
        [sys.executable, "-m", "prefect", "server", "start", "--port", str(port), "--no-ui"],
        env=prefect_environment() | environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    )
    try:
        for _ in range(1200):
            assert server.poll() is None, "Prefect's server did not start"
            try:
                httpx.get(f"{url}/health", trust_env=False).raise_for_status()
                break
            except httpx.HTTPError:
                time.sleep(0.25)
        yield environment
    finally:
        tether.cut()


@pytest.fixture
def with_prefect(prefect_server, monkeypatch):
    """Flows that this test launches use the shared server."""
    for name, value in prefect_server.items():
        monkeypatch.setenv(name, value)
    return prefect_server


@pytest.fixture
def cli(capfd):
    """Run a command in this process: `cli("eval", "--seeds", 1)` has .code, .out, .err, .json."""
    from tests.support.commands import Outcome
    from worldseq.cli import run

    def command(*arguments):
        capfd.readouterr()
        code = run([str(argument) for argument in arguments])
        return Outcome(code, *capfd.readouterr())

    return command


@pytest.fixture(scope="session")
def rough(_private_home, tmp_path_factory):
    """One model's evaluation, for all the tests that read one. Copy it before changing it."""
    from tests.support.metered import play_rough_evaluation

    return play_rough_evaluation(tmp_path_factory.mktemp("rough"))


@pytest.fixture(scope="session")
def server(_private_home, tmp_path_factory):
    """One `worldseq serve` with auth off, for all tests. It has .url, .http and .data_dir."""
    from tests.support.server import running_server

    with running_server(tmp_path_factory.mktemp("server")) as running:
        yield running
