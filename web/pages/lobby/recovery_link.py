"""A guest's recovery link, and the table's one prompt to keep it."""

from flask import Blueprint, Response, after_this_request, render_template, request, session
from flask.typing import ResponseReturnValue

from service.people import recovery_links
from service.play.table import open_table
from web.pages.play.table import act
from web.pages.shell.identity import caller
from web.pages.shell.links import shared_url

routes = Blueprint("recovery", __name__)

_PROMPTING = "prompting_for_link"


@routes.app_template_global()
def prompts_for_link(has_room: bool) -> bool:
    """The prompt waits for room on the table, and then lasts until it is answered or the page is loaded again."""
    if _PROMPTING not in session:
        if has_room:
            session[_PROMPTING] = recovery_links.is_prompt_due(caller())
            if session[_PROMPTING]:
                after_this_request(_mark_prompted)
    elif session[_PROMPTING] and "HX-Request" not in request.headers and "Known-Version" not in request.headers:
        session[_PROMPTING] = False
    return has_room and bool(session[_PROMPTING])


def _mark_prompted(response: Response) -> Response:
    """After the page is drawn, since a commit ends the connection that its table reads from."""
    recovery_links.mark_prompted(caller())
    return response


@routes.post("/account/recovery-link")
def make_link() -> str:
    link = shared_url("signing.link_page", code=recovery_links.make_link(caller()))
    session[_PROMPTING] = False
    return render_template("account/recovery_link.html", link=link, game_id=request.form.get("game"))


@routes.post("/games/<game_id>/no-recovery-link")
def dismiss(game_id: str) -> ResponseReturnValue:
    def stop_asking(_: str) -> None:
        open_table(game_id, caller()).require_player(archived_too=True)
        session[_PROMPTING] = False

    return act(game_id, stop_asking)
