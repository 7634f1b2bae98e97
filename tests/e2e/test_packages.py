"""What scripts/package makes, installed in containers that see nothing of the checkout."""

import contextlib
import hashlib
import json
import os
import re
import subprocess
import sys
import tarfile
import zipfile

import pytest
from drivers import BUILD, built, need, run
from fleet import ROOT, wait_until
from images import base_image, docker, packages_of, system_image
from PIL import Image
from web import Http

APT = "DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o Dpkg::Options::=--force-unsafe-io"
INSTALL = f"{APT} --no-install-recommends install"
POSTER = {"mode": "vlm", "task": "hard", "image": {"style": "poster"}}
SEEDS = range(12)
COMMAND = "/opt/venv/bin/layoutenv"

PLAY = f"""
import hashlib, json, pathlib
from layoutenv import LayoutAction, SyncLayoutEnv

with SyncLayoutEnv.local() as env:
    pictures = [env.reset(seed=seed, **{POSTER}).observation.image for seed in {SEEDS}]
    env.step(LayoutAction(0, "ALIGN", "CENTER_X"))
    last = env.step(LayoutAction())
    assert last.done
pathlib.Path("/tmp/last.png").write_bytes(last.observation.image)
print(json.dumps([hashlib.sha256(picture).hexdigest() for picture in pictures]))
"""

DRAW_IN_PROCESS = f"""
import gymnasium

def pictures(**where):
    looks = dict(render_mode="rgb_array", render_options=dict(style="poster"))
    with gymnasium.make("layoutenv:LayoutEnv-v2", mode="vlm", task="hard", **looks, **where) as env:
        assert (env.unwrapped.endpoint is None) == (not where)
        return [(env.reset(seed=seed), env.render())[1].tobytes() for seed in {SEEDS}]

drawn = pictures()
"""

# Letters that the first choice of font lacks, so that the rules for falling back show too.
# The right column leaves the canvas, which gives `refine` something to mend.
TEXTS = ["Tea Τσάι Чай", "شاي بالنعناع", "תה ירוק", "绿茶と抹茶", "☕ ∑ ⌘ ⏎ ➜", "चाय"]
SCRIPTS = {
    "canvas_size": [600, 800],
    "elements": [
        {"type": kind, "text": text, "bbox": [left, row / 7, left + 0.4, row / 7 + 0.1]}
        for row, text in enumerate(TEXTS)
        for kind, left in [("Title", 0.05), ("Bodytext", 0.62)]
    ],
}


def package(folder, *kinds):
    variables = {**os.environ, "OUTPUT": str(folder), "PREBUILT": str(BUILD)}
    run(ROOT / "scripts/package", *kinds, env={**variables, "LAYOUTENV_NO_INSTALL": "1"})


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    need("dpkg-shlibdeps")
    built("CPackConfig.cmake")
    if "VERSION_CODENAME=bookworm" not in run("cat", "/etc/os-release"):
        pytest.skip("the packages would not be for the containers' Debian 12")
    folder = tmp_path_factory.mktemp("packages")
    folder.chmod(0o755)
    package(folder, "deb", "python", "engine")
    (folder / "scripts.json").write_text(json.dumps(SCRIPTS))
    return folder


