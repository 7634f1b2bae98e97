"""Holds command lines against --help and the tree, without running them."""

import functools
import os
import re
import subprocess
import sys

from fleet import PROGRAM, ROOT

FLAG = re.compile(r"(?<![\w-])--?[a-z][\w-]*")
PATH = re.compile(r"(?<![\w/.=-])(?:\./)?((?:bench|clients|examples|scripts|tests)/[\w./*-]*)")
# `offline` stands for a container of the program in docs/deployment.md.
CALL = re.compile(
    r"(?:^|[\s(])(?:[\w.]+/bin/)?"
    r"(layoutenv-agent|layoutenv|scripts/run|offline worker|[\w/]+\.py)(?= )([^|;&)]*)"
)


@functools.cache
def help_of(*command):
    program = [sys.executable, "-m", "layoutenv.agent"] if command == ("agent",) else None
    variables = os.environ | {"PYTHONPATH": str(ROOT / "clients/python")}
    arguments = [*(program or [PROGRAM, *command]), "--help"]
    return subprocess.check_output(arguments, env=variables, text=True)


def subcommands(*command):
    listing = help_of(*command).partition("Subcommands:")[2]
    return re.findall(r"^  (\S+)", listing, re.MULTILINE)


def all_commands(*parent):
    for name in subcommands(*parent):
        yield (*parent, name)
        yield from all_commands(*parent, name)


def flags_of(*command):
    """Those that the command has, and not those that its descriptions mention."""
    names = re.findall(r"^  (-\S+(?:, -\S+)?)", help_of(*command), re.MULTILINE)
    return set(FLAG.findall(" ".join(names)))


def _faults_of_call(program, arguments):
    if program.endswith(".py"):
        script = ROOT / program
        if not script.exists() or script.name.startswith("test_"):
            return
        known = set(FLAG.findall(script.read_text()))
    elif program == "layoutenv-agent":
        known = flags_of("agent")
    else:
        command = ()
        for word in arguments.split():
            if not subcommands(*command) or not re.fullmatch(r"[a-z]+", word):
                break
            if word not in subcommands(*command):
                yield f"there is no command {' '.join([*command, word])}"
                return
            command += (word,)
        known = flags_of(*command)
    for flag in FLAG.findall(arguments):
        if flag not in known:
            yield f"`{program}{arguments.rstrip()}` has no {flag}"


def faults(shell):
    """What the shell text says of our commands, flags, files and extras that is not so."""
    shell = re.sub(r"(^|\s)#.*", "", shell.replace("\\\n", " "))
    for path in PATH.findall(shell):
        if not any(ROOT.glob(path.rstrip("/.") + ("*" if path.endswith("_") else ""))):
            yield f"there is no {path}"
    project = (ROOT / "clients/python/pyproject.toml").read_text()
    for extras in re.findall(r"clients/python\[([\w,]+)\]", shell):
        yield from (
            f"there is no extra {x}" for x in extras.split(",") if f"\n{x} = [" not in project
        )
    for line in shell.splitlines():
        # To these programs, `layoutenv` is the name of a role, a database or a target.
        if not re.match(r"\s*(cmake|create(user|db)|cargo|mk)\b", line):
            for program, arguments in CALL.findall(re.sub(r"\"[^\"]*\"|'[^']*'", "TEXT", line)):
                yield from _faults_of_call(program, arguments)
