"""Simulated Wi-Fi inside the VM: the box's radio, a phone's and a home router's."""

import shlex

from tests.vm.box import eventually

HOME, HOME_ADDRESS = "home", "192.168.66.2"
TAKE_LEASE = '#!/bin/sh\n[ "$1" != bound ] || ip address replace "$ip/$mask" dev "$interface"\n'


def fit(box):
    """The box keeps wlan0. Returns the phone and the router."""
    box.shell("modprobe mac80211_hwsim radios=3; udevadm settle")
    others = Radio(box, "phone", "wlan1"), Radio(box, "router", "wlan2")
    eventually(lambda: "wlan0:disconnected" in box.shell("nmcli -g DEVICE,STATE device"), "the box's radio")
    return others


def remove(box, *radios):
    for radio in radios:
        radio.leave()
        box.shell(f"ip netns delete {radio.name}")
    box.shell(f"nmcli connection delete {HOME}; rmmod mac80211_hwsim")


class Radio:
    """It has a network namespace of its own, so it reaches the box through the air or not at all."""

    def __init__(self, box, name, device):
        self.box, self.name, self.device = box, name, device
        phy = f"$(cat /sys/class/net/{device}/phy80211/name)"
        box.shell(f"ip netns add {name}; iw phy {phy} set netns name {name}")

    def shell(self, command, exits=0):
        return self.box.shell(f"ip netns exec {self.name} sh -ec {shlex.quote(command)}", exits=exits)

    def look_for(self, name, key):
        self._supplicant(f'ssid="{name}"', f'psk="{key}"', "scan_freq=2437")

    def join(self, name, key):
        """Returns the address that DHCP gave."""
        self.look_for(name, key)
        self.wait_for("CTRL-EVENT-CONNECTED")
        self.shell(f"printf %s {shlex.quote(TAKE_LEASE)} >/tmp/lease; chmod +x /tmp/lease")
        self.shell(f"busybox udhcpc -i {self.device} -s /tmp/lease -f -q -n -t 20")
        return self.shell(f"ip -4 -brief address show {self.device}").split()[2]

    def be_the_home_network(self):
        """The box joins it, as it would one that was named when its card was written."""
        self._supplicant(f'ssid="{HOME}"', 'psk="at home here"', "mode=2", "frequency=2412", "proto=RSN")
        self.wait_for("AP-ENABLED")
        self.shell(f"ip address add 192.168.66.1/24 dev {self.device}")
        self.box.shell(
            f"nmcli connection add type wifi con-name {HOME} ssid {HOME} wifi-sec.key-mgmt wpa-psk "
            f"wifi-sec.psk 'at home here' ipv4.method manual ipv4.addresses {HOME_ADDRESS}/24; "
            "nmcli device wifi rescan || true"
        )

    def wait_for(self, event):
        eventually(lambda: event in self.box.shell(f"sleep 1; cat /tmp/{self.name}.log"), event)

    def fetch(self, url):
        """The status and the page. The status is 0 if nothing answers."""
        reply = self.shell(f"curl --silent --max-time 30 --write-out '%{{http_code}}' {url} || true")
        return int(reply[-3:]), reply[:-3]

    def leave(self):
        pid = f"/tmp/{self.name}.pid"
        self.shell(f"[ ! -e {pid} ] || kill $(cat {pid}); while [ -e {pid} ]; do sleep 0.2; done")
        self.shell(f"ip address flush {self.device}; rm -f /tmp/{self.name}.log")

    def _supplicant(self, *settings):
        self.leave()
        files, config = f"/tmp/{self.name}", "\n".join(("network={", "key_mgmt=WPA-PSK", *settings, "}\n"))
        self.shell(
            f"printf %s {shlex.quote(config)} >{files}.conf; "
            f"wpa_supplicant -B -i {self.device} -c {files}.conf -P {files}.pid -f {files}.log"
        )
