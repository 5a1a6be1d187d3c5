"""The options of the next game, and sound and motion."""

from engine.setup import MAX_JURY
from tabletop.controls.options import LOUDEST
from tabletop.controls.table import Table
from tabletop.scene import Button, Do, Sheet, Stepper, do, stepper
from tabletop.tunes import Tune

RIDES = (30, 45, 60, 90, 120, 180, 300, 0)
CHOICES: dict[str, dict[object, tuple[str, str]]] = {
    "scan": {
        "told": ("Scan: while telling", "Tags are optional"),
        "played": ("Scan: every card played", "The box checks every move"),
    },
    "ballots": {
        "cards": ("Vote: with prize cards", "Count them up afterwards"),
        "screen": ("Vote: on the screen", "One at a time, eyes shut"),
    },
    "winner_only": {
        False: ("Result: the whole tally", "Everybody sees their score"),
        True: ("Result: the winner only", "Nobody comes last"),
    },
    "mute": {False: ("Sound: on", ""), True: ("Sound: muted", "")},
    "calm": {False: ("Motion: full", ""), True: ("Motion: reduced", "")},
}


def switch(table: Table, option: str) -> Button:
    chosen = getattr(table.options, option)
    other = next(value for value in CHOICES[option] if value != chosen)
    label, detail = CHOICES[option][chosen]
    return Button(label, do(table.choose, option, other), detail)


def game_options(table: Table) -> Sheet:
    options = table.options
    at = RIDES.index(options.ride if options.ride in RIDES else 60)
    less, more = (
        do(table.choose, "ride", RIDES[n]) if 0 <= n < len(RIDES) else None for n in (at - 1, at + 1)
    )
    classic = (switch(table, "scan"), switch(table, "ballots")) if options.edition == "classic" else ()
    items = (
        Stepper("Elevator ride", f"{options.ride} s" if options.ride else "No timer", less, more),
        stepper("Listeners who vote", options.jury, 0, MAX_JURY, Do(table.choose, ("jury",))),
        *classic,
        switch(table, "winner_only"),
    )
    text = "For a class, seat teams and let the room vote as listeners. That is quickest in Pitch."
    footer = (Button("Done", do(table.dialogs.back), style="primary"),)
    return Sheet(f"Options: {options.edition}", text, items, footer, full=True)


def sound_and_motion(table: Table) -> Sheet:
    volume = stepper("Volume", table.options.volume, 1, LOUDEST, Do(set_volume, (table,)))
    items = (switch(table, "mute"), volume, switch(table, "calm"))
    return Sheet("Sound and motion", "", items, (table.dialogs.back_button(),), full=True)


def set_volume(table: Table, volume: int) -> None:
    table.choose("volume", volume)
    table.tunes.append(Tune.DRAW)
