"""The dialogs that are open. Only the latest shows."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from tabletop.scene import Args, Button, Keyboard, Sheet, do

PER_PAGE = {False: 6, True: 12}  # in the centre; on the whole screen
MOST_OPEN = 12
WHOEVER = 0  # in place of a seat, while the question is whose scan it was


class Opened(Struct):
    build: Callable[[], Sheet | Keyboard]
    page: int = 0
    asked: int | None = None  # the seat whose scan waits for an answer


class Stack:
    def __init__(self) -> None:
        self._opened: list[Opened] = []

    def __bool__(self) -> bool:
        return bool(self._opened)

    def open(self, build: Callable[[*Args], Sheet | Keyboard], *args: *Args) -> None:
        """`build` runs for every scene, so a dialog always shows the present state."""
        self._opened = [*self._opened[1 - MOST_OPEN :], Opened(lambda: build(*args))]

    def swap(self, build: Callable[[*Args], Sheet | Keyboard], *args: *Args) -> None:
        self._opened[-1] = Opened(lambda: build(*args), asked=self._opened[-1].asked)

    def ask(self, seat: int, build: Callable[[*Args], Sheet], *args: *Args) -> None:
        """A question about a scan, which stays until it is answered or the phase ends."""
        self.open(build, *args)
        self._opened[-1].asked = seat

    def asks(self, seat: int) -> bool:
        return any(each.asked == seat for each in self._opened)

    def back(self) -> None:
        del self._opened[-1:]

    def close(self) -> None:
        self._opened = [each for each in self._opened if each.asked is not None]

    def clear(self) -> None:
        self._opened.clear()

    def back_button(self, label: str = "Back") -> Button:
        return Button(label, do(self.back))

    def top(self) -> Sheet | Keyboard | None:
        if not self._opened:
            return None
        opened = self._opened[-1]
        sheet = opened.build()
        if isinstance(sheet, Keyboard) or len(sheet.items) <= PER_PAGE[sheet.full]:
            return sheet
        size = PER_PAGE[sheet.full]
        pages = -(-len(sheet.items) // size)
        page = opened.page % pages
        more = Button(f"Page {page + 1} of {pages} ›", do(self._turn))
        return replace(sheet, items=sheet.items[page * size :][:size], footer=(*sheet.footer, more))

    def _turn(self) -> None:
        self._opened[-1].page += 1
