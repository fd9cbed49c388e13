"""Files that the API and the pages both hand out."""

from io import BytesIO

from flask import Response, send_file

JSON_LINES = "application/x-ndjson"


def export_download(game_id: str, content: bytes) -> Response:
    return send_file(BytesIO(content), JSON_LINES, as_attachment=True, download_name=f"questlog-{game_id}.jsonl")
