"""The table's screen: six panels round a centre, and four corners."""

from pygame import FRect, Surface

from tabletop import scene as shown
from tabletop.scene import Button, Centre, Dialog, Keyboard, Scene
from tabletop.screen import centres, dialogs, elevator, panel, tally, widgets
from tabletop.screen.canvas import Canvas, around, grid
from tabletop.screen.regions import Regions

SIZE = (800, 480)
FACING = {1: 0, 2: 3, 3: 2, 4: 2, 5: 1, 6: 0}  # quarter turns anticlockwise
DEPTH, MARGIN, GAP = 116, 4, 6


class Screen:
    def __init__(self, surface: Surface, rotation: int | None = None) -> None:
        """`rotation` is clockwise, in degrees. Without one, a portrait screen is turned to landscape."""
        if rotation is None:
            rotation = 90 if surface.height > surface.width else 0
        turns = -rotation // 90 % 4
        width, height = surface.size[::-1] if turns % 2 else surface.size
        scale = min(width / SIZE[0], height / SIZE[1])
        self.regions = Regions(surface, scale, turns)
        self.whole = FRect(0, 0, width / scale, height / scale)
        inset = MARGIN + DEPTH + GAP
        self.centre = self.whole.inflate(-2 * inset, -2 * inset)
        self.panels = self._place_panels()
        self.corners = self._place_corners()
        self._mode: tuple[bool, bool] | None = None

    def show(self, scene: Scene) -> None:
        regions, mode = self.regions, (scene.cover is None, scene.dim)
        if mode != self._mode:
            self._mode = mode
            regions.clear(scene.dim)
        if scene.cover:
            regions.paint(
                "cover", self.whole, FACING[scene.cover.facing], paint_cover, (scene.cover, scene.recording)
            )
            return
        for seat, rect in self.panels.items():
            regions.paint(seat, rect, FACING[seat], panel.paint, scene.panels.get(seat, seat))
        facing = scene.centre.facing if isinstance(scene.centre, Dialog) else 1
        regions.paint("centre", self.centre, FACING[facing], paint_centre, scene.centre)
        for index, rect in enumerate(self.corners):
            regions.paint(("corner", index), rect, 0, paint_corner, scene.corners[index])

    def _place_panels(self) -> dict[int, FRect]:
        centre, whole = self.centre, self.whole
        three, four = grid(FRect(centre.x, MARGIN, centre.w, DEPTH), 2)
        one, six = grid(FRect(centre.x, whole.h - MARGIN - DEPTH, centre.w, DEPTH), 2)
        two, five = (
            around((x, whole.centery), DEPTH, 276) for x in (MARGIN + DEPTH / 2, whole.w - MARGIN - DEPTH / 2)
        )
        return {1: one, 2: two, 3: three, 4: four, 5: five, 6: six}

    def _place_corners(self) -> list[FRect]:
        left, right = self.panels[2].centerx, self.panels[5].centerx
        top, bottom = 50, self.whole.h - 50
        return [
            around(spot, DEPTH, 64) for spot in ((left, bottom), (left, top), (right, top), (right, bottom))
        ]


def paint_cover(canvas: Canvas, model: tuple[Dialog | Keyboard, bool]) -> None:
    cover, recording = model
    if isinstance(cover, Dialog):
        dialogs.paint(canvas, cover)
    else:
        dialogs.paint_keyboard(canvas, cover)
    if recording:
        widgets.on_air(canvas, FRect(0, 0, canvas.area.w - 24, 24))


def paint_corner(canvas: Canvas, button: Button | None) -> None:
    if button:
        widgets.button(canvas, canvas.area.inflate(-12, -8), button, radius=28)


def paint_centre(canvas: Canvas, centre: Centre) -> None:
    match centre:
        case shown.Welcome():
            centres.welcome(canvas, centre)
        case shown.Layout():
            centres.layout(canvas, centre)
        case shown.Ring():
            centres.ring(canvas, centre)
        case shown.Banner():
            centres.banner(canvas, centre)
        case shown.Elevator():
            elevator.paint(canvas, centre)
        case shown.Tally():
            tally.paint(canvas, centre)
        case shown.Winner():
            tally.winner(canvas, centre)
        case Dialog():
            dialogs.paint(canvas, centre)
