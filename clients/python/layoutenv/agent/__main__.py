"""The entry point of `layoutenv-agent`."""

import sys

from layoutenv.agent._arguments import parse


def main() -> int:
    try:
        from layoutenv.agent._command import run
    except ModuleNotFoundError as error:
        if error.name not in ("openai", "tqdm"):
            raise
        if {"-h", "--help", "--version"} & set(sys.argv):
            parse(sys.argv[1:])  # It prints, and exits.
        print(f"error: {error.name} is missing; pip install 'layoutenv[agent]'", file=sys.stderr)
        return 1
    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
