"""The command line."""

import gc
import os
import sys
from pathlib import Path

from tabletop.errors import BadInput, printable
from tabletop.paths import Paths


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        match sys.argv[1:]:
            # As the box starts itself, which is sooner without click.
            case ["--data", data, "--config", config]:
                start_table(Paths(Path(data).absolute(), Path(config).absolute()))
                sys.exit(0)
            case _:
                from tabletop.cli.root import dispatch

                sys.exit(dispatch())
    except KeyboardInterrupt:
        sys.exit(130)
    except BadInput as error:
        from tabletop.text.messages import again

        lines = list(map(again, error.lines))  # a table that has closed said it in its own language
    except OSError as error:
        lines = [f"{error.filename}: {error.strerror}" if error.filename else str(error)]
    for line in lines:
        print(f"tabletop: {printable(line)}", file=sys.stderr)
    sys.exit(2)


def start_table(paths: Paths) -> None:
    gc.disable()  # imports make many objects and no garbage, so looking for any only delays the start
    from tabletop.loop.launch import run_table

    gc.freeze()
    gc.enable()
    run_table(paths)
