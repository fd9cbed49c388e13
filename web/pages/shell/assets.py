"""Lets browsers keep static files for long, by putting each file's version in its address."""

from pathlib import Path
from typing import Any

from flask import Flask, Response, current_app, request

_A_YEAR = 365 * 24 * 60 * 60


def register(app: Flask) -> None:
    app.url_defaults(_add_version)
    app.after_request(_keep_versioned)


def static_file(name: str) -> Path:
    return Path(current_app.static_folder or "") / name


def _add_version(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static" and (file := static_file(values["filename"])).is_file():
        values["v"] = f"{int(file.stat().st_mtime):x}"


def _keep_versioned(response: Response) -> Response:
    if request.endpoint == "static" and "v" in request.args and response.status_code == 200:
        response.headers["Cache-Control"] = f"public, max-age={_A_YEAR}"
    return response
