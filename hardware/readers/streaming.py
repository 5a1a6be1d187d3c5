"""Serial readers that send an id unasked: the RDM6300, the ID-12 and ID-20, and sketches that print lines."""

from math import inf

from hardware.board import Board, Port
from hardware.clock import Clock
from hardware.readers.driver import Driver, Sighting
from hardware.readers.frames import em4100_ids
from hardware.readers.lines import LineParser
from hardware.wiring import Reader

UNFINISHED = 2.0  # seconds after its first byte at which a frame will not be finished


class OnAPort(Driver):
    _port: Port

    def __init__(self, board: Board, reader: Reader) -> None:
        self._board, self._reader = board, reader
        self._unparsed = b""

    def open(self) -> None:
        self._unparsed = b""
        self._port = self._board.port(self._reader)

    def close(self) -> None:
        if hasattr(self, "_port"):
            self._port.close()


class Streaming(OnAPort):
    def __init__(self, board: Board, reader: Reader, clock: Clock) -> None:
        super().__init__(board, reader)
        self.repeats, self.invents = reader.driver != "id12", reader.driver == "rdm6300"
        self._clock = clock
        self._parse = LineParser() if reader.driver == "lines" else em4100_ids

    def look(self) -> list[Sighting]:
        found, self._unparsed = self._parse(self._unparsed + self._port.read(0))
        now = self._clock.now()
        if not found and now >= self.due:  # a line with no ending, or noise
            found, rest = self._parse(self._unparsed + b"\n")
            found, self._unparsed = [*found, *filter(None, [rest.strip()])], b""
        if found or not self._unparsed:
            self.due = inf
        if self._unparsed:
            self.due = min(self.due, now + UNFINISHED)
        return found

    def fileno(self) -> int | None:
        return self._port.fileno()
