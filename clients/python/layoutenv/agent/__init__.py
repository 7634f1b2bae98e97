"""`layoutenv-agent`, which plays a language model. Only the command needs the `agent` extra."""

from layoutenv.agent._reading import UNREADABLE, UnreadableError, read_action
from layoutenv.agent.prompts import Prompts, Turn, action_schema, takes_lists

__all__ = [
    "UNREADABLE",
    "Prompts",
    "Turn",
    "UnreadableError",
    "action_schema",
    "read_action",
    "takes_lists",
]
