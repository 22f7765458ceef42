"""A real `up` on a demo database that exists only for the drill."""

import os
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import httpx2
from django.conf import settings

NOW = "2026-12-09T10:00"
PATIENCE_SECONDS = 300
# Nothing else is passed on, and it runs away from any `.env`, so it cannot find a real database or mail server.
INHERITED = ("PATH", "HOME", "LANG", "LD_LIBRARY_PATH", "SYSTEMROOT", "TMPDIR")


class DrillFailed(Exception):
    pass


def comes_true(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True


class Throwaway:
    def __init__(self, folder: Path, model_url: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self._port}"
        self._folder, self._log = folder, folder / "server.log"
        self._process: subprocess.Popen[bytes] | None = None
        self._environment = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "PYTHONPATH": str(settings.BASE_DIR),
            "DJANGO_SETTINGS_MODULE": "leaveapp.project.settings",
            "LEAVE_DATA_DIR": str(folder),
            "COPILOT_MODEL": "vllm/stand-in",
            "COPILOT_BASE_URL": model_url,
            "CHAT_RATE_LIMIT": "100000",
            "MCP_RATE_LIMIT": "100000",
        }

    def start(self) -> None:
        command = [sys.executable, "-m", "django", "up", "--demo", "--port", str(self._port), "--now", NOW]
        with self._log.open("a") as log:
            process = subprocess.Popen(command, cwd=self._folder, env=self._environment, stdout=log, stderr=log)
        self._process = process
        with self.client() as http:
            is_up = comes_true(lambda: process.poll() is not None or _is_healthy(http))
        if not is_up or process.poll() is not None:
            raise DrillFailed("The server did not start.")

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def client(self) -> httpx2.Client:
        # Plain HTTP on loopback: no proxy, and no certificates to load.
        return httpx2.Client(base_url=self.url, timeout=PATIENCE_SECONDS, trust_env=False, verify=False)

    def rows(self, query: str, *parameters: object) -> list[tuple[Any, ...]]:
        with closing(sqlite3.connect(self._folder / "leave.sqlite3", timeout=60)) as database:
            return database.execute(query, parameters).fetchall()

    def value(self, query: str, *parameters: object) -> Any:
        return self.rows(query, *parameters)[0][0]

    def end_of_log(self) -> str:
        return self._log.read_text(errors="replace")[-4000:]


def _is_healthy(http: httpx2.Client) -> bool:
    try:
        return http.get("/healthz").status_code == 200
    except httpx2.TransportError:
        return False
