"""How the phones at a table reach a site that runs on a laptop."""

from io import StringIO
from ipaddress import IPv4Address, ip_address

import ifaddr
import segno

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "virtualbox", "vmware", "hyper-v")


def addresses_for_others(host: str) -> list[str]:
    """Where other devices find a server that listens on `host`, the likeliest first."""
    try:
        bound = ip_address(host)
    except ValueError:
        return [] if host == "localhost" else [host]
    if not bound.is_unspecified:
        return [] if bound.is_loopback else [host]
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not address.is_private, address)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not address.is_loopback and not address.is_link_local
    ]
    return [str(address) for *_, address in sorted(found)]


def site_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def qr_text(url: str) -> str:
    drawn = StringIO()
    segno.make_qr(url).terminal(drawn, compact=True, border=2)
    return drawn.getvalue()
