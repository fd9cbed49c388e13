"""The operator's settings, read from the environment."""

import os
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import platformdirs
from flask import current_app
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from service.errors import CannotStart


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str | None = None
    redis_url: str | None = None
    rate_limits: bool = True
    public_url: str | None = None
    """Where people find the site, for the links in notices and invites."""
    proxies: int = 0
    """How many reverse proxies stand in front, whose X-Forwarded headers are believed."""
    smtp_url: str | None = None
    mail_from: str = "questlog@localhost"
    webhook_hosts: tuple[str, ...] = ()
    notice_delay: int = 120
    """The seconds for which a game must be still before a notice goes out."""
    metrics_token: str | None = None
    """Without one, there is no `/metrics`."""
    push_hosts: tuple[str, ...] = ()
    """Push services that are allowed beside the browsers' own."""

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> Self:
        data_dir = environ.get("QUESTLOG_DATA_DIR") or platformdirs.user_data_dir("questlog", appauthor=False)
        redis_url = environ.get("REDIS_URL", "").strip() or None
        if redis_url and not _names_redis(redis_url):
            raise CannotStart("REDIS_URL is not a URL such as redis://host:6379/0 or rediss://:password@host.")
        public_url = _url(environ, "QUESTLOG_PUBLIC_URL", ("http", "https"))
        return cls(
            Path(data_dir).expanduser().absolute(),
            environ.get("DATABASE_URL", "").strip() or None,
            redis_url,
            rate_limits=environ.get("QUESTLOG_RATE_LIMITS", "").strip().lower() != "off",
            public_url=public_url and public_url.rstrip("/"),
            proxies=_number(environ, "QUESTLOG_PROXIES", cls.proxies),
            smtp_url=_url(environ, "QUESTLOG_SMTP_URL", ("smtp", "smtps")),
            mail_from=" ".join(environ.get("QUESTLOG_MAIL_FROM", "").split()) or cls.mail_from,
            webhook_hosts=tuple(environ.get("QUESTLOG_WEBHOOK_HOSTS", "").lower().replace(",", " ").split()),
            notice_delay=_number(environ, "QUESTLOG_NOTICE_DELAY", cls.notice_delay),
            metrics_token=environ.get("QUESTLOG_METRICS_TOKEN", "").strip() or None,
            push_hosts=tuple(environ.get("QUESTLOG_PUSH_HOSTS", "").lower().replace(",", " ").split()),
        )

    @property
    def database(self) -> URL:
        if self.database_url is None:
            return URL.create("sqlite", database=str(self.data_dir / "questlog.db"))
        try:
            url = make_url(self.database_url)
        except (ArgumentError, ValueError):
            raise CannotStart("DATABASE_URL is not a URL such as postgresql://user:password@host/name.") from None
        if url.get_backend_name() in ("postgres", "postgresql"):
            return url.set(drivername="postgresql+psycopg")
        if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
            raise CannotStart("DATABASE_URL must name a PostgreSQL database or an SQLite file.")
        return url.set(drivername="sqlite", database=str(Path(url.database or "").absolute()))

    @property
    def broker_file(self) -> Path:
        return self.data_dir / "broker.db"

    def prepare_data_dir(self) -> None:
        """Make the data folder, where the embedded database or broker needs one."""
        if self.database_url and self.redis_url:
            return
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.data_dir).close()
        except OSError as error:
            cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise CannotStart(
                f"Cannot write to the data folder {self.data_dir}: {cause}. Set QUESTLOG_DATA_DIR to another."
            ) from None


def current_settings() -> Settings:
    settings: Settings = current_app.extensions["settings"]
    return settings


def _number(environ: Mapping[str, str], name: str, default: int) -> int:
    text = environ.get(name, "").strip()
    if text and not (text.isdecimal() and len(text) < 9):
        raise CannotStart(f"{name} must be a whole number, such as {default}.")
    return int(text) if text else default


def _url(environ: Mapping[str, str], name: str, schemes: tuple[str, str]) -> str | None:
    if not (text := environ.get(name, "").strip()):
        return None
    with suppress(ValueError):
        if (url := urlsplit(text)).scheme in schemes and url.hostname and url.port != 0:
            return text
    raise CannotStart(f"{name} is not a URL such as {schemes[0]}://host or {schemes[1]}://host:port.")


def _names_redis(text: str) -> bool:
    try:
        url = urlsplit(text)
        return text.startswith(("redis://", "rediss://")) and url.port != 0 and (url.path[1:] or "0").isdecimal()
    except ValueError:
        return False
