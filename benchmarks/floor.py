"""The baseline: the least that a pygame and gpiozero table can cost, at 800×480.

Four panels of six lines each, turned by right angles, and a loop that blocks on a queue.
Run as `python floor.py MODE SPAWNED`; it imports nothing of ours, and prints one line of JSON.
"""

import json
import sys
import time

WIDTH, HEIGHT = 800, 480
FRAMES, PRESSES, IDLE_SECONDS = 200, 150, 10.0


def resident_mib():
    with open("/proc/self/status") as status:  # noqa: PTH123 (pathlib would add to the start-up)
        return next(int(line.split()[1]) for line in status if line.startswith("VmRSS")) / 1024


class Floor:
    def __init__(self):
        import queue

        import pygame
        from gpiozero import Button, Device
        from gpiozero.pins.mock import MockFactory

        Device.pin_factory = MockFactory()
        self.pygame, self.empty, self.inbox = pygame, queue.Empty, queue.Queue()
        self.buttons = [Button(pin) for pin in (5, 6, 12, 13, 16, 19, 20, 26)]
        self.buttons[0].when_pressed = lambda: self.inbox.put(True)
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
        self.pygame.event.get()
        try:
            return self.inbox.get(timeout=1 / 60)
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
        wall, cpu = time.monotonic(), time.process_time()
        while time.monotonic() - wall < IDLE_SECONDS:
            self.wait()
        return 100 * (time.process_time() - cpu) / (time.monotonic() - wall)

    def press(self):
        import random
        import statistics
        import threading

        sent, latencies, shown = [], [], threading.Event()

        def press():
            pause = random.Random(1)
            for _ in range(PRESSES):
                time.sleep(pause.uniform(0.002, 0.019))
                shown.clear()
                sent.append(time.perf_counter())
                self.buttons[0].pin.drive_low()
                shown.wait(2)
                self.buttons[0].pin.drive_high()

        finger = threading.Thread(target=press)
        finger.start()
        while finger.is_alive():
            if self.wait():
                self.redraw(len(sent))
                latencies.append(time.perf_counter() - sent[-1])
                shown.set()
        if len(latencies) != PRESSES:
            raise SystemExit("a press was lost")
        return 1000 * statistics.median(latencies)


if __name__ == "__main__":
    mode, spawned, floor = sys.argv[1], float(sys.argv[2]), Floor()
    print(
        json.dumps(
            {"value": 1000 * (time.monotonic() - spawned) if mode == "start" else getattr(floor, mode)()}
        )
    )
