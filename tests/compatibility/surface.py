"""The public names and shapes, as lines of text that every later release must still produce.

A line `SUBJECT requires NAME` works the other way round: a later release may drop it, and must not
add one for a subject that was there before.
"""

import hashlib
import json
import re
import subprocess
import sys

import gymnasium
import materials
from fleet import ANY_PORT, PATIENCE, ROOT, Processes
from mock_model import MockModel
from prometheus_client.parser import text_string_to_metric_families
from python_surface import python_lines
from releases import query_store, run
from web import Http

REQUIRES = " requires "
VIEWS = ["outcomes", "trajectories", "edits"]
# The store's own, which go with its tables.
PRIVATE_COLUMNS = {"key", "last"}
# The defaults of these flags suit a machine, and may be tuned.
TUNED = re.compile(r"--(workers|max-sessions|.*-(seconds|mib))")
JSON_TYPES = {
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    list: "list",
    dict: "map",
}
# What is under these keys is named by whatever has happened.
COUNTED = {"errors", "request_seconds"}

FILE = "source/posters.json"
FAULTY = "source/faulty.json"
# Each is run with --json in a folder that has a store, FILE and FAULTY. The first fills the store.
JSON_COMMANDS = [
    "eval --agent align --task easy --episodes 2 --run first",
    "eval --agent greedy --task easy --episodes 2 --run second",
    "eval --agent solver --track language --task easy --episodes 2 --run third",
    "episodes",
    "episodes --by run,agent,task,rules,outcome,day",
    "replay played",
    "grade",
    "grade played",
    "compare first second",
    "verify",
    "backup copy",
    "keygen keys",
    "prune --run first --dry-run",
    "prune --run third --archive archive --yes",
    "report --examples 0",
    f"measure {FILE} --index 0",
    f"measure {FILE} --metrics all --summary",
    f"render {FILE} --index 0 --size 64",
    f"check {FILE} --index 0",
    f"check {FAULTY}",
    f"refine {FILE} --index 1 --max-steps 1 --no-pictures",
    f"refine {FAULTY} --max-steps 1 --no-pictures -o mended",
    f"dataset check {FILE}",
    f"dataset fit {FILE}",
    f"dataset import {FILE} -o again.jsonl",
    "study --episodes 1",
    "bench --case lookahead-classic --seconds 0.01 --rounds 1",
]
# These are run as a fleet, and Processes reads the keys of the first two.
SERVER_COMMANDS = ["serve", "gateway", "status"]
EXPORTS = [
    "export --rows steps --notes --observations",
    "export --rows episodes --notes --observations",
    "export --format chat",
    "export --format chat --shape prompt-completion",
]


def breaks(released, present):
    """The lines that show where `present` breaks a program written against `released`."""
    gone = {line for line in released - present if REQUIRES not in line}
    demanded = {line for line in present - released if line.partition(REQUIRES)[0] in released}
    return sorted({f"gone: {line}" for line in gone} | {f"new: {line}" for line in demanded})


def command_lines(words=()):
    subject = " ".join(["layoutenv", *words])
    yield subject
    # Newer versions of CLI11 put a default in brackets.
    text = re.sub(r"(?m)^(  -\S+ \S+) \[(.+?)\] ?", r"\1=\2", run(*words, "--help"))
    for names, kind, rest in re.findall(r"^  (-\S+)(?: ([^\s(]\S*))?(.*)", text, re.MULTILINE):
        values, _, default = kind.partition("=")
        choices = values.split("|") if "|" in values else []
        for name in names.split(","):
            yield f"{subject} {name}" + (" VALUE" if kind and not kind.endswith(":") else "")
        # The cases of a benchmark follow the code that it measures.
        if words != ("bench",) or name != "--case":
            yield from (f"{subject} {name} {choice}" for choice in choices)
        if default and words != ("bench",) and not TUNED.fullmatch(name):
            yield f"{subject} {name} defaults to {default}"
        yield from (f"{subject} {name} from {v}" for v in re.findall(r"\(Env:(\w+)\)", rest))
        if rest.startswith((" REQUIRED", " ... REQUIRED")):
            yield subject + REQUIRES + name
    positionals = re.findall(
        r"^  \w+ [A-Z]+\b(.*)", text.partition("Positionals:")[2], re.MULTILINE
    )
    for place, rest in enumerate(positionals, 1):
        yield f"{subject} ARGUMENT{place}"
        if "REQUIRED" in rest:
            yield f"{subject}{REQUIRES}ARGUMENT{place}"
    if "SUBCOMMAND" in text:
        for name in re.findall(r"^  ([a-z]+)  +[A-Z]", text, re.MULTILINE):
            yield from command_lines((*words, name))


def run_agent(*arguments):
    command = [sys.executable, "-m", "layoutenv.agent", *arguments]
    # Nothing of the user's, such as a key or a proxy.
    environment = {"PYTHONPATH": ROOT / "clients/python", "OPENAI_API_KEY": "none"}
    return subprocess.check_output(command, env=environment, text=True, timeout=5 * PATIENCE)


def agent_lines(endpoint):
    with MockModel() as model:
        flags = ["--broker", endpoint, "--base-url", model.url, "--model", "mock", "--json"]
        report = json.loads(run_agent(*flags, "--task", "easy", "--episodes", "1"))
    yield from key_lines("layoutenv-agent --json", report)
    text = run_agent("--help")
    for entry in re.findall(r"^  (-\S.*?)(?:  |$)", text, re.MULTILINE):
        yield from (f"layoutenv-agent {name}" for name in re.findall(r"(?<!\S)--[\w-]+", entry))


