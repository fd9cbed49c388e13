"""questlog as a user gets it: installed outside the checkout, with only the packages that it declares."""

import shutil
import subprocess
import sys
import tomllib
import venv
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from packaging.requirements import Requirement

from tests.support.api import BOT, ME, Guest, body
from tests.support.processes import PATIENCE, ROOT, serve

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def run(*command: object, **options) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=PATIENCE, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def needed_by(requirements: Iterable[str], extras: Iterable[str] = ()) -> dict[str, Distribution]:
    found = {}
    for needed in map(Requirement, requirements):
        if needed.marker is None or any(needed.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            package = distribution(needed.name)
            assert needed.specifier.contains(package.version, prereleases=True), needed
            found |= {package.name: package} | needed_by(package.requires or (), needed.extras)
    return found


def lend(requirements: Iterable[str], folder: Path) -> None:
    """Link this environment's copies of some packages, and of all they need, so that nothing is downloaded."""
    folder.mkdir(exist_ok=True)
    for package in needed_by(requirements).values():
        for name in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (folder / name).exists():
                (folder / name).symlink_to(package.locate_file(name))


def built_wheel(folder: Path) -> str:
    """Built from the source archive, so that it proves both."""
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    return str(wheel)


def git_url(folder: Path) -> str:
    """A repository of the files as they are now, less those that git is told to ignore."""
    if not shutil.which("git"):
        pytest.skip("Needs git: `apt-get install git`.")
    git = ["git", f"--git-dir={folder}", f"--work-tree={ROOT}", "-c", "user.name=Test", "-c", "user.email=test@invalid"]
    run("git", "init", "--bare", folder)
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=The working tree")
    return f"git+{folder.as_uri()}"


def install(source: str, folder: Path, env: dict[str, str]) -> Path:
    """Gives the `questlog` command of a new environment."""
    venv.create(folder, symlinks=True)
    lend(PROJECT["build-system"]["requires"], folder / "building")
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "--no-index", "--no-deps"]
    building = env | {"PYTHONPATH": str(folder / "building")}
    run(*pip, "--no-build-isolation", "--no-cache-dir", source, env=building, cwd=folder)
    lend(PROJECT["project"]["dependencies"], next(folder.glob("lib/python*/site-packages")))
    return folder / "bin/questlog"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_copy_serves_its_pages_and_plays(source, env, tmp_path):
    questlog = install(source(tmp_path / "source"), tmp_path / "environment", env)
    home = run(questlog.with_name("python"), "-c", "import web; print(web.__file__)", env=env, cwd=tmp_path)
    assert Path(home.strip()).is_relative_to(tmp_path)

    with serve(tmp_path / "serve.log", env, program=str(questlog)) as server:
        guest = Guest(server.http)
        for ruleset in body(guest.get("/rulesets"))["items"]:
            seats = [BOT] * (ruleset["variants"][0]["seats"][0] - 1)
            game = guest.play_with_bots(guest.start(ME, *seats, ruleset=ruleset["id"], visibility="link", seed=1), 8)
            assert any(move["by_bot"] for move in guest.history(game)[1:])
            assert server.http.get(f"/games/{game['id']}/history").status_code == 200

        page = BeautifulSoup(server.http.get(f"/games/{game['id']}").raise_for_status().text, "html.parser")
        assets = [tag.get("src") or tag["href"] for tag in page.select("script[src], link[href]")]
        assert {server.http.get(asset).status_code for asset in ("/", *assets)} == {200}
        assert assets
        assert server.stop() == 0
        assert "Traceback" not in server.output
