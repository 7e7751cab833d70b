"""What the owner's page shows and stores. `test_opening` has the server that acts on it."""

import pytest
from django.test import Client
from django.urls import reverse
from ifaddr import IP, Adapter

from cardrally.computer.choices import Choices, choose, stored_choices
from cardrally.computer.running import new_run
from rally.web import addresses
from tests import day

PAGE = "/computer/"
AT_THE_COMPUTER = {"Host": "127.0.0.1:8000"}
WIFI, VIRTUALBOX = "Intel(R) Wi-Fi 6 AX201", "VirtualBox Host-Only Ethernet Adapter"


@pytest.fixture(autouse=True)
def own_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("CARDRALLY_DATA", str(tmp_path))


@pytest.fixture
def join(settings, monkeypatch):
    settings.LAN, settings.ALLOWED_HOSTS = True, ["*"]

    def join(networks):
        adapters = [Adapter(name, name, [IP(ip, 24, name)]) for ip, name in networks.items()]
        monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
        return addresses.lan_addresses()

    return join


@pytest.mark.parametrize(
    ("address", "adapter"),
    [
        ("192.168.56.1", VIRTUALBOX),
        ("192.168.56.1", "Ethernet 2"),
        ("192.168.17.1", "VMware Virtual Ethernet Adapter for VMnet8"),
        ("192.168.208.1", "Hyper-V Virtual Ethernet Adapter"),
        ("192.168.122.1", "virbr0"),
        ("10.8.0.2", "utun3"),
    ],
)
def test_a_virtual_adapter_comes_after_any_real_one(join, address, adapter):
    assert join({address: adapter, "172.16.4.9": WIFI}) == ["172.16.4.9", address]


def test_the_hotspot_that_windows_makes_is_a_real_network(join):
    found = join({"172.16.4.9": WIFI, "192.168.137.1": "Microsoft Wi-Fi Direct Virtual Adapter #2"})
    assert found[0] == "192.168.137.1"


def test_an_ipv6_only_hotspot_gives_no_code_but_the_cure(join, organizer):
    assert join({"192.0.0.2": "en0", "127.0.0.1": "lo0"}) == []
    page = organizer.get(PAGE, headers=AT_THE_COMPUTER).text
    assert "only IPv6" in page and "travel router" in page and "data-url" not in page
    join({"192.0.0.2": "en0", "192.168.56.1": VIRTUALBOX})
    assert "only IPv6" in organizer.get(PAGE, headers=AT_THE_COMPUTER).text


def test_the_chosen_address_is_in_every_code_while_the_computer_has_it(join, organizer, monitor, settings):
    def pass_page():
        address = day.url("show_pass", monitor.held.rally, monitor.held.pk)
        return organizer.get(address, headers={"Host": "192.168.1.5:8000"}).text

    join({"192.168.1.5": "Ethernet", "10.1.1.7": WIFI})
    organizer.post(reverse("choose_address"), {"address": "10.9.9.9"})
    assert stored_choices() == Choices()
    organizer.post(reverse("choose_address"), {"address": "10.1.1.7"})
    settings.CHOICES = stored_choices()
    settings.LAN_ADDRESS = settings.CHOICES.address
    assert 'data-url="http://10.1.1.7:8000/pass/' in pass_page()
    join({"192.168.1.5": "Ethernet"})
    assert 'data-url="http://192.168.1.5:8000/pass/' in pass_page()
    assert "doesn’t have just now" in organizer.get(PAGE, headers=AT_THE_COMPUTER).text


def test_the_tick_is_for_another_device_at_the_present_address(join, organizer):
    def ticked_after_a_visit_from(caller):
        Client(REMOTE_ADDR=caller).get(reverse("try_phone"), headers={"Host": "192.168.1.5:8000"})
        return "A phone got through" in organizer.get(PAGE).text

    join({"192.168.1.5": WIFI})
    assert not ticked_after_a_visit_from("192.168.1.5")
    assert ticked_after_a_visit_from("192.168.1.20")
    join({"172.20.10.2": WIFI})
    assert "A phone got through" not in organizer.get(PAGE).text


@pytest.mark.parametrize(
    ("variable", "name"),
    [("LAN", "let_phones_in"), ("PUBLIC_URL", "let_phones_in"), ("PUBLIC_URL", "public_address")],
)
def test_what_the_host_decided_is_said_and_cannot_be_changed(organizer, monkeypatch, variable, name):
    assert reverse(name) in organizer.get(PAGE).text
    monkeypatch.setenv(f"CARDRALLY_{variable}", "set")
    page = organizer.get(PAGE).text
    assert "decided when Card Rally was started" in page and reverse(name) not in page
    organizer.post(reverse(name), {"go": "1", "sure": "on", "address": "rally.test"})
    assert stored_choices() == Choices()


@pytest.mark.parametrize("typed", ["https://rally.test/club", "ftp://rally.test", "my tunnel", ""])
def test_a_bad_public_address_is_refused_and_stays_in_its_box(organizer, typed):
    page = organizer.post(reverse("public_address"), {"go": "1", "address": typed}, headers=AT_THE_COMPUTER)
    assert page.context["form"].errors.keys() == {"address"} and typed in page.text
    assert stored_choices() == Choices()


@pytest.mark.parametrize("name", ["shut_phones_out", "public_address", "drop_public_address", "stop_server"])
@pytest.mark.parametrize("headers", [{}, AT_THE_COMPUTER | {"X-Forwarded-For": "203.0.113.9"}])
def test_an_owner_who_is_elsewhere_is_warned_before_being_cut_off(organizer, name, headers):
    choose(lan=True, public_url="https://old.test")
    before, sent = stored_choices(), {"go": "1", "address": "new.test"}
    with new_run(only=False) as run:
        assert "don’t seem to be at the computer" in organizer.post(reverse(name), sent, headers=headers).text
        assert stored_choices() == before and not run.asked_to_stop
        organizer.post(reverse(name), sent | {"sure": "on"}, headers=headers)
        assert stored_choices() != before or run.asked_to_stop


@pytest.mark.parametrize("text", ["", "{", "[]", '{"lan": "no", "port": null}'])
def test_choices_that_cannot_be_read_let_nobody_in(tmp_path, text):
    (tmp_path / "this-computer.json").write_text(text)
    assert stored_choices() == Choices(lan=False)
