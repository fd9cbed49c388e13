"""How the phones at a table reach a site that runs on a laptop."""

from io import StringIO
from ipaddress import IPv4Network, ip_address

import ifaddr
import segno

_VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "vmware", "hyper-v", "bridge", "lxc", "lxd"),
    *("tun", "utun", "tap", "wg", "tailscale", "zt"),
)
_AT_HOME = IPv4Network("192.168.0.0/16")


def addresses_for_others(host: str) -> list[str]:
    """Where other devices find a server that listens on `host`, the likeliest first."""
    try:
        bound = ip_address(host)
    except ValueError:
        return [] if host.lower() == "localhost" else [host]
    if not bound.is_unspecified:
        return [] if bound.is_loopback else [host]
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not address.is_private, address not in _AT_HOME, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0]) for ip in adapter.ips)
        if address.version == bound.version and not address.is_loopback and not address.is_link_local
    ]
    return list(dict.fromkeys(address for *_, address in sorted(found)))


def site_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def qr_text(url: str) -> str:
    drawn = StringIO()
    segno.make_qr(url).terminal(drawn, compact=True, border=2)
    return drawn.getvalue()
