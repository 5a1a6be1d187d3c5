"""The VM, from outside: its plug, its screen, a finger and a shell."""

import json
import shlex
import socket
import subprocess
import time

from PIL import Image


class Box:
    def __init__(self, folder, disk, kernel, initrd, accel):
        self.folder = folder
        self.size = (800, 480)
        self._qemu = None
        # With one emulated processor, drawing the screen starves the microphone, and recordings have gaps.
        self._command = [
            *("qemu-system-x86_64", "-accel", accel, "-cpu", "Nehalem", "-smp", "2", "-m", "1024"),
            *("-nic", "none", "-nodefaults", "-display", "none", "-kernel", kernel, "-initrd", initrd),
            *(
                "-append",
                "root=/dev/vda rw console=ttyS0 quiet mitigations=off",
                "-drive",
                f"file={disk},format=raw,if=virtio",
            ),
            *(
                "-serial",
                f"file:{folder}/console.log",
                "-serial",
                "chardev:agent",
                "-mon",
                "qmp,mode=control",
            ),
        ]

    def plug_in(self):
        (agent, agents_end), (qmp, qmps_end) = socket.socketpair(), socket.socketpair()
        ends = {"agent": agents_end.fileno(), "qmp": qmps_end.fileno()}
        command = [*self._command, "-device", "virtio-vga,xres={},yres={}".format(*self.size)]
        for name, descriptor in ends.items():
            command += ["-chardev", f"socket,id={name},fd={descriptor}"]
        with agent, agents_end, qmp, qmps_end:
            self._qemu = subprocess.Popen(command, pass_fds=ends.values())
            agent.settimeout(1800)
            self._agent, self._qmp = agent.makefile("rw"), qmp.makefile("rw")
        self._monitor("qmp_capabilities")
        assert self._agent.readline().strip().endswith('"up"')

    def pull_plug(self):
        """Whatever the guest's kernel has not handed to the disk is lost."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()

    def wait_until_off(self):
        assert self._qemu.wait(timeout=120) == 0

    def shell(self, command, user="root", exits=0):
        if user != "root":
            command = f"cd /home/{user}; sudo -u {user} sh -ec {shlex.quote(command)}"
        status, output = self._ask("shell", command)
        assert status == exits, f"`{command}` exited with {status}:\n{output}"
        return output

    def touch(self, x, y, seconds=0.08):
        self._ask("touch", x, y, seconds)

    def hang(self, pid):
        self._ask("hang", pid)

    def look(self, keep_as=None):
        self._monitor("screendump", filename=str(self.folder / "screen.ppm"))
        with Image.open(self.folder / "screen.ppm") as dump:
            picture = dump.copy()
        if keep_as:
            picture.save(self.folder / f"{keep_as}.png")
        return picture

    def _ask(self, *request):
        print(json.dumps(request), file=self._agent, flush=True)
        return json.loads(self._agent.readline())

    def _monitor(self, command, **arguments):
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._qmp, flush=True)
        while "return" not in (reply := json.loads(self._qmp.readline())):
            assert "error" not in reply, reply


def ask_the_journal(box, query):
    journal = "sqlite3.connect('file:/var/lib/tabletop/journal.sqlite3?mode=ro', uri=True)"
    script = f"import sqlite3; print(*{journal}.execute({query!r}).fetchone())"
    return json.loads(box.shell(f"python3 -c {shlex.quote(script)}"))


def eventually(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.05)
    return found
