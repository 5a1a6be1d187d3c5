"""Writing what `deck` and `storybook` make."""

from pathlib import Path

import click

from tabletop.text.fonts import font_advice

paper_option = click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True
)
OUTPUT = click.Path(path_type=Path, dir_okay=False)


def counted(number: int, noun: str) -> str:
    """For the command line, which stays English."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def save(file: Path, content: bytes, drawn: str = "") -> None:
    """`drawn` is the users' text for which this machine had to supply the fonts."""
    file.write_bytes(content)
    click.echo(f"Wrote {click.format_filename(file)}.")
    if advice := font_advice(drawn):
        click.echo(f"tabletop: {advice}", err=True)
