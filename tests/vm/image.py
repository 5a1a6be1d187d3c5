"""A Debian disk that stands in for Raspberry Pi OS Lite.

The VM has no network, so what the installer will ask for lies ready in apt's cache and in a folder of wheels.
"""

import shutil
import subprocess
import sys
from pathlib import Path

from tabletop.appliance.installer import PACKAGES

PROJECT = Path(__file__).resolve().parents[2]
PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
BASE = (
    "systemd-sysv udev dbus kmod sudo iproute2 linux-image-amd64 initramfs-tools python3-venv python3-evdev"
)
# As on Raspberry Pi OS; and for the phone that joins the hotspot.
WIRELESS = "network-manager wpasupplicant wireless-regdb iw udhcpc curl"
# Unpacking every driver takes most of an emulated boot.
SLIM_INITRD = """
echo MODULES=list >/etc/initramfs-tools/conf.d/slim
echo virtio_pci virtio_blk crc32c_generic ext4 | xargs -n 1 >/etc/initramfs-tools/modules
update-initramfs -u
"""
FILES = {
    "etc/pip.conf": "[global]\nno-index = true\nfind-links = /srv/wheels\n",
    "etc/fstab": "/dev/vda / ext4 defaults,noatime 0 1\n",
    "etc/hostname": "localhost\n",
    "etc/hosts": "127.0.0.1 localhost\n",
    "etc/modules-load.d/uinput.conf": "uinput\n",
    "etc/sudoers.d/pi": "pi ALL=(ALL) NOPASSWD: ALL\n",
    "etc/sysusers.d/pi.conf": "u pi 1000 - /home/pi /bin/sh\n",
    "boot/firmware/config.txt": "dtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n",
    "etc/systemd/system/agent.service": "[Unit]\nBefore=tabletop.service\n"
    "[Service]\nExecStart=/usr/bin/python3 /home/pi/project/tests/vm/agent.py\n"
    "[Install]\nWantedBy=multi-user.target\n",
}


def build(suite, folder):
    """Returns the disk, the kernel and the initrd. The base system is kept in the folder for the next run."""
    root, disk = folder / "root", folder / "disk.img"
    if not root.exists():
        bootstrap(suite, folder / "partial")
        (folder / "partial").rename(root)
    for path, content in FILES.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(content)
    copy_project(root / "home/pi/project")
    fetch_wheels(PYTHONS[suite], root / "srv/wheels")
    run("chown", "-R", "1000:1000", root / "home/pi")
    run("chroot", root, "systemd-sysusers")
    run("chroot", root, "systemctl", "--quiet", "enable", "agent.service")
    disk.unlink(missing_ok=True)
    run("mke2fs", "-q", "-t", "ext4", "-d", root, disk, "4G")
    return disk, *(next((root / "boot").glob(pattern)) for pattern in ("vmlinuz-*", "initrd.img-*"))


def bootstrap(suite, root):
    shutil.rmtree(root, ignore_errors=True)
    fetch = f"apt-get install --yes --download-only --no-install-recommends {' '.join(PACKAGES)}"
    hooks = [
        f'--customize-hook=chroot "$1" sh -ec "{each}"' for each in (SLIM_INITRD, "apt-get clean", fetch)
    ]
    run(
        "mmdebstrap",
        "--variant=apt",
        "--skip=cleanup/apt",
        f"--include={BASE} {WIRELESS}",
        *hooks,
        suite,
        root,
    )


def copy_project(target):
    shutil.rmtree(target, ignore_errors=True)
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "-z"]
    for name in subprocess.check_output(listing, cwd=PROJECT, text=True).split("\0"):
        if (PROJECT / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, target / name)


def fetch_wheels(python, target):
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:", "--dest", target]
    download += ["--python-version", python, "--constraint", PROJECT / "constraints.txt"]
    run(*download, PROJECT, "hatchling", "editables")
    run(*download, "--no-deps", "mfrc522")


def run(*command):
    subprocess.run(command, check=True)
