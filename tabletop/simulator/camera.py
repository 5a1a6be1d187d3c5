"""Pictures of the demo: one of each different screen, and a short animation of the whole."""

from pathlib import Path

from PIL import Image

from tabletop.loop.app import App
from tabletop.scene import Dialog, Elevator, Tally, Welcome, Winner

SETTLE = 0.95  # long enough for doors and cards to stop moving
FRAME_MS = 140
WIDTH = 640
# Seconds of play between frames, so that the dull stretches hurry past. In any other phase it is 1.
PACE = {"lobby": 0.6, "writing": 1.3, "recap": 3.0, "voting": 1.5, "counting": 4.0, "over": 0.4}


class Camera:
    def __init__(self, app: App, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._app, self._folder = app, folder
        self._taken: set[str] = set()
        self._subject, self._since = "", 0.0
        self._frames: list[Image.Image] = []
        self._filmed = 0.0

    def watch(self) -> None:
        app, now = self._app, self._app.clock.now()
        phase: str = app.table.match.view.phase if app.table.match else "lobby"
        phase = "finale" if app.controls.staging.stage.after_the_evening else phase
        subject = f"{phase}-{self._detail()}"
        if subject != self._subject:
            self._subject, self._since = subject, now
        if subject not in self._taken and now - self._since >= (0.5 if "banner" in subject else SETTLE):
            self._taken.add(subject)
            app.window.save(self._folder / f"{len(self._taken):02}-{subject}.png")
        if now - self._filmed >= PACE.get(phase, 1):
            self._filmed, surface = now, app.window.surface
            frame = Image.frombytes("RGB", surface.size, app.window.pixels())
            size = (WIDTH, WIDTH * surface.height // surface.width)
            self._frames.append(frame.resize(size, Image.Resampling.LANCZOS))

    def save_film(self) -> None:
        # One palette for all frames, so that each stores only what changed.
        samples = self._frames[:: max(1, len(self._frames) // 24)]
        strip = Image.new("RGB", (WIDTH, sum(frame.height for frame in samples)))
        for index, frame in enumerate(samples):
            strip.paste(frame, (0, index * frame.height))
        palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self._frames)
        first.save(self._folder / "game.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0)

    def _detail(self) -> str:
        match self._app.controls.scene.centre:
            case Elevator(cards=cards):
                return f"{len(cards)}-cards"
            case Welcome(standings=standings) if standings:
                return "standings"
            case Winner(seat=int(seat)) if not self._app.table.match:
                return f"seat-{seat}"
            case Tally(crowned=False):
                return "building"
            case Dialog():
                return "sheet"  # scripts know the files by these names
            case centre:
                return type(centre).__name__.lower()
