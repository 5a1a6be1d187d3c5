"""What a check found, in a builder's words, and the cure for each problem that a part can report."""

from collections.abc import Iterable

from msgspec import Struct

from hardware import health
from hardware.inputs import Fault
from hardware.wiring import Reader, Wiring

NOUNS = {"sensor": "pile sensor"}
OVERLAY = "Put dtoverlay=spi0-0cs, not dtparam=spi=on, in /boot/firmware/config.txt and reboot."


class Finding(Struct, frozen=True):
    ok: bool
    text: str
    cure: str = ""


class Part(Struct, frozen=True):
    kind: str
    seat: int | None
    source: int = 0


def join_group(group: str) -> str:
    return f"Run: sudo adduser $USER {group}. Then log in again."


# Problems of the machine, which every part that needs it reports at once.
OF_THE_MACHINE = {
    health.NO_GPIO: (
        "This machine has no GPIO header.",
        "Use a Raspberry Pi. On one, check chip under [gpio].",
    ),
    health.NO_LGPIO: ("The lgpio library is missing.", "Run: sudo apt install python3-lgpio"),
    health.GPIO_DENIED: ("This user may not use the pins.", join_group("gpio")),
    health.SPI_OFF: ("SPI is off.", OVERLAY),
    health.NO_SPIDEV: ("The spidev library is missing.", "Run: sudo apt install python3-spidev"),
    health.SPI_DENIED: ("This user may not use SPI.", join_group("spi")),
    health.NO_MFRC522: (
        "The mfrc522 package is missing.",
        "Run the table's pip: pip install --no-deps mfrc522",
    ),
    health.PORT_DENIED: ("This user may not use serial ports.", join_group("dialout")),
}

# By problem and by part or driver, where None stands for the rest.
CURES = {
    (health.STUCK, "button"): "Look for a short from {at} to ground, or a wire on the button's NC leg.",
    (health.STUCK, None): "Check that {at} goes to the module's output, and power up with hands off.",
    (health.PIN_BUSY, "rc522"): f"Something holds a select or the reset pin. {OVERLAY}",
    (health.PIN_BUSY, None): "See what holds {at} with gpioinfo. For GPIO 7 or 8: " + OVERLAY,
    (health.SILENT, "rc522"): "Check its 3.3 V, ground, MISO and solder, and that SDA goes to {at}.",
    (health.SILENT, None): "Set its switches to HSU, cross TX and RX, and check that it is on {at}.",
    (health.GARBLED, None): "Shorten its wires, lower speed under [spi], or give each MISO a 74HC125 gate.",
    (health.UNPLUGGED, None): "Plug it in, or correct its port in the config: {at}",
    (health.PORT_BUSY, None): "Close the program that has {at} open.",
    (health.NOT_A_PORT, None): "Correct its port in the config: {at}",
}


def parts_of(wiring: Wiring) -> list[Part]:
    kinds = ("button", "light", "pad", "sensor", "buzzer")
    on_pins = [Part(use.part, use.seat) for use in wiring.uses() if use.part in kinds]
    return on_pins + [Part("reader", reader.seat, source) for reader, source in wiring.sources()]


def part_of(fault: Fault) -> Part:
    return Part(fault.part, fault.seat, fault.source)


def reader_of(wiring: Wiring, part: Part) -> Reader | None:
    readers = (reader for reader, source in wiring.sources() if part == Part("reader", reader.seat, source))
    return next(readers, None)


def name(wiring: Wiring, part: Part) -> str:
    """As in "seat 2's button", with the driver if two readers are in one place."""
    noun = NOUNS.get(part.kind, part.kind)
    reader = reader_of(wiring, part)
    if reader and sum(other.seat == part.seat for other in wiring.readers) > 1:
        noun = f"{reader.driver} reader"
    if part.seat is None:
        return f"the shared {noun}" if reader else f"the {noun}"
    return f"seat {part.seat}'s {noun}"


def connection(wiring: Wiring, part: Part) -> str:
    """The pin or port that tells this part from the others."""
    if reader := reader_of(wiring, part):
        return reader.port or ("USB" if reader.select is None else f"GPIO {reader.select}")
    return next(f"GPIO {use.pin}" for use in wiring.uses() if Part(use.part, use.seat) == part)


def failure(text: str, cure: str) -> Finding:
    return Finding(False, text[0].upper() + text[1:], cure)


def explain(wiring: Wiring, faults: Iterable[Fault]) -> list[Finding]:
    """A finding for each standing fault, but only one for all that have the same cause in the machine."""
    problems = {part_of(fault): fault.problem for fault in faults}
    found = [_explain(wiring, part, problem) for part in parts_of(wiring) if (problem := problems.get(part))]
    return list(dict.fromkeys(found))


def _explain(wiring: Wiring, part: Part, problem: str) -> Finding:
    if problem in OF_THE_MACHINE:
        return failure(*OF_THE_MACHINE[problem])
    reader = reader_of(wiring, part)
    cure = CURES.get((problem, reader.driver if reader else part.kind)) or CURES.get((problem, None))
    cure = (cure or "Check what is connected to {at}, then reboot.").format(at=connection(wiring, part))
    return failure(f"{name(wiring, part)}: {problem}.", cure)


def summarise(wiring: Wiring, parts: list[Part], verdict: str) -> list[Finding]:
    """One good finding for each kind of part, as in "Buttons 1, 2, 5: working."."""
    findings = []
    for kind in dict.fromkeys(part.kind for part in parts):
        alike = [part for part in parts if part.kind == kind]
        places = ", ".join(str(part.seat or "shared") for part in alike)
        subject = name(wiring, alike[0]) if len(alike) == 1 else f"{kind}s {places}"
        findings.append(Finding(True, f"{subject[0].upper()}{subject[1:]}: {verdict}."))
    return findings
