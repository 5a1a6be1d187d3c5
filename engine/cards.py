"""Cards, and how they lie in a story."""

from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct

Kind = Literal["character", "setting", "problem", "resolution", "action"]
ActionName = Literal["complication", "plagiarize", "uncrumple", "brainstorm"]
STORY_KINDS: tuple[Kind, ...] = ("character", "setting", "problem", "resolution")
ACTIONS: tuple[ActionName, ...] = get_args(ActionName)


class Card(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: Kind
    title: str | None = None
    action: ActionName | None = None

    def __post_init__(self) -> None:
        if self.kind == "action" and self.action is None:
            raise ValueError("an Action card needs the field `action`")


class Laid(Struct, frozen=True):
    card: Card
    face_down: bool = False


Story = tuple[Laid, ...]


def find(story: Story, card_id: str) -> Laid | None:
    return next((laid for laid in story if laid.card.id == card_id), None)


def without(story: Story, gone: Laid) -> Story:
    return tuple(laid for laid in story if laid is not gone)


def missing_kinds(story: Story) -> tuple[Kind, ...]:
    held = {laid.card.kind for laid in story}
    return tuple(kind for kind in STORY_KINDS if kind not in held)


def name_kinds(kinds: Iterable[Kind]) -> str:
    """Kinds as a player says them: "a Setting and a Problem"."""
    *rest, last = (f"a {kind.title()}" for kind in kinds)
    return f"{', '.join(rest)} and {last}" if rest else last
