"""Starts real programs on loopback, waits for them, and leaves none behind."""

import os
import socket
import subprocess
import sysconfig
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

import httpx
import psutil

T = TypeVar("T")

ROOT = Path(__file__).parents[2]
SCRIPTS = Path(sysconfig.get_path("scripts"))
QUESTLOG = str(SCRIPTS / "questlog")
WITH_TOY = {"PYTHONPATH": os.pathsep.join([str(ROOT / "tests/support/toy_everywhere"), str(ROOT)])}
PATIENCE = 120
"""Seconds. It only ends a wait that has failed, so it is generous."""

_SETTINGS = ("DATABASE_URL", "REDIS_URL", "PORT", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "QUESTLOG_")


def wait_until(probe: Callable[[], T], what: str, seconds: float = PATIENCE) -> T:
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, f"Waited {seconds} s in vain for {what}."
        time.sleep(0.05)
    return found


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


def environment(data_dir: Path, **settings: str | None) -> dict[str, str]:
    """This process's environment, with only the given questlog settings, so that no real data is in reach."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)}
    ours = {"QUESTLOG_DATA_DIR": str(data_dir), "QUESTLOG_RATE_LIMITS": "off", "PYTHONUNBUFFERED": "1"}
    return inherited | ours | {name: value for name, value in settings.items() if value is not None}


def procfile(name: str) -> list[str]:
    lines = dict(line.split(": ", 1) for line in (ROOT / "Procfile").read_text().splitlines())
    return ["sh", "-c", f"exec {lines[name]}"]


def is_running(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Program:
    """A running command, whose output goes to a file."""

    def __init__(self, command: Sequence[str], log: Path, env: Mapping[str, str] | None = None, cwd=None) -> None:
        self.log = log
        with log.open("w") as output:
            self.process = psutil.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=env, cwd=cwd or log.parent
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def output(self) -> str:
        return self.log.read_text()

    def children(self) -> list[psutil.Process]:
        with suppress(psutil.NoSuchProcess):
            return [child for child in self.process.children(recursive=True) if is_running(child)]
        return []

    def processor_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in (self.process, *self.children()))

    def until(self, probe: Callable[[], T], what: str) -> T:
        """Wait, but fail at once, with the output, if the program ends."""

        def probe_while_running() -> T:
            assert is_running(self.process), f"The program ended before {what}:\n{self.output}"
            return probe()

        return wait_until(probe_while_running, what)

    def stop(self) -> int:
        """Send SIGTERM, and give the exit status."""
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def kill(self) -> None:
        """End the program and its children with no warning, as a power cut would."""
        for process in (self.process, *self.children()):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait(PATIENCE)


class Server(Program):
    """A program that serves questlog on `port`."""

    def __init__(self, command: Sequence[str], log: Path, env: Mapping[str, str], port: int, cwd=None) -> None:
        super().__init__(command, log, env, cwd)
        self.port, self.url = port, f"http://127.0.0.1:{port}"
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)
        try:
            self.until(self.is_healthy, "it was healthy")
        except BaseException:
            self.kill()
            raise

    def is_healthy(self) -> bool:
        with suppress(httpx.TransportError):
            return self.http.get("/healthz").status_code == 200
        return False

    def kill(self) -> None:
        self.http.close()
        super().kill()


def serve(log: Path, env: Mapping[str, str], *flags: str, port: int | None = None, program: str = QUESTLOG) -> Server:
    port = port or free_port()
    return Server([program, "serve", "--port", str(port), *flags], log, env, port)
