"""The web server, and Phones on it. Neither is so much as imported until it is used."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tabletop.config import PhonesConfig
from tabletop.controls.ui import Ui
from tabletop.errors import BadInput
from tabletop.scene import Button, Panel
from tabletop.store import Store
from tabletop.store.settings import PHONES
from tabletop.text.messages import _, ngettext
from tabletop.workers import Workers

if TYPE_CHECKING:
    from tabletop.controls.phones.switch import PhonesSwitch
    from tabletop.phones.link import WebServer


class Online:
    def __init__(
        self,
        ui: Ui,
        store: Store,
        config: PhonesConfig,
        workers: Workers,
        make: Callable[["WebServer"], "PhonesSwitch"],
    ) -> None:
        self.phones: PhonesSwitch | None = None
        self._ui, self._store, self._config, self._workers, self._make = ui, store, config, workers, make
        self._server: WebServer | None = None

    def server(self) -> "WebServer":
        from tabletop.phones.link import WebServer

        folder = self._store.folder
        self._server = self._server or WebServer(self._workers, folder.path if folder else None)
        return self._server

    def switch(self) -> "PhonesSwitch":
        self.phones = self.phones or self._make(self.server())
        return self.phones

    def resume(self, listen: str | None) -> None:
        """Raises BadInput if the address that --listen gave will not do."""
        if listen:
            from tabletop.phones.addresses import Listen

            if not self._config.enabled:
                raise BadInput("--listen lets phones in, but the config has enabled = false under [phones]")
            self.server().listen = Listen.parse(listen)
        if listen or self._store.settings.get(PHONES, dict[str, object], {}).get("code"):
            self.switch().resume()

    def button(self) -> list[Button]:
        ui, phones = self._ui, self.phones

        def open_dialog() -> None:
            ui.open(self.switch().dialog)

        detail = _("On") if phones and phones.on else _("Off")
        if phones and (count := phones.guests.count_in()):
            detail = ngettext("{count} is in", "{count} are in", count)
        return [ui.button("phones", _("Phones"), open_dialog, detail)] if self._config.enabled else []

    def load(self) -> None:
        if self.phones:
            self.phones.desk.shown.load(self._store.db.revision)

    def panels(self, panels: dict[int, Panel]) -> dict[int, Panel]:
        return self.phones.desk.panels(panels) if self.phones else panels

    def publish(self) -> None:
        if self.phones:
            self.phones.publish()

    def tend(self) -> bool:
        """About once a second. True if the scene may have changed."""
        if self._server:
            self._server.tend()
        return bool(self.phones and self.phones.tend())

    def close(self) -> None:
        if self._server:
            self._server.close()
