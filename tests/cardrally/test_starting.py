"""What `cardrally serve` says as it starts, or fails to."""

import re
import shutil
import socket
import subprocess

import pytest
from ifaddr import IP, Adapter
from PIL import Image

from cardrally import host_choices
from cardrally.greeting import greeting
from rally.web import addresses
from scoring.errors import BadInput
from tests import day
from tests.cardrally.visitor import Visitor
from tests.servers import cardrally, free_port


def refusal(*options, **env):
    done = cardrally("serve", "--port", free_port(), *options, **env)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    return done.stderr


def test_the_first_start_prints_a_link_that_makes_the_owner_and_a_second_finds_the_port_in_use(empty_install):
    install = empty_install
    with install.server() as server:
        link = re.search(r"/setup/\S+", server.output)[0]
        account = {"first_name": "Olive", "username": "olive", "password1": "a long drive"}
        owner = Visitor(server.url)
        assert owner.submit(link, **account, password2="a long drive").status == 302
        assert owner.get("/backup/").body.startswith(b"SQLite format 3")
        assert refusal("--port", server.port, **install.env).startswith(f"Port {server.port} is in use")
    assert server.process.returncode == 0
    assert [line for line in server.output.splitlines() if line] == [
        f"Card Rally is at {server.url}/ and keeps its data in {install.data}",
        "Only this computer can open it. To let phones in, start it with --lan.",
        "Open this link to make the first organizer. It works once:",
        f"    {server.url}{link}",
        "Leave this window open. Ctrl+C stops the server.",
    ]
    assert not any(path.stat().st_mode & 0o077 for path in install.data.glob("*") if path.stat().st_size)


def test_a_data_folder_that_cannot_be_written_gives_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert refusal("--data", tmp_path / "file/data").startswith(f"Can't write to {tmp_path}/file/data")


def test_a_database_that_is_away_gives_one_line_without_its_password(tmp_path):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"postgres://club:hunter2@127.0.0.1:{unanswered.getsockname()[1]}/rally"
        said = refusal("--data", tmp_path, DATABASE_URL=url)
    assert said.startswith("Can't open the database") and "refused" in said and "hunter2" not in said


def test_a_database_from_a_newer_release_is_left_alone(install):
    install.demo(players=1)
    install.sql("INSERT INTO django_migrations (app, name, applied) VALUES ('rally', '9999_x', '2040-01-01')")
    assert "from a newer Card Rally" in refusal(**install.env)


def test_a_bad_public_url_gives_one_line(tmp_path):
    assert "must be like https://" in refusal("--data", tmp_path, "--public-url", "rally.example.org")


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Rally.Example.org:443/ ", "https://rally.example.org"),
        ("http://192.168.1.5:8080", "http://192.168.1.5:8080"),
        ("https://zoë.example", "https://xn--zo-ija.example"),
        ("https://[::1]:8443", "https://[::1]:8443"),
    ],
)
def test_a_public_url_is_spelled_as_browsers_spell_it(typed, origin):
    assert host_choices.public_url(typed) == origin


@pytest.mark.parametrize(
    "typed",
    ["https://", "ftp://a.test", "https://a.test/x", "https://a.test:x", "https://a b", "https://u@a.test"],
)
def test_a_public_url_is_only_a_scheme_a_name_and_a_port(typed):
    with pytest.raises(BadInput, match="public URL"):
        host_choices.public_url(typed)


@pytest.mark.parametrize(
    "url", ["rally", "mysql://a/b", "postgres://a", "postgres://u:p@a:x/b", "sqlite:///"]
)
def test_a_database_url_must_name_a_database_that_we_can_use(url, tmp_path):
    with pytest.raises(BadInput, match="DATABASE_URL"):
        host_choices.database(url, folder=tmp_path)


def test_a_proxy_is_an_address_or_a_network():
    assert host_choices.proxies("10.0.0.2, 172.16.0.0/12") == ["10.0.0.2/32", "172.16.0.0/12"]
    with pytest.raises(BadInput, match="proxy"):
        host_choices.proxies("*")


@pytest.fixture
def network(db, settings, monkeypatch):
    settings.LAN = True

    def join(*ips):
        adapters = [Adapter("en0", "en0", [IP(ip, 24, "en0") for ip in ("127.0.0.1", *ips)])]
        monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
        return greeting()

    return join


def test_on_a_hotspot_the_address_is_a_qr_code_that_scans(network, tmp_path):
    if not shutil.which("zbarimg"):
        pytest.skip("This test needs zbarimg: `apt install zbar-tools`.")
    lines = [line for line in network("172.17.0.1", "192.168.43.7").splitlines() if line[:1] in ("█", "▀")]
    image = Image.new("1", (len(lines[0]), 2 * len(lines)))
    image.putdata([char in lit for line in lines for lit in ("█▀", "█▄") for char in line])
    image.resize((8 * image.width, 8 * image.height)).save(tmp_path / "screen.png")
    scanned = subprocess.run(
        ["zbarimg", "-q", "--raw", "--nodbus", tmp_path / "screen.png"], capture_output=True
    )
    assert scanned.stdout == b"http://192.168.43.7:8000/\n"


def test_the_server_says_when_it_has_no_network_several_or_another(network):
    assert "on no network" in network("169.254.3.4")
    assert "use http://10.8.0.2:8000/" in network("10.8.0.2", "192.168.43.7")
    assert "has changed" not in network("192.168.43.7")
    assert "has changed from http://192.168.43.7:8000" in network("172.20.10.2")


def test_a_page_of_qr_codes_warns_only_when_phones_cannot_reach_them(
    organizer, rally, monitor, network, settings
):
    def page():
        return organizer.get(
            day.url("show_pass", rally, monitor.held.pk), headers={"Host": "localhost:8000"}
        ).text

    network()
    assert "Phones can’t reach this address" in page()
    network("192.168.43.7")
    assert "Phones can’t" not in page() and 'data-url="http://192.168.43.7:8000/pass/' in page()
    settings.PUBLIC_URL = "https://rally.test"
    assert "Phones can’t" not in page() and 'data-url="https://rally.test/pass/' in page()
