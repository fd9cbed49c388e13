"""A pack's files on their way in and out, for the API and the pages alike."""

from io import BytesIO

from flask import Response, request, send_file

from domain.packs.limits import MAX_PACK_BYTES
from service.people.owned_packs import PackFile, Upload

ZIP = "application/zip"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_FORM_BYTES = 32 * 1024


def allow_a_pack() -> None:
    """Call it before anything reads the body."""
    request.max_content_length = MAX_PACK_BYTES + _FORM_BYTES


def pack_files() -> Upload:
    return [(file.filename, file.read()) for _, file in request.files.items(multi=True) if file.filename]


def pack_download(file: PackFile) -> Response:
    kind = XLSX if file.name.endswith(".xlsx") else ZIP
    return send_file(BytesIO(file.content), kind, as_attachment=True, download_name=file.name)
