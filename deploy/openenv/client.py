"""OpenEnv's own client, under the names that `AutoEnv` derives from the manifest."""

from openenv.core.generic_client import GenericAction, GenericEnvClient


class LayoutenvEnv(GenericEnvClient):
    """Actions and observations are dictionaries, which the server's `/schema` describes."""


class LayoutenvAction(GenericAction):
    """One edit, or a list of them as `edits`."""
