"""Phones on and off, and its dialogs: the way in, who is in, the host's PIN and the hotspot."""

from collections.abc import Callable
from functools import partial

from tabletop.appliance import hotspot
from tabletop.config import PhonesConfig
from tabletop.controls.phones.desk import Desk
from tabletop.controls.ui import Ui
from tabletop.errors import BadInput
from tabletop.phones.addresses import USUAL_PORT, qr_code
from tabletop.phones.link import WebServer
from tabletop.phones.wire import Closed
from tabletop.scene import Dialog, QrCode
from tabletop.text.messages import _, ngettext
from tabletop.workers import Workers

PURPOSE = "phones"
NOBODY_COMES = 40.0  # seconds


class PhonesSwitch:
    def __init__(
        self,
        ui: Ui,
        desk: Desk,
        server: WebServer,
        workers: Workers,
        config: PhonesConfig,
        name: Callable[[int], str],
    ) -> None:
        self.desk, self.guests, self.server = desk, desk.guests, server
        self.on = False
        self.trouble = ""
        self._ui, self._workers, self._config, self._name = ui, workers, config, name
        self._codes: dict[str, tuple[tuple[bool, ...], ...]] = {}
        self._network, self._switching = hotspot.installed(), False
        self._since = 0.0
        server.asked = desk.answer

    @property
    def url(self) -> str:
        address = self.server.address(PURPOSE)
        return f"http://{address[0]}:{address[1]}/{self.guests.roll.code}/" if address else ""

    def resume(self) -> None:
        """With --listen it is on. Otherwise it is as it was left, earlier this evening."""
        listen = self.server.listen
        if self.guests.was_on(listen.host if listen else None) and self._config.enabled:
            self._open()
            if self.guests.roll.hotspot:
                self._switch_hotspot(True)
        elif listen:
            self.turn_on()
        elif self.guests.roll.code:
            self.turn_off()
        if listen and self.trouble:
            raise BadInput(self.trouble)

    def turn_on(self) -> None:
        self.desk.forget_votes()
        self.guests.reset(on=True, listen=self.server.listen.host if self.server.listen else None)
        self._open()

    def turn_off(self) -> None:
        if self.guests.roll.hotspot:
            self._switch_hotspot(False)
        self.on = False
        self.guests.reset(on=False)
        self.server.show(Closed())
        self.server.release(PURPOSE)

    def tend(self) -> bool:
        """Follows the table to a new address. True if there is one."""
        if moved := self.on and not self._switching and self.server.has_moved(PURPOSE):
            self._open()
        return moved

    def publish(self) -> None:
        if self.on:
            self.server.show(self.desk.shown.snapshot(self.url))
        self.server.send_replies()

    def _open(self) -> None:
        listen, roll = self.server.listen, self.guests.roll
        port = listen.port if listen and listen.port is not None else self._config.port
        self.on, self.trouble, self._since = True, "", self._ui.timers.now
        try:  # the port of before a restart comes first, as the phones have that one
            self.server.open(
                PURPOSE, [port] if port else [roll.port or (USUAL_PORT if port is None else 0), 0]
            )
        except BadInput as error:
            self.trouble = str(error)
        if (address := self.server.address(PURPOSE)) and address[1] != roll.port:
            roll.port = address[1]
            self.guests.save()
        self._draw_codes()

    def _draw_codes(self) -> None:
        def draw() -> dict[str, tuple[tuple[bool, ...], ...]]:
            from segno.helpers import make_wifi_data

            texts = {"phones": url, "host": f"{url}host"}
            if network := self._network:
                texts["wifi"] = make_wifi_data(network.name, network.key, "WPA")
            return {purpose: qr_code(text) for purpose, text in texts.items()}

        self._codes, url = {}, self.url
        if url:
            self._workers.run(draw, lambda codes: self._codes.update(codes if url == self.url else {}))

    def _switch_hotspot(self, on: bool) -> None:
        def switched(outcome: object) -> None:
            self._switching, self.guests.roll.hotspot = False, on and outcome is None
            self.guests.save()
            if isinstance(outcome, BadInput) and on:
                self._ui.open(self._ui.message, _("No hotspot"), str(outcome))
            if self.guests.roll.hotspot and not self.on:  # Phones was turned off meanwhile
                self._switch_hotspot(False)
            self.tend()

        self._switching = True
        self._workers.run(partial(hotspot.switch, on), switched, switched)

    def dialog(self) -> Dialog:
        ui, roll = self._ui, self.guests.roll
        if not self.on:
            text = _(
                "Players can type and vote on their own phones, and everybody else can be the jury. "
                "Nobody needs one to play.\n"
                "There is no app and no internet: the table serves its own pages, to whoever has its code.\n"
                "It is plain HTTP, so somebody who can watch this network could overhear a vote."
            )
            footer = (ui.back(), ui.button("switch", _("Turn it on"), self.turn_on, style="primary"))
            return Dialog(_("Let phones in?"), text, footer=footer, full=True)
        buttons = [
            ui.back(_("Close")),
            ui.button("who", _("Who is in"), ui.opens(self._who)),
            ui.button("host", _("For the host"), ui.opens(self._for_the_host) if self.url else None),
        ]
        if self._network and not self.server.listen:
            buttons.append(ui.button("hotspot", _("Hotspot"), ui.opens(self._hotspot)))
        buttons.append(ui.button("switch", _("Turn it off"), self.turn_off))
        code = QrCode(self._codes.get("phones", ()), _("2. Open the page"))
        if roll.hotspot:
            code = QrCode(
                code.modules, code.caption, QrCode(self._codes.get("wifi", ()), _("1. Join the Wi-Fi"))
            )
        text, figure = "\n".join(self._advice()), code if self.url else None
        return Dialog(_("Join by phone"), text, (), tuple(buttons), full=True, figure=figure)

    def _advice(self) -> list[str]:
        roll, network = self.guests.roll, self._network
        if self._switching:
            return [_("One moment")]
        if self.trouble:
            return [self.trouble, *[_("Raise its own hotspot instead.")] * bool(network)]
        count = self.guests.count_in()
        lines = [self.url.removeprefix("http://").removesuffix("/")]
        if roll.hotspot and network:
            lines.insert(0, _("Wi-Fi: {name}, with the key {key}", name=network.name, key=network.key))
        if not self.server.up:
            lines.append(_("The pages are starting."))
        elif count or not self._ui.timers.reached(self._since + NOBODY_COMES):
            lines.append(ngettext("{count} phone is in.", "{count} phones are in.", count))
        else:
            lines.append(_("Nobody yet. Guest and school networks often keep phones apart."))
            lines += [_("Try the hotspot.")] * bool(network and not roll.hotspot)
        lines.append(_("Be on the same Wi-Fi, with mobile data off. If the phone warns of HTTP, go on."))
        return lines

    def _who(self) -> Dialog:
        ui, guests = self._ui, self.guests
        seated = {
            phone: _("{seat}'s phone", seat=self._name(seat))
            for seat, phone in sorted(guests.seat_phones().items())
        }
        roles = seated | dict.fromkeys(guests.listeners(), _("listener"))
        items = tuple(
            ui.button(f"phone/{n}", guests.roll.guests[phone].name, partial(self.desk.remove, phone), role)
            for n, (phone, role) in enumerate(roles.items())
        )
        items += tuple(
            ui.button(f"removed/{n}", each.name, partial(self.desk.let_back_in, phone), _("Let back in"))
            for n, (phone, each) in enumerate(guests.removed().items())
        )
        locked = guests.roll.locked
        lock = ui.button(
            "lock",
            _("Unlock the jury") if locked else _("Lock the jury"),
            partial(self.desk.lock, not locked),
        )
        text = _("Touch a phone to take it off its seat, or off the jury.") if items else _("Nobody yet.")
        title = ngettext("{count} listener by phone", "{count} listeners by phone", len(guests.listeners()))
        return Dialog(title, text, items, (ui.back(), lock), full=True)

    def _for_the_host(self) -> Dialog:
        ui, pin, short = self._ui, self.desk.pin, self.url.removeprefix("http://")
        lines = (
            f"{short}host",
            _("The PIN is in the config.") if pin.fixed else _("The PIN is {pin}.", pin=pin.digits),
            _("For a projector or a TV:"),
            f"{short}room",
        )
        unlock = [ui.button("unlock", _("Forget wrong PINs"), pin.forgive)] if pin.failures else []
        figure = QrCode(self._codes.get("host", ()))
        return Dialog(
            _("The host's page"), "\n".join(lines), (), (ui.back(), *unlock), full=True, figure=figure
        )

    def _hotspot(self) -> Dialog:
        ui, on = self._ui, self.guests.roll.hotspot
        text = _(
            "The box makes a Wi-Fi network of its own, and leaves any other.\n"
            "A Pi's radio holds about {count} phones. For a whole class, plug the box into a Wi-Fi router.",
            count=hotspot.PHONES_ON_A_PI,
        )
        switch = None if self._switching else ui.back_then(partial(self._switch_hotspot, not on))
        button = ui.button("switch", _("Lower it") if on else _("Raise it"), switch, style="primary")
        return Dialog(_("The table's own hotspot"), text, footer=(ui.back(), button), full=True)
