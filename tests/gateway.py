"""A stand-in for a router's UPnP service: WANIPConnection:1 of the Internet Gateway Device specification.

miniupnpd will not serve documentation addresses. This keeps the router's nftables map in step with its table.
"""

import re
import socket
import threading
import time
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler
from socketserver import BaseRequestHandler, TCPServer, UDPServer
from typing import NamedTuple

from tests.networks import OUTSIDE, ROUTER

SSDP = "239.255.255.250", 1900
DEVICE = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"
SERVICE = "urn:schemas-upnp-org:service:WANIPConnection:1"
DESCRIPTION = f"""<?xml version="1.0"?><root xmlns="urn:schemas-upnp-org:device-1-0"><device>
<deviceType>{DEVICE}</deviceType><serviceList>
<service><serviceType>urn:schemas-upnp-org:service:WANCommonInterfaceConfig:1</serviceType>
<controlURL>/common</controlURL></service>
<service><serviceType>{SERVICE}</serviceType><controlURL>/control</controlURL></service>
</serviceList></device></root>"""
ENVELOPE = (
    '<?xml version="1.0"?><s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/">'
    "<s:Body>{}</s:Body></s:Envelope>"
)
FAULT = (
    "<s:Fault><faultcode>s:Client</faultcode><faultstring>UPnPError</faultstring><detail>"
    '<UPnPError xmlns="urn:schemas-upnp-org:control-1-0"><errorCode>{}</errorCode></UPnPError>'
    "</detail></s:Fault>"
)
INVALID_ACTION, NOT_AUTHORIZED, NO_SUCH_ENTRY = 401, 606, 714
CONFLICT, SAME_PORT_REQUIRED, ONLY_PERMANENT = 718, 724, 725


class Fault(Exception):
    pass


class Mapping(NamedTuple):
    client: str
    port: int
    lease: int = 0
    made_at: float = 0


class Gateway(ExitStack):
    """Its threads run in the test's process, so a miniupnpc that kept the GIL would get no answer."""

    def __init__(self, networks):
        super().__init__()
        self._networks, self._lock = networks, threading.RLock()
        self.mappings = {}
        """By protocol and outside port."""
        self.outside, self.description = OUTSIDE, DESCRIPTION
        self.refuses = self.only_permanent = self.same_port_only = False
        self.searches = self.additions = 0

    def __enter__(self):
        gateway = self

        class Control(BaseHTTPRequestHandler):
            def do_GET(self):
                self.reply(200, gateway.description)

            def do_POST(self):
                if self.path != "/control":
                    self.reply(404, "")
                    return
                body = self.rfile.read(int(self.headers["Content-Length"])).decode()
                action = self.headers["SOAPAction"].strip('"').removeprefix(f"{SERVICE}#")
                self.reply(*gateway._act(action, dict(re.findall(r"<New(\w+)>([^<]*)<", body))))

            def reply(self, status, text):
                self.send_response(status)
                self.send_header("Content-Length", len(text))
                self.end_headers()
                self.wfile.write(text.encode())

            def log_message(self, *_):
                pass

        class Search(BaseRequestHandler):
            def handle(self):
                data, listener = self.request
                gateway.searches += 1
                if data.startswith(b"M-SEARCH") and DEVICE.encode() in data:
                    answer = (
                        f"HTTP/1.1 200 OK\r\nST: {DEVICE}\r\nUSN: uuid:1\r\nLOCATION: {gateway.url}\r\n\r\n"
                    )
                    listener.sendto(answer.encode(), self.client_address)

        with self._networks.inside("router"):
            control, search = TCPServer((ROUTER, 0), Control), UDPServer(SSDP, Search)
            membership = socket.inet_aton(SSDP[0]) + socket.inet_aton(ROUTER)
            search.socket.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
        self.url = "http://{}:{}/root.xml".format(*control.server_address)
        control.service_actions = self._expire
        for server in (control, search):
            self.enter_context(server)
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            self.callback(server.shutdown)
        return self

    def set(self, key, mapping):
        """None removes it."""
        with self._lock:
            after = {k: each for k, each in (self.mappings | {key: mapping}).items() if each}
            rules = ["flush map ip nat forwarded"] + [
                f"add element ip nat forwarded {{ {protocol.lower()} . {port} : {to.client} . {to.port} }}"
                for (protocol, port), to in after.items()
            ]
            self._networks.nft("router", "\n".join(rules))
            self.mappings = after

    def _expire(self):
        for key, mapping in self.mappings.items():
            if mapping.lease and time.monotonic() > mapping.made_at + mapping.lease:
                self.set(key, None)

    def _act(self, action, given):
        try:
            fields = "".join(f"<New{k}>{v}</New{k}>" for k, v in self._answer(action, given).items())
        except Fault as fault:
            return 500, ENVELOPE.format(FAULT.format(fault))
        return 200, ENVELOPE.format(f'<u:{action}Response xmlns:u="{SERVICE}">{fields}</u:{action}Response>')

    def _answer(self, action, given):
        key = given.get("Protocol"), int(given.get("ExternalPort", 0))
        known = self.mappings.get(key)
        match action:
            case "GetStatusInfo":
                return {"ConnectionStatus": "Connected", "LastConnectionError": "ERROR_NONE", "Uptime": 1}
            case "GetExternalIPAddress":
                return {"ExternalIPAddress": self.outside}
            case "AddPortMapping":
                client, port, lease = (given[k] for k in ("InternalClient", "InternalPort", "LeaseDuration"))
                self._add(key, known, Mapping(client, int(port), int(lease), time.monotonic()))
                return {}
            case "GetSpecificPortMappingEntry" | "DeletePortMapping" if not known:
                raise Fault(NO_SUCH_ENTRY)
            case "GetSpecificPortMappingEntry":
                return {"InternalPort": known.port, "InternalClient": known.client, "Enabled": 1}
            case "DeletePortMapping":
                self.set(key, None)
                return {}
        raise Fault(INVALID_ACTION)

    def _add(self, key, known, wanted):
        """The same client's entry is overwritten, which is how a lease is renewed."""
        for applies, code in (
            (self.refuses, NOT_AUTHORIZED),
            (self.same_port_only and key[1] != wanted.port, SAME_PORT_REQUIRED),
            (self.only_permanent and wanted.lease, ONLY_PERMANENT),
            (known and known.client != wanted.client, CONFLICT),
        ):
            if applies:
                raise Fault(code)
        self.set(key, wanted)
        self.additions += 1
