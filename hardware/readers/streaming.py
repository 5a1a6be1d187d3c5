"""Serial readers that send an id unasked: the RDM6300, the ID-12 and ID-20, and sketches that print lines."""

from hardware.board import Board, Port
from hardware.readers.driver import Driver
from hardware.readers.frames import em4100_ids, line_ids
from hardware.wiring import Reader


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
    def __init__(self, board: Board, reader: Reader) -> None:
        super().__init__(board, reader)
        self.repeats = reader.driver != "id12"
        self._parse = line_ids if reader.driver == "lines" else em4100_ids

    def look(self) -> list[str]:
        uids, self._unparsed = self._parse(self._unparsed + self._port.read(0))
        return uids

    def fileno(self) -> int | None:
        return self._port.fileno()
