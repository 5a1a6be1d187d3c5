"""The far end of a serial cable: a pseudo-terminal behind a name that stays, as under /dev/serial/by-path."""

import os
import select
import threading
import tty

ACK = bytes.fromhex("00 00 FF 00 FF 00")
WAKE = bytes.fromhex("55 55") + bytes(14)
POLL = bytes.fromhex("00 00 FF 04 FC D4 4A 01 00 E1 00")
NO_CARD = bytes.fromhex("00 00 FF 03 FD D5 4B 00 E0 00")
CARD = bytes.fromhex("00 00 FF 0C F4 D5 4B 01 01 00 04 08 04 FB 0E E2 0B D8 00")
FIELD_OFF = {bytes.fromhex("00 00 FF 04 FC D4 32 01 00 F9 00"): bytes.fromhex("00 00 FF 02 FE D5 33 F8 00")}
SET_UP = {
    WAKE + bytes.fromhex("00 00 FF 03 FD D4 14 01 17 00"): bytes.fromhex("00 00 FF 02 FE D5 15 16 00"),
    bytes.fromhex("00 00 FF 06 FA D4 32 05 FF 01 01 F4 00"): bytes.fromhex("00 00 FF 02 FE D5 33 F8 00"),
}


class Cable:
    def __init__(self, path):
        self.path = path
        self.end = None

    def plug(self):
        self.end, self._near = os.openpty()
        tty.setraw(self._near)
        self.path.symlink_to(os.ttyname(self._near))
        return self

    def unplug(self):
        if self.end is not None:
            self.path.unlink()
            os.close(self.end)
            os.close(self._near)
            self.end = None

    def send(self, data):
        os.write(self.end, data)


class Pn532(threading.Thread):
    """Knows only the exact frames of the manual, and answers no poll until it has been set up."""

    def __init__(self, cable):
        super().__init__(daemon=True)
        self.cable, self.reply, self.running, self.mute = cable, NO_CARD, True, False
        self.steps_done = set()
        self.start()

    def run(self):
        heard = b""
        while self.running:
            if select.select([self.cable.end], [], [], 0.02)[0]:
                heard += os.read(self.cable.end, 1000)
            ready = {POLL: self.reply, **FIELD_OFF} if len(self.steps_done) == len(SET_UP) else {}
            for command, reply in (SET_UP | ready).items():
                if heard.endswith(command) and not self.mute:
                    heard = b""
                    self.steps_done |= {command} & SET_UP.keys()
                    self.cable.send(ACK + reply)

    def stop(self):
        self.running = False
        self.join()