class Container:
    def __init__(self, name):
        self.name = name

    def shell(self, script, user="root"):
        options = [f"--user={user}", "--workdir=/tmp", "--env=HOME=/tmp"]
        return docker("exec", *options, self.name, "sh", "-ec", script)

    def python(self, program):
        """Runs it in the virtual environment, which is not activated, and fails if it warns."""
        options = ["--user=nobody", "--workdir=/tmp"]
        command = ["docker", "exec", *options, self.name, "/opt/venv/bin/python", "-c", program]
        done = subprocess.run(command, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def pip_install(self, requirement):
        self.shell(f"""
            {INSTALL} python3
            python3 -m venv --without-pip /opt/venv
            cd /packages/wheels
            /opt/venv/bin/python $(echo pip-*.whl)/pip install --no-index --no-compile -f . \\
                '{requirement}'
            """)


@contextlib.contextmanager
def container_of(image, packages):
    options = ["--init", "--publish=127.0.0.1::8000", f"--volume={packages}:/packages:ro"]
    name = docker("run", "--detach", *options, image, "sleep", "infinity")
    try:
        yield Container(name)
    finally:
        docker("rm", "--force", name)


@pytest.fixture(scope="module")
def with_deb(packages):
    """The Dockerfile's libraries spare the downloads, but only those that the .deb names stay."""
    with container_of(system_image(), packages) as container:
        needs_only = "-o APT::AutoRemove::RecommendsImportant=false"
        needs_only += " -o APT::AutoRemove::SuggestsImportant=false"
        container.shell(f"""
            apt-get update -qq
            apt-mark auto {" ".join(packages_of("run"))}
            {INSTALL} --autoremove --purge {needs_only} /packages/layoutenv_*.deb
            layoutenv --version""")
        yield container


@pytest.fixture(scope="module")
def wheels(packages):
    """Adds the folder `wheels`, with ours, what they need, and pip."""
    if sys.version_info[:2] != (3, 11):
        pytest.skip("the engine's wheel would not be for the containers' Python 3.11")
    wanted = [*packages.glob("*.whl"), "layoutenv[engine]", "pip"]
    run(sys.executable, "-m", "pip", "download", "--dest", packages / "wheels", *wanted)


@pytest.fixture(scope="module")
def with_wheel(with_deb, wheels):
    with_deb.pip_install("layoutenv")
    return with_deb


@pytest.fixture(scope="module")
def with_engine(packages, wheels):
    """Bare Debian with Python and the two wheels."""
    with container_of(base_image(), packages) as container:
        container.shell("apt-get update -qq")
        container.pip_install("layoutenv[engine]")
        container.shell("test ! -e /etc/fonts; test ! -e /usr/share/fonts")
        yield container


def test_eval_plays_and_verifies(with_deb):
    played = with_deb.shell("layoutenv eval --episodes 2 --task easy && layoutenv verify", "nobody")
    assert re.search(r"\bgreedy\b", played)


def test_a_vlm_episode_is_drawn_in_the_fonts_that_the_deb_brings(with_wheel, wire, tmp_path):
    listed = with_wheel.shell("fc-list --format '%{family},'").split(",")
    wanted = re.findall(r'\{"([^,"]+),DejaVu', (ROOT / "render/look.h").read_text())
    assert wanted
    assert set(wanted) <= set(listed)

    here = [wire.ok("reset", seed=seed, **POSTER)["observation"]["image"] for seed in SEEDS]
    digests = [hashlib.sha256(picture).hexdigest() for picture in here]
    assert json.loads(with_wheel.python(PLAY)) == digests
    docker("cp", f"{with_wheel.name}:/tmp/last.png", tmp_path)
    with Image.open(tmp_path / "last.png") as picture:
        picture.load()
        assert max(picture.size) == 512

    # With DejaVu alone every picture changes, so each has text in one of the other fonts.
    only_dejavu = "<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir></fontconfig>"
    with_wheel.shell(f"echo '{only_dejavu}' >/tmp/fonts.conf")
    plain = with_wheel.python(f"import os; os.environ['FONTCONFIG_FILE'] = '/tmp/fonts.conf'{PLAY}")
    assert not set(json.loads(plain)) & set(digests)


def open_the_page(container, program, page):
    serve = f"{program} serve --http 0.0.0.0:8000 --insecure --store /tmp/served"
    docker("exec", "--detach", "--user=nobody", container.name, *serve.split())
    url = "http://" + docker("port", container.name, 8000)

    def serves():
        with contextlib.suppress(OSError):
            return Http(url).ask("GET", "/health").status == 200

    wait_until(serves)
    page.goto(url)
    picture = page.get_by_alt_text("The layout at step 0", exact=True)
    picture.wait_for()
    assert picture.evaluate("async (image) => (await image.decode(), image.naturalWidth)") > 0


def test_the_web_page_shows_an_episode(with_deb, page):
    open_the_page(with_deb, "layoutenv", page)


def test_the_engine_wheel_serves_the_web_page(with_engine, page):
    open_the_page(with_engine, COMMAND, page)


def test_the_engine_wheel_runs_the_readmes_agent(with_engine):
    agent = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    assert with_engine.python(agent).strip() == re.search(r"# (Q [\d.]+ to [\d.]+)", agent)[1]
    with_engine.shell("test -s poster.png")


def test_the_engine_wheel_draws_what_the_deb_draws(with_engine, with_wheel):
    assert with_engine.python(PLAY) == with_wheel.python(PLAY)
    draw = "render /packages/scripts.json --style poster -o scripts.png 2>&1; sha256sum scripts.png"
    by_deb = with_wheel.shell(f"layoutenv {draw}", "nobody")
    assert with_engine.shell(f"{COMMAND} {draw}", "nobody") == by_deb


def test_the_engine_wheels_module_draws_what_its_program_draws(with_engine):
    with_engine.python(f"{DRAW_IN_PROCESS}assert drawn == pictures(store='/tmp/drawn')")


def test_the_engine_wheel_leaves_the_systems_fonts_to_other_libraries(packages, tmp_path):
    for wheel in packages.glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(tmp_path)
    program = f"""
import ctypes, subprocess

def system_setup():
    fontconfig = ctypes.CDLL("libfontconfig.so.1")
    fontconfig.FcConfigGetCurrent.restype = ctypes.c_void_p
    return fontconfig.FcConfigGetCurrent(), subprocess.check_output("env")

before = system_setup()
{DRAW_IN_PROCESS}
assert "layoutenv_engine.libs/layoutenv-fonts/" in open("/proc/self/maps").read()
assert system_setup() == before
"""
    run(sys.executable, "-c", program, cwd=tmp_path)


def test_the_engine_wheel_refines(with_engine):
    refine = "refine /packages/scripts.json -o refined >/dev/null; cat refined/edits.jsonl"
    report = json.loads(with_engine.shell(f"{COMMAND} {refine}", "nobody"))
    assert report["initial_quality"] < report["final_quality"] == 12
    with_engine.shell(f"test -s refined/{report['picture']}")


def test_the_engine_wheels_command_becomes_the_program(with_engine):
    with_engine.python(f"""
import os, signal, subprocess

assert subprocess.run([{COMMAND!r}, "--absent"], capture_output=True).returncode == 2

reading, writing = os.pipe()
os.close(reading)
assert subprocess.run([{COMMAND!r}, "--help"], stdout=writing).returncode == -signal.SIGPIPE

flags = ["--bind=tcp://127.0.0.1:*", "--http=off", "--json", "--quiet", "--store=/tmp/signalled"]
with subprocess.Popen([{COMMAND!r}, "serve", *flags], stdout=subprocess.PIPE) as server:
    assert b"endpoint" in server.stdout.readline()
    server.terminate()
    assert server.wait() == 0
""")


def test_the_engine_wheel_takes_only_the_toolchains_libraries_from_the_system(with_engine):
    package = "/opt/venv/lib/python3.11/site-packages/layoutenv_engine"
    linked = with_engine.shell(f"ldd {package}/bin/layoutenv {package}/_core*.so")
    outside = set(re.findall(r"(\S+)\.so\S* => (?!/opt/venv)", linked))
    assert outside == {"libc", "libm", "libpthread", "libresolv", "libgcc_s", "libstdc++", "libz"}


def test_the_engine_wheel_is_as_the_manual_says_and_has_its_licences(packages):
    (wheel,) = packages.glob("layoutenv_engine-*.whl")
    assert re.search(r"manylinux_\d+_\d+", wheel.name)[0] in (ROOT / "docs/install.md").read_text()
    with zipfile.ZipFile(wheel) as archive:
        licences = {
            name.partition("/licenses/bundled/")[2]: archive.read(name)
            for name in archive.namelist()
            if "/licenses/bundled/" in name
        }
    sources = re.findall(r"^(\S+)=", licences["README"].decode(), re.MULTILINE)
    assert {"cairo", "clp", "expat", "fonts-inter", "fonts-dejavu", "glib2.0"} <= set(sources)
    for name in [*sources, "nanobind"]:
        assert b"copyright" in licences[f"{name}.txt"].lower()
    assert "common-licenses/LGPL-2.1" in licences


def test_the_deb_is_stripped_and_has_the_manual(packages, tmp_path):
    (deb,) = packages.glob("layoutenv_*.deb")
    run("dpkg-deb", "--extract", deb, tmp_path)
    assert ", stripped" in run("file", tmp_path / "usr/bin/layoutenv")
    for name in ["copyright", "README.md", "docs/install.md", "schema/messages.json"]:
        assert (tmp_path / "usr/share/doc/layoutenv" / name).is_file()


@pytest.mark.slow
def test_an_agent_builds_and_plays_with_the_two_debs_on_bare_debian(packages):
    with container_of(base_image(), packages) as container:
        container.shell(f"apt-get update -qq; {INSTALL} /packages/lib*-dev_*.deb cmake g++ make")
        example = "/usr/share/doc/liblayoutenv-dev/example"
        container.shell(f"cmake -S {example} -B agent; cmake --build agent", "nobody")
        container.shell(f"{INSTALL} /packages/layoutenv_*.deb")
        played = container.shell("layoutenv serve >/dev/null 2>&1 & agent/greedy_agent", "nobody")
    assert len(re.findall(r"^seed \d: \d+ steps", played, re.MULTILINE)) == 8


@pytest.mark.slow
def test_lintian_misses_only_what_the_project_does_not_have(packages):
    """The project has no maintainer's address, no Debian changelog and no man page."""
    excused = "--suppress-tags=malformed-contact,no-changelog,no-manual-page"
    run(need("lintian"), "--fail-on=error,warning", excused, *packages.glob("*.deb"))


@pytest.mark.slow
def test_the_crate_builds_by_itself(tmp_path):
    need("cargo")
    package(tmp_path, "rust")
    (crate,) = tmp_path.glob("layoutenv-*.crate")
    with tarfile.open(crate) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert {"LICENSE", "README.md", "src/lib.rs"} <= names
