"""Where the data and the config are."""

import os
from pathlib import Path

import platformdirs
from msgspec import Struct

APP = "nanofictionary-tabletop"
SERVICE_DATA = Path("/var/lib/tabletop")
SERVICE_CONFIG = Path("/etc/tabletop/config.toml")


class Places(Struct, frozen=True):
    """What --data and --config said, and what holds when they said nothing.

    On a box that has the service, that is the service's own, unless an XDG variable asks for another place.
    """

    given_data: Path | None = None
    given_config: Path | None = None

    @property
    def data(self) -> Path:
        return (
            self.given_data
            or _the_services(SERVICE_DATA, "XDG_DATA_HOME")
            or platformdirs.user_data_path(APP)
        )

    @property
    def config(self) -> Path | None:
        """The config file, or None when there is none and the simulator stands in."""
        if found := self.given_config or _the_services(SERVICE_CONFIG, "XDG_CONFIG_HOME"):
            return found
        usual = platformdirs.user_config_path(APP) / "config.toml"
        return usual if usual.exists() else None


def _the_services(path: Path, unless: str) -> Path | None:
    return path if path.exists() and not os.environ.get(unless) else None
