"""The operator's settings, read from the environment."""

import os
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import platformdirs
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from service.errors import CannotStart


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str | None = None
    redis_url: str | None = None

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> Self:
        data_dir = environ.get("QUESTLOG_DATA_DIR") or platformdirs.user_data_dir("questlog", appauthor=False)
        redis_url = environ.get("REDIS_URL", "").strip() or None
        if redis_url and not _names_redis(redis_url):
            raise CannotStart("REDIS_URL is not a URL such as redis://host:6379/0 or rediss://:password@host.")
        return cls(Path(data_dir).expanduser().absolute(), environ.get("DATABASE_URL", "").strip() or None, redis_url)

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


def _names_redis(text: str) -> bool:
    try:
        url = urlsplit(text)
        return text.startswith(("redis://", "rediss://")) and url.port != 0 and (url.path[1:] or "0").isdecimal()
    except ValueError:
        return False
