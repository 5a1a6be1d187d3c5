"""The emulator is held to the chip's published behaviour, and to the stock mfrc522 methods' known faults."""

import logging
import sys

import pytest

from hardware.readers.bus import Bus
from hardware.readers.chip import crc_a
from hardware.readers.stock import MFRC522
from hardware.sim import FakeClock
from hardware.sim.board import SimBoard
from hardware.sim.card import with_crc
from tests.hardware.benches import CLASSIC, NTAG, one_reader


class Stock(MFRC522):
    """The package's class as it comes, but for the constructor that needs a Pi."""

    def __init__(self, *uids):
        wiring, self.clock = one_reader("rc522"), FakeClock()
        self.board = SimBoard(wiring, self.clock)
        (self.chip,) = self.board.chips.values()
        self.spi = Bus(wiring, self.board, self.clock).connect(2)
        self.logger = logging.getLogger("stock")
        self.MFRC522_Init()
        for uid in uids:
            self.chip.lay(uid)
        self.clock.sleep(0.006)

    def finds_a_card(self, request=MFRC522.PICC_REQIDL):
        return self.MFRC522_Request(request)[0] == self.MI_OK

    def read(self):
        assert self.finds_a_card()
        return self.MFRC522_Anticoll()


def test_the_stock_methods_read_and_select_a_four_byte_card():
    stock = Stock(CLASSIC)
    status, answer = stock.read()
    assert (status, answer) == (stock.MI_OK, [0x90, 0xD7, 0x52, 0xC5, 0x90 ^ 0xD7 ^ 0x52 ^ 0xC5])
    assert stock.MFRC522_SelectTag(answer) == 0x08


def test_the_stock_methods_cut_a_sticker_short():
    assert Stock(NTAG).read()[1][:4] == [0x88, 0x04, 0x19, 0xEE]


def test_a_stock_empty_poll_ignores_the_timer():
    stock = Stock()
    before = stock.board.bus.transfers
    assert not stock.finds_a_card()
    assert stock.board.bus.transfers - before == 2013


def test_a_resting_card_answers_every_other_stock_poll():
    stock = Stock(CLASSIC)
    assert [stock.finds_a_card() for _ in range(4)] == [True, False, True, False]


def test_stacked_cards_collide():
    stock = Stock(CLASSIC, "11223344")
    assert stock.read()[0] == stock.MI_ERR
    assert stock.Read_MFRC522(stock.ErrorReg) == 0x08


def test_a_halted_card_wakes_only_to_a_wake_up():
    stock = Stock(CLASSIC)
    stock.MFRC522_SelectTag(stock.read()[1])
    stock.MFRC522_ToCard(stock.PCD_TRANSCEIVE, [0x50, 0x00, 0x57, 0xCD])
    assert not stock.finds_a_card()
    assert stock.finds_a_card(stock.PICC_REQALL)


@pytest.mark.parametrize(("register", "value"), [(0x14, 0x80), (0x15, 0x00), (0x08, 0x08)])
def test_no_card_is_heard_with_the_antenna_off_the_wrong_modulation_or_the_cipher_on(register, value):
    stock = Stock(CLASSIC)
    stock.Write_MFRC522(register, value)
    assert not stock.finds_a_card()


def test_a_card_needs_five_milliseconds_of_field():
    stock = Stock()
    stock.chip.lay(CLASSIC)
    assert not stock.finds_a_card()
    assert stock.finds_a_card()


def test_the_stock_timer_runs_out_after_fifteen_and_a_half_milliseconds():
    stock = Stock()
    for register, value in [(0x04, 0x7F), (0x09, 0x26), (0x01, 0x0C), (0x0D, 0x87)]:
        stock.Write_MFRC522(register, value)
    stock.clock.sleep(0.0154)
    assert stock.Read_MFRC522(0x04) == 0x40
    stock.clock.sleep(0.0002)
    assert stock.Read_MFRC522(0x04) == 0x41


def test_registers_after_a_reset_read_in_one_burst():
    stock = Stock()
    stock.MFRC522_Reset()
    reads = [0x80 | register << 1 for register in (0x01, 0x04, 0x0C, 0x14, 0x15, 0x37)]
    assert stock.spi.xfer2([*reads, 0])[1:] == [0x20, 0x14, 0x10, 0x80, 0x00, 0x92]


def test_the_fifo_holds_sixty_four_bytes():
    stock = Stock()
    stock.spi.xfer2([0x09 << 1, *range(70)])
    assert [stock.Read_MFRC522(register) for register in (0x0A, 0x06, 0x09, 0x09, 0x0A)] == [
        64,
        0x10,
        0,
        1,
        62,
    ]


@pytest.mark.parametrize(("data", "check"), [("0000", "A01E"), ("1234", "26CF"), ("5000", "57CD")])
def test_chip_card_and_driver_agree_with_the_standards_check_bytes(data, check):
    data, check = bytes.fromhex(data), bytes.fromhex(check)
    assert bytes(Stock().CalulateCRC(data)) == with_crc(data)[2:] == bytes(crc_a(list(data))) == check


def test_the_stand_ins_that_let_the_package_load_are_gone_afterwards():
    assert "RPi" not in sys.modules
    assert "RPi.GPIO" not in sys.modules
