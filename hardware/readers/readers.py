"""All the readers of a table: a driver and a station for each, and who shares a thread with whom."""

from hardware.board import Board
from hardware.crew import Crew
from hardware.inputs import Input
from hardware.readers.bus import Bus
from hardware.readers.driver import Driver
from hardware.readers.keyboard import Keyboard
from hardware.readers.pn532 import Pn532
from hardware.readers.rc522 import Rc522
from hardware.readers.station import Station
from hardware.readers.streaming import Streaming
from hardware.switches import Edge
from hardware.wiring import Reader, Wiring


class Fleet:
    def __init__(self, wiring: Wiring, board: Board, crew: Crew[Edge | Input]) -> None:
        self.keyboard: Keyboard | None = None
        self._board, self._crew = board, crew
        self._bus = Bus(wiring, board, crew.clock)
        self._listening = True
        self._stations: list[Station] = []
        on_the_bus = []
        for reader, source in wiring.sources():
            station = Station(self._driver(reader), reader.seat, source, crew.clock, crew.post)
            self._stations.append(station)
            if reader.driver == "rc522":
                on_the_bus.append(station)
            else:
                crew.run([station])
        if on_the_bus:
            crew.run(on_the_bus)

    @property
    def tried(self) -> bool:
        return all(station.tried for station in self._stations)

    def listen(self, wanted: bool) -> None:
        if wanted != self._listening:
            self._listening = wanted
            for station in self._stations:
                station.wanted = wanted
            self._crew.wake()

    def key(self, char: str, at: float) -> None:
        if self.keyboard is not None and self.keyboard.type(char, at):
            self._crew.wake()

    def close(self) -> None:
        self._bus.close()

    def _driver(self, reader: Reader) -> Driver:
        if reader.select is not None:
            return Rc522(self._bus, reader.select, self._crew.clock)
        if reader.driver == "keyboard":
            self.keyboard = Keyboard()
            return self.keyboard
        if reader.driver == "pn532":
            return Pn532(self._board, reader, self._crew.clock)
        return Streaming(self._board, reader)
