"""Writing the files that commands make."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import click

from tabletop.errors import BadInput
from tabletop.text.fonts import font_advice

paper_option = click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True
)
OUTPUT = click.Path(path_type=Path, dir_okay=False)


@contextmanager
def replacing(file: Path) -> Iterator[IO[bytes]]:
    """A file to write, which takes the place of `file` only once it is whole."""
    if file.exists() and not file.is_file():  # such as /dev/stdout
        with file.open("wb") as device:
            yield device
        return
    target = file.resolve()
    draft = target.with_name(f".{os.urandom(4).hex()}.partial")
    try:
        with draft.open("xb") as opened:
            with suppress(OSError):
                shutil.copymode(target, draft)
            yield opened
            opened.flush()
            os.fsync(opened.fileno())
        draft.replace(target)
    except OSError as error:
        raise BadInput(f"{click.format_filename(file)}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def save(file: Path, content: bytes, drawn: str = "") -> None:
    """`drawn` is the users' text for which this machine had to supply the fonts."""
    with replacing(file) as opened:
        opened.write(content)
    click.echo(f"Wrote {click.format_filename(file)}.")
    if advice := font_advice(drawn):
        click.echo(f"tabletop: {advice}", err=True)
