"""A small picture for each kind of card, so that nothing is told by colour alone."""

from tabletop.paper.art import Picture, Shape, arc, box, line, mirrored, star, symmetric


def _emblem(*shapes: Shape) -> Picture:
    return Picture(100, 100, 4, shapes)


BELLHOP = _emblem(
    Shape(symmetric((16, 95), (22, 78), (42, 70)), "line"),
    Shape(arc(50, 48, 23), "ground"),
    Shape(((35, 28), (41, 5), (73, 14), (67, 36)), "line"),
    line((40, 23), (66, 30), stroke="ground", weight=0.8),
    *(Shape(arc(x, 47, 3), "line", None) for x in (41, 59)),
    line(*arc(50, 51, 11, 215, 325), weight=0.8),
    *(Shape(arc(x, y, 2.6), "ground", None) for x in (42, 58) for y in (81, 90)),
)
SKYLINE = _emblem(
    Shape(arc(82, 20, 9), "ground"),
    Shape(box(10, 54, 34, 94), "line"),
    Shape(box(66, 64, 90, 94), "line"),
    Shape(symmetric((32, 94), (32, 42), (38, 42), (38, 29), (45, 29), (50, 5)), "ground"),
    *(line((x, y), (x, 86), weight=0.8) for x, y in ((41, 52), (50, 40), (59, 52))),
    *(Shape(box(x, y, x + 6, y + 7), "ground", None) for x, y in ((17, 61), (17, 75), (76, 73))),
)
STORM = _emblem(
    Shape((*arc(25, 41, 17, 270, 90), *arc(49, 28, 22, 170, 10), *arc(75, 41, 17, 95, -90)), "ground"),
    Shape(((52, 38), (34, 69), (48, 69), (42, 96), (68, 60), (54, 60), (62, 38)), "line", weight=0.5),
    *(line((x, 68), (x - 5, 81)) for x in (22, 82)),
)
KEY = _emblem(
    line((44, 44), (88, 88), weight=2.2),
    *(line((at, at), (at - 14, at + 14), weight=2) for at in (69, 82)),
    Shape(arc(31, 31, 24), "ground"),
    Shape(star(31, 32, 14), "line", None),
)
DESK_BELL = _emblem(
    line((50, 38), (50, 27), weight=1.6),
    line((42, 26), (58, 26), weight=1.6),
    Shape(arc(50, 74, 36, 0, 180), "ground"),
    line(*arc(50, 74, 26, 115, 160), weight=0.8),
    Shape(box(8, 81, 92, 88), "line"),
    *(line(*points) for points in (((28, 26), (18, 17)), ((72, 26), (82, 17)), ((50, 15), (50, 5)))),
)
_HANDLE = arc(27, 31, 15, 90, 285)
CUP = _emblem(
    line(*_HANDLE),
    line(*mirrored(_HANDLE, 50)),
    Shape(symmetric((46, 58), (46, 72), (36, 82)), "line"),
    Shape(((27, 9), *arc(50, 37, 23, 180, 360), (73, 9)), "accent"),
    Shape(star(50, 33, 14), "ground", None),
    Shape(box(28, 84, 72, 93), "line"),
)
_RIBBON = ((34, 56), (22, 88), (35, 85), (42, 95), (50, 62))
MEDAL = _emblem(
    Shape(_RIBBON, "line"),
    Shape(mirrored(_RIBBON, 50), "line"),
    Shape(arc(50, 37, 31), "accent"),
    Shape(arc(50, 37, 22), "ground", weight=0.5),
    Shape(star(50, 38, 15), "line", None),
)

EMBLEMS = {
    "character": BELLHOP,
    "setting": SKYLINE,
    "problem": STORM,
    "resolution": KEY,
    "action": DESK_BELL,
}
