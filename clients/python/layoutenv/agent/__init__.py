"""`layoutenv-agent`, which plays a language model. Only the command needs the `agent` extra."""

from layoutenv.agent.prompts import Prompts, Turn, action_schema
from layoutenv.agent.reading import UNREADABLE, UnreadableError, read_action

__all__ = ["UNREADABLE", "Prompts", "Turn", "UnreadableError", "action_schema", "read_action"]
