import pytest

from hardware.sim import LAPTOP
from tabletop.config import Config, PhonesConfig
from tests.tabletop.phones.room import Room


@pytest.fixture
def open_room(open_table, tmp_path):
    rooms = []

    def opening(**phones):
        config = Config(LAPTOP, phones=PhonesConfig(**phones))
        rooms.append(Room(open_table(config, folder=tmp_path / f"table-{len(rooms)}")))
        return rooms[-1]

    yield opening
    for room in rooms:
        room.close()


@pytest.fixture
def room(open_room):
    return open_room()
