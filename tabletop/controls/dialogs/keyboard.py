"""The on-screen keyboard, and what it is used for."""

import unicodedata
from collections.abc import Callable
from functools import partial

from engine import Title
from tabletop.controls.table import Table
from tabletop.decks.library import MAX_TITLE, one_line
from tabletop.match import Match
from tabletop.scene import BOT, COLOUR_NAMES, SEATS, Button, Keyboard, do

MAX_NAME = 20
SUGGESTED = 4
LAYOUTS = {
    "abc": ("qwertyuiop", "asdfghjkl'", "zxcvbnm,.-"),
    "123": ("1234567890", '!?&:;()"/+', "#%*=@_"),
    "àéñ": ("àáâäãåąæçć", "čèéêëęěìíî", "ïłñńòóôöõø", "řšśßùúûüžż"),
    "αβγ": ("ςερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ", "άέήίόύώ"),
    "абв": ("йцукенгшщз", "фывапролдж", "ячсмитьбюэ", "хъёіїєґў"),
}
BACKSPACE, ENTER = "\b", "\n"


class Typing:
    def __init__(
        self,
        table: Table,
        title: str,
        done: Callable[[str], None],
        *,
        typed: str = "",
        facing: int = 1,
        most: int = MAX_TITLE,
        suggestions: tuple[str, ...] = (),
    ) -> None:
        self.table, self.title, self.done, self.typed = table, title, done, typed
        self.facing, self.most, self.suggestions = facing, most, suggestions
        self.layout = 0
        self.shift = not typed

    def open(self) -> None:
        self.table.dialogs.open(self.sheet)

    def sheet(self) -> Keyboard:
        names = list(LAYOUTS)
        rows = [tuple(self.key(letter) for letter in row) for row in LAYOUTS[names[self.layout]]]
        controls = (
            Button("Shift", do(self.toggle_shift), style="chosen" if self.shift else "plain"),
            Button(names[(self.layout + 1) % len(names)], do(self.next_layout)),
            Button("Space", do(self.enter, " ")),
            Button("Delete", do(self.enter, BACKSPACE)),
        )
        matching = [each for each in self.suggestions if each.casefold().startswith(self.typed.casefold())]
        offered = tuple(Button(each, do(self.finish, each)) for each in matching[:SUGGESTED])
        footer = (
            self.table.dialogs.back_button("Cancel"),
            Button("Done", do(self.enter, ENTER), style="primary"),
        )
        return Keyboard(self.title, self.typed, offered, (*rows, controls), footer, self.facing, self.enter)

    def key(self, letter: str) -> Button:
        letter = letter.upper() if self.shift and len(letter.upper()) == 1 else letter
        return Button(letter, do(self.enter, letter))

    def toggle_shift(self) -> None:
        self.shift = not self.shift

    def next_layout(self) -> None:
        self.layout = (self.layout + 1) % len(LAYOUTS)

    def enter(self, text: str) -> None:
        if text == ENTER:
            self.finish(self.typed)
            return
        typed = self.typed[:-1] if text == BACKSPACE else self.typed + text
        self.typed = unicodedata.normalize("NFC", typed)[: self.most]
        self.shift = not self.typed

    def finish(self, text: str) -> None:
        self.table.dialogs.back()
        self.done(one_line(text))


def recent_names(table: Table) -> list[str]:
    names = table.store.history.names(60)
    return [name for name in names if name not in COLOUR_NAMES.values() and not name.endswith(BOT)]


def ask_name(table: Table, seat: int) -> None:
    seated = [table.name(each) for each in SEATS]
    free = sorted(recent_names(table), key=lambda name: name in seated)
    title = "Your name, or your team's"
    Typing(
        table, title, partial(table.rename, seat), facing=seat, most=MAX_NAME, suggestions=tuple(free)
    ).open()


def ask_title(table: Table, match: Match, seat: int) -> None:
    old = match.view.seats[seat].title or ""

    def name_it(text: str) -> None:
        table.dialogs.close()
        if text != old:
            table.give(Title(seat, text), seat)

    Typing(table, "Name your story", name_it, typed=old, facing=seat).open()
