"""A folder made by `layoutenv keygen`, and the flags and variables that use it."""

import subprocess

from fleet import PROGRAM
from zmq.auth import load_certificate


class ClusterKeys:
    def __init__(self, folder):
        subprocess.run([PROGRAM, "keygen", folder], check=True, stdout=subprocess.DEVNULL)
        self.folder = folder
        self.agent = folder / "agent.key_secret"
        self.worker = folder / "worker.key_secret"
        self.token_file = folder / "token"
        self.token = self.token_file.read_text().strip()
        own = ("--server-key", folder / "broker.key_secret")
        self.serve_flags = (*own, "--agent-keys", folder / "agents")
        self.broker_flags = (*self.serve_flags, "--worker-keys", folder / "workers")

    def secrets(self):
        files = self.folder.glob("*.key_secret")
        return [self.token, *(load_certificate(file)[1].decode() for file in files)]

    def assert_not_in(self, text):
        assert not any(secret[:16] in text or secret[-16:] in text for secret in self.secrets())


NO_KEY = "needs a key"
NOT_ALLOWED = "does not allow this key"
OTHER_BROKER = "has another key than the broker key"
KEYLESS_BROKER = "uses no keys"


def wrong_keys(keys, strangers, own, other_role):
    """The variables that a broker with `keys` must refuse, each with the reason to be given."""
    ours, theirs = keys.folder / "broker.key", strangers.folder / "broker.key"
    return [
        ({}, NO_KEY),
        ({"LAYOUTENV_KEY": other_role}, NOT_ALLOWED),
        ({"LAYOUTENV_KEY": strangers.agent, "LAYOUTENV_BROKER_KEY": ours}, NOT_ALLOWED),
        ({"LAYOUTENV_KEY": own, "LAYOUTENV_BROKER_KEY": theirs}, OTHER_BROKER),
    ]
