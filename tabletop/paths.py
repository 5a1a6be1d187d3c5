"""Where the data and the config are."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from platformdirs import PlatformDirs

APP = "nanofictionary-tabletop"
SERVICE_DATA = Path("/var/lib/tabletop")
SERVICE_CONFIG = Path("/etc/tabletop/config.toml")


class Paths(Struct, frozen=True):
    """What --data and --config said, and what holds when they said nothing.

    On a box that has the service, that is the service's own, unless an XDG variable asks for another place.
    """

    given_data: Path | None = None
    given_config: Path | None = None

    @property
    def data(self) -> Path:
        return self.given_data or _the_services(SERVICE_DATA, "XDG_DATA_HOME") or _the_users().user_data_path

    @property
    def config(self) -> Path | None:
        """The config file, or None when there is none and the simulator stands in."""
        if found := self.given_config or _the_services(SERVICE_CONFIG, "XDG_CONFIG_HOME"):
            return found
        usual = _the_users().user_config_path / "config.toml"
        return usual if usual.exists() else None


def _the_services(path: Path, unless: str) -> Path | None:
    return path if path.exists() and not os.environ.get(unless) else None


def _the_users() -> "PlatformDirs":
    from platformdirs import PlatformDirs  # the service names both places, and starts sooner without it

    return PlatformDirs(APP)
