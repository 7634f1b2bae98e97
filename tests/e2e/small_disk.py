"""A small file system that really fills up."""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from postgres import open_folder


class SmallDisk:
    """A tmpfs or ramfs at `path`, for the processes whose commands begin with `within`."""

    def __init__(self, path, megabytes, kind):
        self.path = path
        # Others than root need a user namespace to mount in, and must then be themselves again.
        is_root = os.geteuid() == 0
        mount = (
            f'mount -t {kind} -o size={megabytes}m,mode=777 tmpfs "$0" && echo mounted && exec cat'
        )
        own_user = [] if is_root else ["--map-current-user", "--keep-caps"]
        command = ["unshare", *own_user, "--mount", "sh", "-c", mount, path]
        self.holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.is_mounted = bool(self.holder.stdout.readline())
        self.within = ["nsenter", f"--target={self.holder.pid}", "--mount"]
        self.within += [] if is_root else ["--user", "--preserve-credentials"]
        # The same folder, as any other process reaches it.
        self.outside = Path(f"/proc/{self.holder.pid}/root{path}")

    def leave_free(self, size):
        """Fills the disk up to that many bytes with a file, which None removes."""
        ballast = self.outside / "ballast"
        if size is None:
            ballast.unlink()
            return
        with contextlib.suppress(OSError), ballast.open("ab") as file:
            file.write(bytes(shutil.disk_usage(self.outside).free - size))


@contextlib.contextmanager
def small_disk(megabytes, kind="tmpfs"):
    disk = SmallDisk(open_folder(), megabytes, kind)
    try:
        if not disk.is_mounted:
            pytest.skip("this user may not mount a tmpfs, even in a namespace")
        yield disk
    finally:
        disk.holder.communicate()
        disk.path.rmdir()
