"""The mfrc522 package, imported on any machine.

It imports RPi.GPIO, which raises off a Pi and cannot drive a Pi 5, and spidev. The methods that we inherit
use neither, so empty modules stand in while it loads.
"""

import sys
from types import ModuleType

_NAMES = ("RPi", "RPi.GPIO", "spidev")
_real = {name: sys.modules[name] for name in _NAMES if name in sys.modules}
sys.modules.update({name: ModuleType(name) for name in _NAMES})
try:
    from mfrc522 import MFRC522
finally:
    for _name in _NAMES:
        del sys.modules[_name]
    sys.modules.update(_real)

__all__ = ["MFRC522"]
