"""bundle.py WHEEL FOLDER: writes a copy of the engine's wheel that needs nothing installed.

The copy has the libraries, the fonts, and the licences of both. All come from this machine's
Debian packages. scripts/package runs this.
"""

# mypy: disable-error-code="import-untyped"

import importlib.metadata
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable
from pathlib import Path
from unittest import mock

import auditwheel.main
import auditwheel.policy
from auditwheel.libc import Libc
from auditwheel.wheeltools import InWheel

ROOT = Path(__file__).resolve().parents[2]
ARCHITECTURE = sysconfig.get_config_var("MULTIARCH")
# The manylinux standard takes these for granted, but slim containers and servers lack them.
NOT_EVERYWHERE = re.compile(r"lib(X|expat|glib|gobject)")
FONTCONFIG_WEIGHTS = {"400": 80, "500": 100, "600": 180, "700": 200, "800": 205, "900": 210}


def run(*command: str | Path, **variables: str) -> str:
    return subprocess.check_output(command, text=True, env=os.environ | variables)


def debian_packages(group: str) -> list[str]:
    lines = re.findall(
        rf"^[a-z ]*\b{group}\b.*:(.*)", (ROOT / "scripts/packages").read_text(), re.M
    )
    return " ".join(lines).split()


def link_expat(folder: Path) -> None:
    """Makes a libexpat that runs on glibc 2.35, which Ubuntu 22.04 has.

    Of all the libraries only Debian's Expat needs 2.36, for the few random bytes that salt its
    hash tables. The older `getentropy` takes the same arguments.
    """
    archive, name = folder / "expat.a", "libexpat.so.1"
    original = f"/usr/lib/{ARCHITECTURE}/libexpat.a"
    run("objcopy", "--redefine-sym=arc4random_buf=getentropy", original, archive)
    whole = ["-Wl,--whole-archive", str(archive), "-Wl,--no-whole-archive"]
    run("cc", "-shared", "-s", f"-Wl,-soname,{name},-z,defs", *whole, "-o", folder / name)


def add_libraries(wheel: Path, scratch: Path) -> Path:
    """Has auditwheel copy them in under names of their own, and tag the wheel with its glibc."""
    # It has no option to copy a library that the standard allows, so it gets a stricter standard.
    policy_files = auditwheel.policy._POLICY_JSON_MAP
    policies = json.loads(policy_files[Libc.GLIBC].read_text())
    for policy in policies:
        policy["lib_whitelist"] = [
            n for n in policy["lib_whitelist"] if not NOT_EVERYWHERE.match(n)
        ]
    policy_files[Libc.GLIBC] = scratch / "policies.json"
    policy_files[Libc.GLIBC].write_text(json.dumps(policies))

    link_expat(scratch)
    os.environ["AUDITWHEEL_LD_LIBRARY_PATH"] = str(scratch)
    command = ["auditwheel", "repair", "-z0", f"--wheel-dir={scratch}", str(wheel)]
    # Its bill of materials would miss Expat and the fonts. `add_licences` lists everything.
    no_bill = mock.patch("auditwheel.repair.create_sbom_for_wheel", return_value=None)
    with mock.patch("sys.argv", command), no_bill:
        if status := auditwheel.main.main():
            sys.exit(status)
    (repaired,) = scratch.glob("*.whl")
    return repaired


def font_rules() -> list[Path]:
    """Debian's rules for choosing and emboldening fonts, but for those that read a user's own."""
    rules = run("dpkg-query", "--listfiles", "fontconfig-config", *debian_packages("fonts"))
    names = {Path(line).name for line in rules.splitlines()} - {"50-user.conf", "51-local.conf"}
    return sorted(rule for rule in Path("/etc/fonts/conf.d").glob("*.conf") if rule.name in names)


def reachable_fonts(scratch: Path) -> set[Path]:
    """Those files of the group `fonts` from which some typeface takes some letter."""
    offered = scratch / "fonts"
    offered.mkdir()
    files = run("dpkg-query", "--listfiles", *debian_packages("fonts"))
    for font in re.findall(r"^/usr/share/fonts/.*\.[ot]tf$", files, re.M):
        (offered / Path(font).name).symlink_to(font)
    rules = "".join(f"<include>{rule}</include>" for rule in font_rules())
    folders = f"<dir>{offered}</dir><cachedir>{scratch}/cache</cachedir>"
    config = scratch / "fonts.conf"
    config.write_text(f"<fontconfig>{folders}{rules}</fontconfig>")

    fonts: set[Path] = set()
    typefaces = re.findall(r'\{"(.+)", (\d+), (true|false),', (ROOT / "render/look.h").read_text())
    for families, weight, italic in typefaces:
        pattern = families.replace("-", r"\-") + f":lang=c:weight={FONTCONFIG_WEIGHTS[weight]}"
        pattern += ":italic" if italic == "true" else ":roman"
        found = run(
            "fc-match", "--sort", "--format=%{file}\n", pattern, FONTCONFIG_FILE=str(config)
        )
        fonts.update(map(Path, found.splitlines()))
    return fonts


def packages_with(libraries: Iterable[Path]) -> list[str]:
    names = [re.sub(r"-[0-9a-f]{8}\.", ".", library.name) for library in libraries]
    owners = run("dpkg-query", "--search", *(f"*/{ARCHITECTURE}/*{name}" for name in names))
    return re.findall(r"^(\S+): /", owners, re.M)


def add_licences(folder: Path, packages: Iterable[str]) -> None:
    """Copies each package's notices and the licences that they cite, and lists its source."""
    folder.mkdir(parents=True)
    fields = "--showformat=${Package} ${source:Package} ${source:Version}\n"
    sources = set()
    for line in run("dpkg-query", "--show", fields, *packages).splitlines():
        package, source, version = line.split()
        shutil.copy(f"/usr/share/doc/{package}/copyright", folder / f"{source}.txt")
        sources.add(f"{source}={version}\n")
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
    nanobind = importlib.metadata.distribution("nanobind")
    (folder / "nanobind.txt").write_text(nanobind.read_text("licenses/LICENSE") or "")
    (folder / "README").write_text(
        "This wheel has libraries, fonts and compiled headers from these source packages of\n"
        "Debian. `apt-get source NAME=VERSION` fetches one, and NAME.txt has its licence.\n\n"
        + "".join(sorted(sources))
    )


def bundle(wheel: Path, output: Path, scratch: Path) -> None:
    repaired = add_libraries(wheel, scratch)
    with InWheel(repaired, output / repaired.name) as content:
        (libraries,) = content.glob("*.libs")
        (metadata,) = content.glob("*.dist-info")
        headers = [name for name in debian_packages("build") if name.endswith("-dev")]
        packages = [*headers, *packages_with(libraries.iterdir()), *debian_packages("fonts")]
        add_licences(metadata / "licenses/bundled", packages)

        # render/bundled_fonts.cc looks for this folder beside Fontconfig's library.
        fonts = libraries / "layoutenv-fonts"
        fonts.mkdir()
        for file in [*reachable_fonts(scratch), *font_rules()]:
            shutil.copy(file, fonts)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        bundle(Path(sys.argv[1]), Path(sys.argv[2]), Path(folder))
