"""The commands for whoever is building or mending a table."""

import math
import sys
from contextlib import closing, suppress

import click

from tabletop.appliance import service
from tabletop.errors import BadInput
from tabletop.places import Places

HELD = "The table's service holds the pins and the readers."
STOP = f"sudo systemctl stop {service.UNIT}"


@click.command()
@click.option("--seconds", type=click.FloatRange(min=0), metavar="N", help="Stop after this long.")
@click.pass_obj
def monitor(places: Places, seconds: float | None) -> None:
    """Print each hardware input as a line of JSON."""
    from hardware.rig import Rig
    from tabletop import config
    from tabletop.checkup.monitor import watch

    if places.config is None:
        raise BadInput(f"There is no config, so nothing to watch. Try: --config {config.preset('starter')}")
    wiring = config.load(places.config).wiring
    if service.is_running():
        raise BadInput(f"{HELD} Stop it first: {STOP}")
    with suppress(KeyboardInterrupt), closing(Rig.open(wiring)) as rig:
        for line in watch(rig, math.inf if seconds is None else seconds, sys.stdin):
            click.echo(line)


@click.command()
@click.pass_obj
def doctor(places: Places) -> None:
    """Check every part, and say how to mend what fails."""
    from hardware.rig import Rig
    from tabletop import config
    from tabletop.checkup.doctor import examine
    from tabletop.checkup.findings import Finding

    if places.config is None:
        click.echo("There is no config, so the table runs as the simulator and has no parts to check.")
        click.echo(f"For a real one, start from a preset: --config {config.preset('starter')}")
        return
    wiring = config.load(places.config).wiring
    findings = [Finding(True, f"Config: {places.config}")]
    if service.is_running():
        findings.append(Finding(False, HELD, f"Use the check-up on its screen, or stop it first: {STOP}"))
    else:
        with closing(Rig.open(wiring)) as rig:
            findings += examine(rig)
    for finding in findings:
        click.echo(f"ok    {finding.text}" if finding.ok else f"FAIL  {finding.text}\n      {finding.cure}")
    if not all(finding.ok for finding in findings):
        sys.exit(1)
    click.echo("To try each part by hand, use the check-up on the screen, or: tabletop monitor")
