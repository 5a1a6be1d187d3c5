"""Where the data and the config are."""

from pathlib import Path

import platformdirs
from msgspec import Struct

APP = "nanofictionary-tabletop"


class Places(Struct, frozen=True):
    """What --data and --config said, and what holds when they said nothing."""

    given_data: Path | None = None
    given_config: Path | None = None

    @property
    def data(self) -> Path:
        return self.given_data or platformdirs.user_data_path(APP)

    @property
    def config(self) -> Path | None:
        """The config file, or None when there is none and the simulator stands in."""
        usual = platformdirs.user_config_path(APP) / "config.toml"
        return self.given_config or (usual if usual.exists() else None)
