"""The lowest layer: pins, SPI bytes and serial bytes. A simulation replaces this and nothing above it."""

from typing import Protocol

from gpiozero import Factory

from hardware.wiring import Reader


class SpiDevice(Protocol):
    def xfer2(self, data: list[int], /) -> list[int]: ...

    def close(self) -> None: ...


class Port(Protocol):
    def read(self, timeout: float) -> bytes:
        """Whatever has arrived, waiting at most this long for the first byte."""

    def write(self, data: bytes) -> None: ...

    def fileno(self) -> int | None:
        """What to sleep on until bytes arrive, if there is such a thing."""

    def close(self) -> None: ...


class Board(Protocol):
    """Each opener raises when it cannot open, and may be tried again."""

    def pins(self) -> Factory: ...

    def spi(self, speed: int) -> SpiDevice: ...

    def port(self, reader: Reader) -> Port: ...

    def close(self) -> None: ...
