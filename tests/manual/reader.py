"""Follows one page from top to bottom in an empty folder, as its reader would."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack

import usage
from fleet import PATIENCE, PROGRAM, ROOT, wait_until
from mock_model import NUDGE, STOP, MockModel

SERVE = re.compile(r"^layoutenv serve\b(?:.*\\\n)*.*\n?\Z", re.MULTILINE)
NEEDS_FLEET = re.compile(r":5555\b|:8000\b|\blayoutenv status\b")
# What would change the machine, or reach beyond the folder.
OUTSIDE = re.compile(
    r"\b(sudo|apt|apt-get|dpkg|pip|micromamba|docker|cmake|cargo|git|xdg-open)\s|scripts/"
    r"|\s/(?!dev/)\w|\blayoutenv (broker|worker|gateway)\b|(?<!&)&\s*$",
    re.MULTILINE,
)
PROMPTED = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
QUERY = """
import sqlite3, sys
database = sqlite3.connect("file::memory:", uri=True)
database.executescript(sys.argv[1])
assert not sys.argv[2] or database.execute(sys.argv[2]).fetchall(), "the query gives no rows"
"""


def stripped(text):
    """The lines without their indentation, or the prefix of Rust's documentation."""
    lines = (line.strip().removeprefix("//!").strip() for line in text.splitlines())
    return "".join(f"\n{line}" for line in lines if line) + "\n"


class Reader(ExitStack):
    """Servers get free loopback ports, and the pages' 5555, 8000 and 8080 (a model) follow them."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.server = None
        self.model = None
        self.sql = ""
        self.callback(self.stop_server)
        programs = folder / "build/bin"
        programs.mkdir(parents=True)
        (folder / "examples").symlink_to(ROOT / "examples")
        (programs / "layoutenv").symlink_to(PROGRAM.resolve())
        for name, arguments in [("python", ""), ("layoutenv-agent", "-m layoutenv.agent")]:
            (programs / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" {arguments} "$@"\n')
            (programs / name).chmod(0o755)
        # Nothing else is passed on: the tester's own keys and store must stay out of reach.
        self.variables = {
            "PATH": f"{programs}:{os.environ['PATH']}",
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "PYTHONPATH": f"{ROOT / 'clients/python'}:{ROOT / 'build/python'}",
            "LAYOUTENV_BIND": "tcp://127.0.0.1:*",
            "LAYOUTENV_HTTP": "127.0.0.1:0",
        }

    def follow(self, block):
        """Raises unless the block works, or is excused and has no visible fault."""
        if block.language == "sh":
            self.run("bash", "-n", "-c", block.text)
        if block.language in ("sh", "console"):
            faults = list(usage.faults(block.text))
            assert not faults, "; ".join(faults)
        if block.language == "python":
            compile(block.text, block.place, "exec")
        shown = json.loads(block.text) if block.language == "json" else None

        match block.mark, block.language:
            case ("not run:", _) | (None, "text"):
                pass
            case "excerpt of", _:
                source = stripped((ROOT / block.argument).read_text())
                assert stripped(block.text) in source, f"{block.argument} has no such lines"
            case "saved as", _:
                (self.folder / block.argument).write_text(block.text)
            case "printed by", "json":
                printed = json.loads(self.run("bash", "-c", block.argument))
                assert shown.keys() == printed.keys(), f"the command prints {printed}"
            case None, "sh":
                self.shell(block.text)
            case None, "console":
                for command, output in PROMPTED.findall(block.text):
                    printed = self.shell(command)
                    assert output.strip("\n") in printed, f"the command prints {printed}"
            case None, "python":
                self.run(sys.executable, "-c", self.readdress(block.text))
            case None, "sql":
                is_query = block.text.startswith("SELECT")
                self.sql += "" if is_query else block.text
                self.run(sys.executable, "-c", QUERY, self.sql, block.text if is_query else "")
            case _:
                raise AssertionError(
                    "nothing checks this block; docs/contributing.md has the marks"
                )

    def run(self, *command):
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=10 * PATIENCE,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def shell(self, text):
        """A last command of `layoutenv serve` is left running, as in a terminal of its own."""
        outside = OUTSIDE.search(text)
        assert not outside, f"tests do not run {outside[0].strip()!r}; mark the block `not run:`"
        serve = SERVE.search(text)
        commands = text[: serve.start()] if serve else text
        assert "layoutenv serve" not in commands, "`layoutenv serve` must end its block"
        printed = self.run("bash", "-euo", "pipefail", "-c", self.readdress(commands))
        if serve:
            self.serve(serve[0])
        return printed

    def serve(self, command):
        self.stop_server()
        command = re.sub(r"[\w.]+:5555\b", "127.0.0.1:*", command)
        command = re.sub(r"[\w.]+:8000\b", "127.0.0.1:0", command)
        log = self.folder / "build/serve.log"
        with log.open("w") as file:
            arguments = ["bash", "-c", f"exec {command}"]
            self.server = subprocess.Popen(
                arguments, cwd=self.folder, env=self.variables, stdout=file, stderr=file
            )

        def ready():
            assert self.server.poll() is None, log.read_text()
            return re.search(r"ready at tcp://\S+:(\d+) and http://\S+:(\d+)\n", log.read_text())

        self.ports = dict(zip(("5555", "8000"), wait_until(ready).groups(), strict=True))
        self.variables["LAYOUTENV_BROKER"] = f"tcp://127.0.0.1:{self.ports['5555']}"

    def stop_server(self):
        if self.server and self.server.poll() is None:
            self.server.terminate()
            assert self.server.wait(PATIENCE) == 0

    def readdress(self, text):
        if NEEDS_FLEET.search(text):
            if not self.server:
                self.serve("layoutenv serve --store build/store")
            text = re.sub(r"(?<=:)(5555|8000)\b", lambda port: self.ports[port[0]], text)
        if ":8080" in text:
            self.model = self.model or self.enter_context(MockModel())
            self.model.answer = lambda request: NUDGE if request.step == 1 else STOP
            text = text.replace(":8080", f":{self.model.server_port}")
        return text
