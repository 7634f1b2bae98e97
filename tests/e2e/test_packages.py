"""What scripts/package makes, installed in containers that see nothing of the checkout."""

import contextlib
import hashlib
import json
import os
import re
import sys
import tarfile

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
    package(folder, "deb", "python")
    return folder


class Container:
    def __init__(self, name):
        self.name = name

    def shell(self, script, user="root"):
        options = [f"--user={user}", "--workdir=/tmp", "--env=HOME=/tmp"]
        return docker("exec", *options, self.name, "sh", "-ec", script)

    def python(self, program):
        return docker("exec", "--user=nobody", self.name, "/opt/venv/bin/python", "-c", program)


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
def with_wheel(with_deb, packages):
    (wheel,) = packages.glob("*.whl")
    wanted = ["--dest", packages / "wheels", "--python-version=3.11", "--only-binary=:all:"]
    run(sys.executable, "-m", "pip", "download", *wanted, wheel, "pip")
    with_deb.shell(f"""
        {INSTALL} python3
        python3 -m venv --without-pip /opt/venv
        cd /packages/wheels
        /opt/venv/bin/python $(echo pip-*.whl)/pip install --no-index --no-compile -f . layoutenv
        """)
    return with_deb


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


def test_the_web_page_shows_an_episode(with_deb, page):
    serve = "layoutenv serve --http 0.0.0.0:8000 --insecure --store /tmp/served"
    docker("exec", "--detach", "--user=nobody", with_deb.name, *serve.split())
    url = "http://" + docker("port", with_deb.name, 8000)

    def serves():
        with contextlib.suppress(OSError):
            return Http(url).ask("GET", "/health").status == 200

    wait_until(serves)
    page.goto(url)
    picture = page.get_by_alt_text("The layout at step 0", exact=True)
    picture.wait_for()
    assert picture.evaluate("async (image) => (await image.decode(), image.naturalWidth)") > 0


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
