"""The download of a keepsake, through the API and from the pages."""

from flask import Blueprint, Response, request

from service.story.keepsake import gather_keepsake
from web.api import requests
from web.api.responses import answers_with
from web.api.schemas import OnBranchSchema
from web.keepsake.file import HTML, keepsake_download
from web.pages.shell import identity
from web.pages.shell.forms import read

in_api = requests.Routes("keepsake", "A game's story as a file. It holds only what a watcher may see.")
in_pages = Blueprint("keepsake", __name__)


@in_api.route("/games/<id>/keepsake")
@answers_with(in_api, 200, "The chronicle, the statistics and the board at each highlight.", HTML)
@in_api.arguments(OnBranchSchema, location="query")
def download_keepsake(query: dict[str, str], id: str) -> Response:
    """Download a branch's story as one HTML file that needs no server"""
    return keepsake_download(gather_keepsake(id, requests.watcher(), query["branch"]))


@in_pages.get("/games/<game_id>/keepsake")
def download(game_id: str) -> Response:
    branch = read(OnBranchSchema(), request.args)["branch"]
    return keepsake_download(gather_keepsake(game_id, identity.watcher(), branch))
