"""A real `up` in a process of its own, on this process's throwaway database."""

import os
import socket
import subprocess
import sys
import time
from typing import Self

import httpx
from django.conf import settings
from django.core.management import CommandError

from leaveapp.project.benchmark.requests import NOW

START_SECONDS = 180
MAX_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Server:
    def __init__(self, **model_settings: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self._port}"
        self._environment = os.environ | model_settings
        self._environment |= {"SITE_URL": self.url, "COPILOT_MCP_URL": f"{self.url}/mcp"}
        self._log = settings.DATA_DIR / "server.log"
        self.peak_bytes = 0
        """Resident memory at its highest, known once the server has stopped."""

    def __enter__(self) -> Self:
        up = ["up", "--demo", f"--port={self._port}", f"--now={NOW}", "--settings=leaveapp.project.settings"]
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "django", *up], env=self._environment, stdout=log, stderr=log
            )
        try:
            self._wait_until_up()
        except BaseException:
            self._process.kill()
            self._process.wait()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        if self._process.returncode is None:
            # The kernel's own high-water mark, which sampling could miss.
            _pid, self._process.returncode, usage = os.wait4(self._process.pid, 0)
            self.peak_bytes = usage.ru_maxrss * MAX_RSS_UNIT

    def _wait_until_up(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                httpx.get(f"{self.url}/healthz", trust_env=False).raise_for_status()
                return
            except httpx.HTTPError:
                time.sleep(0.5)
        raise CommandError(f"The server did not start:\n{self._log.read_text()[-2000:]}")
