"""The baseline: the least that a pygame and gpiozero table can cost, at 800×480 or at $SIZE.

Four panels of six lines each, turned by right angles, and a loop that blocks on a queue.
Run as `python floor.py MODE SPAWNED`; it imports nothing of ours, and prints one line of JSON.
"""

import json
import os
import sys
import time

WIDTH, HEIGHT = map(int, os.environ.get("SIZE", "800x480").split("x"))
FRAMES, PRESSES, IDLE_SECONDS = 200, 100, 30.0
POLL, SETTLE = 1 / 60, 0.01  # as ours: between looks for a touch, and the debounce


def resident_mib(process="self", field="VmRSS"):
    with open(f"/proc/{process}/status") as status:  # noqa: PTH123 (pathlib would add to the start-up)
        return next(int(line.split()[1]) for line in status if line.startswith(field)) / 1024


class Floor:
    def __init__(self):
        import queue

        import pygame
        from gpiozero import Button, Device
        from gpiozero.pins.mock import MockFactory

        if "FAKE_ROOT" in os.environ:
            from gpiozero.pins.lgpio import LGPIOFactory

        Device.pin_factory = LGPIOFactory(0) if "FAKE_ROOT" in os.environ else MockFactory()
        self.pygame, self.empty, self.inbox = pygame, queue.Empty, queue.Queue()
        self.buttons = [Button(pin) for pin in (5, 6, 12, 13, 16, 19, 20, 26)]
        self.buttons[0].when_pressed = lambda: self.inbox.put(time.monotonic())
        pygame.display.init()
        pygame.font.init()
        self.screen = pygame.display.set_mode((WIDTH, HEIGHT))
        self.font = pygame.font.Font(None, HEIGHT // 18)
        self.redraw(0)

    def redraw(self, count):
        pygame, line = self.pygame, self.font.get_linesize()
        self.screen.fill((20, 40, 30))
        for seat, (x, y) in enumerate(((0.5, 0.82), (0.87, 0.5), (0.5, 0.18), (0.13, 0.5))):
            panel = pygame.Surface((HEIGHT * 3 // 4, line * 7), pygame.SRCALPHA)
            pygame.draw.rect(panel, (60, 70, 110), panel.get_rect(), border_radius=12)
            for row in range(6):
                text = self.font.render(f"Seat {seat + 1} holds card number {count + row}", True, "white")
                panel.blit(text, (10, line // 2 + row * line))
            turned = pygame.transform.rotate(panel, seat * 90)
            self.screen.blit(turned, turned.get_rect(center=(x * WIDTH, y * HEIGHT)))
        pygame.display.flip()

    def wait(self):
        """Until a touch is found, or a button has been down for SETTLE, or it is time to look again."""
        if self.pygame.event.get():
            return True
        try:
            time.sleep(max(0, self.inbox.get(timeout=POLL) + SETTLE - time.monotonic()))
            return self.buttons[0].is_pressed
        except self.empty:
            return False

    def frame(self):
        cpu = time.process_time()
        for count in range(FRAMES):
            self.redraw(count)
        return 1000 * (time.process_time() - cpu) / FRAMES

    def memory(self):
        self.frame()
        return resident_mib()

    def idle(self):
        """With the cheapest wait that there is, a bare lock's, which ours has too."""
        import threading

        (bell := threading.Lock()).acquire()
        wall, cpu = time.monotonic(), time.process_time()
        while time.monotonic() - wall < IDLE_SECONDS:
            bell.acquire(True, POLL)
            self.pygame.event.peek()
        return 100 * (time.process_time() - cpu) / (time.monotonic() - wall)

    def press(self):
        pin = self.buttons[0].pin
        return self.answer(lambda: (pin.drive_high(), pin.drive_low()))

    def touch(self):
        return self.answer(lambda: self.pygame.event.post(self.pygame.Event(self.pygame.FINGERDOWN)))

    def answer(self, work):
        import threading

        sent, waits, shown = [], [], threading.Event()

        def fingers():
            for count in range(PRESSES):
                time.sleep(POLL * (1 + count / PRESSES))
                shown.clear()
                sent.append(time.monotonic())
                work()
                shown.wait(2)

        self.pygame.event.clear()
        finger = threading.Thread(target=fingers)
        finger.start()
        while finger.is_alive():
            if self.wait():
                self.redraw(len(sent))
                waits.append(time.monotonic() - sent[-1])
                shown.set()
        if len(waits) != PRESSES:
            raise SystemExit("a press was lost")
        return 1000 * sum(waits) / PRESSES


if __name__ == "__main__":
    mode, spawned, floor = sys.argv[1], float(sys.argv[2]), Floor()
    print(
        json.dumps(
            {"value": 1000 * (time.monotonic() - spawned) if mode == "start" else getattr(floor, mode)()}
        )
    )
