"""LayoutEnv's program and its engine. Use them through the package `layoutenv`."""
