"""Other systems are simulated, by giving their routing tables and adapters."""

import errno
import socket
from types import SimpleNamespace

import pytest
from browser_tools import app_client
from server_tools import API

from hfv.errors import BadInput
from hfv.web import addresses

ADAPTERS = {
    "VirtualBox Host-Only Network": ("192.168.56.1", "255.255.255.0"),
    "vEthernet (WSL)": ("172.20.0.1", "255.255.240.0"),
    "Loopback": ("127.0.0.1", "255.0.0.0"),
    "Unplugged": ("169.254.3.4", "255.255.0.0"),
    "Wi-Fi": ("10.0.0.23", "255.255.255.0"),
}
ROUTING_TABLES = {
    "Linux": "default via 10.0.0.1 dev wlan0 metric 600\n192.168.56.0/24 dev vboxnet0\n",
    "macOS": "default link#20 UCSg utun3\ndefault  10.0.0.1  UGScg  en0\n",
    "Windows": "Aktive Routen:\r\n     0.0.0.0     0.0.0.0    10.0.0.1    10.0.0.23    35\r\n",
}


def machine(monkeypatch, routing_table):
    adapters = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address, netmask=mask)]
        for name, (address, mask) in ADAPTERS.items()
    }
    printed = SimpleNamespace(stdout=routing_table.encode())
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: adapters)
    monkeypatch.setattr(addresses.subprocess, "run", lambda *_, **__: printed)


@pytest.mark.parametrize("system", ROUTING_TABLES)
def test_the_adapter_with_the_default_route_comes_first(monkeypatch, system):
    machine(monkeypatch, ROUTING_TABLES[system])
    assert addresses.network_addresses() == ["10.0.0.23", "192.168.56.1", "172.20.0.1"]


@pytest.mark.parametrize(
    ("host", "bound", "urls"),
    [
        ("127.0.0.1", "127.0.0.1", []),
        ("localhost", "127.0.0.1", []),
        ("0.0.0.0", "0.0.0.0", ["http://192.168.1.5:80"]),
        ("den.local", "10.0.0.7", ["http://den.local:80"]),
    ],
)
def test_any_host_but_loopback_makes_the_server_public(host, bound, urls, monkeypatch):
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["192.168.1.5"])
    assert addresses.public_urls(host, bound, 80) == urls


@pytest.mark.parametrize("refusal", [errno.EADDRINUSE, errno.EACCES])
def test_the_usual_port_gives_way_if_it_is_taken_or_reserved(monkeypatch, refusal):
    create, tried = socket.create_server, []

    def refuse_the_first(address, family):
        tried.append(address[1])
        if len(tried) == 1:
            raise OSError(refusal, "refused")
        return create(("127.0.0.1", 0))

    monkeypatch.setattr(socket, "create_server", refuse_the_first)
    with addresses.listen("127.0.0.1", None):
        assert tried == [8040, 8041]


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://HFV.test:443/", "https://hfv.test"),
        ("http://hfv.test:80", "http://hfv.test"),
        ("https://hfv.test:8443", "https://hfv.test:8443"),
        ("https://hfv.test:80", "https://hfv.test:80"),
    ],
)
def test_a_page_at_the_given_address_may_post(tmp_path, typed, origin):
    with app_client(tmp_path, origin, public_url=addresses.checked_url(typed)) as client:
        token = client.app.state.db.owner_token()
        headers = {"Origin": origin, "Authorization": f"Bearer {token}"}
        assert client.post(f"{API}/battles", json={"scenario": "duel"}, headers=headers).is_success


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("hfv.test", "must start with https://"),
        ("hfv.test:8040", "must start with https://"),
        ("https://hfv.test/table", "no path"),
        ("https://hfv.test:many", "not a web address"),
        ("https://", "not a web address"),
    ],
)
def test_a_wrong_address_is_told_its_own_fault(typed, cause):
    with pytest.raises(BadInput, match=cause):
        addresses.checked_url(typed)
