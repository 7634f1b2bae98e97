"""Rust lets a crate's modules import each other, so this test keeps the client free of cycles."""

import graphlib
import re

from drivers import CRATE


def imports_by_module():
    """Maps each module to those that its code names, directly or through an export of lib.rs."""
    sources = {
        path.stem: re.sub(r"//.*", "", path.read_text().partition("#[cfg(test)]")[0])
        for path in (CRATE / "src").glob("*.rs")
    }
    owners = {module: module for module in sources}
    for module, names in re.findall(r"pub use (\w+)::([^;]+);", sources.pop("lib")):
        owners |= dict.fromkeys(re.findall(r"\w+", names), module)
    return {
        module: {
            owners[name]
            for names in re.findall(r"\bcrate::(\w+|\{[^;]+)", source)
            for name in re.findall(r"(?<!::)\b\w+", names)
        }
        for module, source in sources.items()
    }


def test_the_modules_form_no_cycle():
    imports = imports_by_module()
    assert {"connection", "options"} <= imports["client"]
    graphlib.TopologicalSorter(imports).prepare()  # It raises an error that lists the cycle.