def key_lines(subject, value, path=""):
    """The path and type of every value in some JSON. Which ones are null depends on the data."""
    if isinstance(value, list):
        for item in value:
            yield from key_lines(subject, item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{subject} prints {path}.{key}"
            if item is not None:
                yield f"{subject} prints {path}.{key} as a {JSON_TYPES[type(item)]}"
            if key not in COUNTED:
                yield from key_lines(subject, item, f"{path}.{key}")


def output_lines(folder):
    for command in JSON_COMMANDS:
        words = command.split()
        name = " ".join(words[: 2 if words[0] == "dataset" else 1])
        status = 1 if command == f"check {FAULTY}" else 0
        output = json.loads(run(*words, "--json", cwd=folder, status=status))
        if name == "bench":
            output["cases"] = {"CASE": output["cases"][words[2]]}
        yield from key_lines(f"layoutenv {name} --json", output)
    for command in EXPORTS:
        rows = run(*command.split(), "--run", "played", cwd=folder).splitlines()
        subject = "layoutenv " + command.removesuffix(" --notes --observations")
        yield from key_lines(subject, list(map(json.loads, rows)))
        if "--rows" in command:
            table = run(*command.split(), "--run", "played", "--format", "csv", cwd=folder)
            columns = table.splitlines()[0].split(",")
            yield from (f"{subject} --format csv prints {column}" for column in columns)


def play(processes):
    processes.serve("--workers", 1, "--shards", 1, http=ANY_PORT)
    wire = processes.wire()
    wire.ok("reset", episode_id="played", seed=1, run="played")
    for step, action in enumerate([1, *materials.MENDING[:1], [2, 3], 0]):
        wire.ok("step", episode_id="played", step=step, action=action, note="why")
    wire.error("state", episode_id="nobody")


def fleet_lines(processes):
    status = json.loads(run("status", "--broker", processes.endpoint, "--json"))
    yield from key_lines("layoutenv status --json", status)
    connection = Http(processes.url).connection
    connection.request("GET", "/metrics")
    for family in text_string_to_metric_families(connection.getresponse().read().decode()):
        for sample in family.samples:
            yield f"prometheus {sample.name} is of a {family.type}"
            yield from (f"prometheus {sample.name} has {label}" for label in sample.labels)


def mcp_lines(processes):
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    for tool in Http(processes.url).post("/mcp", call)["result"]["tools"]:
        yield from object_lines(f"mcp {tool['name']}", tool["inputSchema"])


def gymnasium_lines(endpoint):
    for name in [name for name in gymnasium.registry if name.startswith("LayoutEnv-")]:
        with gymnasium.make(gymnasium.registry[name], endpoint=endpoint) as env:
            yield f"gymnasium {name} has {env.action_space.n} actions"
            for key, space in env.observation_space.items():
                yield f"gymnasium {name} observes {key} as {space.dtype} {space.shape}"


def view_lines(kind, store, postgres):
    for view in VIEWS:
        (row,) = query_store(store, f"SELECT * FROM {view} LIMIT 1", postgres)
        yield from (f"{kind} view {view} has {column}" for column in row.keys() - PRIVATE_COLUMNS)


def object_lines(subject, schema):
    yield subject
    yield from (f"{subject} takes {field}" for field in schema["properties"])
    yield from (subject + REQUIRES + field for field in schema.get("required", []))


def schema_lines():
    """Other tests hold the server to these files."""
    for name, schema in json.loads((ROOT / "schema/messages.json").read_text())["$defs"].items():
        if name.endswith("_request"):
            yield from object_lines(f"protocol {name}", schema)
    sample = json.loads((ROOT / "schema/sample.json").read_text())
    rule = sample["$defs"]["rule"]
    yield from object_lines("sample", sample)
    yield from object_lines("sample element", sample["properties"]["elements"]["items"])
    yield from object_lines("sample rule", rule)
    yield from (f"sample rule may be {kind}" for kind in rule["properties"]["kind"]["enum"])
    routes = json.loads((ROOT / "schema/openapi.json").read_text())["paths"]
    # Those below /web belong to the page.
    yield from (f"route {route}" for route in routes if not route.startswith("/web/"))
    for path in sorted(ROOT.glob("schema/*/*.sql")):
        digest = hashlib.sha256(path.read_text().encode()).hexdigest()
        yield f"migration {path.relative_to(ROOT)} has SHA-256 {digest}"


def surface(folder, postgres):
    """All lines, for the program and the Python package as they are now."""
    lines = {*command_lines(), *schema_lines(), *python_lines(REQUIRES)}
    materials.import_dataset(folder / "source", folder / "dataset")
    (folder / FAULTY).write_text(json.dumps(materials.briefed(0.03)))
    with Processes(folder, folder / "layoutenv-store") as processes:
        play(processes)
        lines.update(fleet_lines(processes), view_lines("sqlite", processes.store, None))
        lines.update(mcp_lines(processes), gymnasium_lines(processes.endpoint))
        lines.update(agent_lines(processes.endpoint))
    with Processes(folder, postgres.create()) as processes:
        play(processes)
        lines.update(view_lines("postgres", processes.store, postgres))
    return lines | set(output_lines(folder))
