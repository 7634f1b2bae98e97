"""Every part that states a version states the program's."""

import json

import layoutenv as package
import tomllib
import yaml
from fleet import ROOT


def test_the_versions_agree(layoutenv):
    def read(parse, path):
        return parse((ROOT / path).read_text())

    stated = {
        "Python": package.__version__,
        "engine": read(tomllib.loads, "pyproject.toml")["project"]["version"],
        "Rust": read(tomllib.loads, "clients/rust/Cargo.toml")["package"]["version"],
        "openenv.yaml": read(yaml.safe_load, "openenv.yaml")["version"],
    }
    for schema in ["schema/messages.json", "schema/sample.json"]:
        stated[schema] = read(json.loads, schema)["$comment"].removeprefix("LayoutEnv ")
    extras = read(tomllib.loads, "clients/python/pyproject.toml")["project"][
        "optional-dependencies"
    ]
    stated["the extra `engine`"] = extras["engine"][-1].removeprefix("layoutenv-engine==")
    version = layoutenv("--version").stdout.split()[-1]
    assert stated == dict.fromkeys(stated, version)
