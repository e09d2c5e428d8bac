"""Where the console listens, and the checks that keep it off a network until that is safe."""

import ipaddress
import socket
import ssl
from dataclasses import dataclass
from pathlib import Path

from app.config.file_tracking import absolute
from app.config.files import os_errors_as_user_errors
from app.errors import UserError
from app.osc.endpoint import Endpoint
from app.staff.passwords import stored_hash


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass(frozen=True)
class ConsoleOptions:
    """`--console`, `--certificate` and `--key`."""

    endpoint: Endpoint
    certificate: Path | None = None
    key: Path | None = None

    @classmethod
    def checked(cls, address: str | None, certificate: Path | None, key: Path | None) -> "ConsoleOptions | None":
        if (certificate and address is None) or (key and not certificate):
            raise UserError("--key needs --certificate, and --certificate needs --console.")
        if address is None:
            return None
        endpoint = Endpoint.parse(address, "--console")
        if not (is_loopback(endpoint.host) or stored_hash("password")):
            raise UserError(
                f"--console {address}: other machines could reach it there, so it needs a password first. "
                "Run: pegpond password"
            )
        options = cls(endpoint, certificate and absolute(certificate), key and absolute(key))
        options.tls_context()
        return options

    @property
    def url(self) -> str:
        return f"{'https' if self.certificate else 'http'}://{self.endpoint}/"

    def tls_context(self) -> ssl.SSLContext | None:
        if not self.certificate:
            return None
        for path in filter(None, [self.certificate, self.key]):
            with os_errors_as_user_errors(path):
                path.open("rb").close()
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            context.load_cert_chain(self.certificate, self.key, password="")
        except OSError:
            raise UserError(
                f"--certificate {self.certificate}: give a PEM file. Its private key, with no passphrase, "
                "goes in the same file or in --key FILE."
            ) from None
        return context

    def listen(self) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.endpoint.host else socket.AF_INET
        try:
            return socket.create_server(self.endpoint, family=family)
        except (OSError, TypeError, UnicodeError) as error:
            cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
            raise UserError(f"--console {self.endpoint}: cannot listen there. {cause}.") from None
