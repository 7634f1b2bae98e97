"""LayoutEnv as OpenEnv packages an environment. The server is the image beside this file."""

from .client import LayoutenvAction, LayoutenvEnv

__all__ = ["LayoutenvAction", "LayoutenvEnv"]
