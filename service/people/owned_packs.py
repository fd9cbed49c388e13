"""An owner's packs: each upload is checked and kept as a version, which only its owner sees until a game takes it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from msgspec import Struct
from sqlalchemy import exists, func, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import selectinload

from domain.games import RULESETS
from domain.kernel.preview import CardPreview, changes_between
from domain.kernel.ruleset import Ruleset
from domain.packs.archive import Archive, zipped
from domain.packs.drafting import editable_files, editable_workbook
from domain.packs.encoding import ENCODING_KEY, assumption_note
from domain.packs.faults import MAX_LISTED, PackError
from domain.packs.recognising import ruleset_of
from domain.packs.source import MANIFEST, Source, belongs, source_in, source_of
from domain.packs.text import slug
from domain.packs.workbook import is_workbook
from events.codec import codec_of, encode
from events.store.packs import pack_hash
from service import limits
from service.adapters import rate_limits
from service.adapters.database import db
from service.adapters.models import OwnedPack, PackVersion
from service.errors import Invalid, MovedOn, NotFound
from service.people.players import lock_player
from service.text import is_key, one_line

STARTER = "starter"

Upload = Sequence[tuple[str, bytes]]
"""Named files: one zip, one workbook, or the files of a folder."""


class ShownVersion(Struct):
    number: int
    cards: int
    summary: str
    """How it differs from the version before."""
    created: datetime


class ShownPack(Struct):
    id: str
    ruleset: str
    name: str
    version: int
    """The newest."""
    versions: list[ShownVersion]
    """The oldest first."""


class PackFile(Struct):
    name: str
    content: bytes


def choices(caller: str | None, ruleset: Ruleset[Any, Any]) -> list[tuple[str, str]]:
    """The id and name of each pack that the caller can start a game with, the starter pack first."""
    starter = f"{ruleset.pack_name(ruleset.starter_pack())} (starter pack)"
    return [(STARTER, starter), *((pack.id, pack.name) for pack in owned_by(caller) if pack.ruleset == ruleset.id)]


def chosen(caller: str | None, ruleset: Ruleset[Any, Any], pack_id: str | None) -> Any:
    """The newest version of one of the caller's packs; with None, the starter pack."""
    if pack_id is None or pack_id == STARTER:
        return ruleset.starter_pack()
    return content_of(pack_for(caller, ruleset, pack_id))


def pack_for(caller: str | None, ruleset: Ruleset[Any, Any], pack_id: str) -> OwnedPack:
    """One of the caller's packs, named in a request about a game."""
    try:
        pack = _owned(caller, pack_id)
    except NotFound:
        raise Invalid(f"You have no such pack. The one that comes with the game is “{STARTER}”.", "pack") from None
    if pack.ruleset != ruleset.id:
        raise Invalid(f"“{pack.name}” is a pack for another game.", "pack")
    return pack


def owned_by(caller: str | None) -> list[OwnedPack]:
    mine = select(OwnedPack).where(OwnedPack.owner_id == caller).options(selectinload(OwnedPack.versions))
    return sorted(db.session.scalars(mine), key=lambda pack: (pack.name.casefold(), pack.id))


def content_of(pack: OwnedPack, version: int | None = None) -> Any:
    return codec_of(RULESETS[pack.ruleset]).pack(_version(pack, version).body)


def is_uploaded(content: Any) -> bool:
    return bool(db.session.scalar(select(exists().where(PackVersion.hash == pack_hash(encode(content).decode())))))


def list_packs(caller: str | None) -> list[ShownPack]:
    return [_shown(pack) for pack in owned_by(caller)]


def show_pack(caller: str, pack_id: str) -> ShownPack:
    return _shown(_owned(caller, pack_id))


def cards_of(caller: str, pack_id: str, version: int | None = None) -> list[CardPreview]:
    pack = _owned(caller, pack_id)
    return list(RULESETS[pack.ruleset].preview(content_of(pack, version)))


def assumed_encoding(caller: str, pack_id: str, version: int | None = None) -> str | None:
    """The encoding that a version's files were taken to be in, where they are not Unicode and name none."""
    pack = _owned(caller, pack_id)
    return _assumed_encoding(pack.id, _version(pack, version).number)


def add_pack(caller: str, upload: Upload, name: str | None = None) -> ShownPack:
    """Without a name, it has the one in its manifest."""
    _require_room(caller)
    rate_limits.spend(limits.PACK_UPLOADS, caller)
    with _faults_told():
        source, file = _opened(upload)
    with _faults_told(source):
        ruleset = ruleset_of(source, RULESETS)
        content = ruleset.pack_from(source)
    pack = OwnedPack(owner_id=caller, ruleset=ruleset.id, name=_name(name or ruleset.pack_name(content)))
    lock_player(caller)
    _require_room(caller)  # Another upload may have ended while this one was read.
    db.session.add(pack)
    return _keep(pack, content, file, "The first version.")


def _require_room(caller: str) -> None:
    if (db.session.scalar(select(func.count()).where(OwnedPack.owner_id == caller)) or 0) >= limits.PACKS:
        raise Invalid(f"You can keep {limits.PACKS} packs. Remove one first.")


def add_version(caller: str, pack_id: str, upload: Upload) -> ShownPack:
    """The same files as last time add nothing. No game changes: see `service.timeline.pack_changes`."""
    pack = _owned(caller, pack_id)
    if len(pack.versions) >= limits.PACK_VERSIONS:
        raise Invalid(f"A pack has at most {limits.PACK_VERSIONS} versions. Upload this as a new pack.")
    rate_limits.spend(limits.PACK_UPLOADS, caller)
    ruleset = RULESETS[pack.ruleset]
    with _faults_told():
        source, file = _opened(upload)
    with _faults_told(source):
        content = ruleset.pack_from(source)
    if file == pack.versions[-1].upload:
        return _shown(pack)
    changes = changes_between(list(ruleset.preview(content_of(pack))), list(ruleset.preview(content)))
    return _keep(pack, content, file, " ".join(changes.sentences()))


def rename_pack(caller: str, pack_id: str, name: str) -> ShownPack:
    pack = _owned(caller, pack_id)
    pack.name = _name(name)
    db.session.commit()
    return _shown(pack)


def remove_pack(caller: str, pack_id: str) -> None:
    """Games go on with their own copies."""
    db.session.delete(_owned(caller, pack_id))
    db.session.commit()


def pack_file(caller: str, pack_id: str, version: int | None = None) -> PackFile:
    pack = _owned(caller, pack_id)
    found = _version(pack, version)
    suffix = "xlsx" if is_workbook(Archive(pack.name, found.upload)) else "zip"
    return PackFile(f"{slug(pack.name) or 'pack'}-{found.number}.{suffix}", found.upload)


def starter_of(ruleset_id: str) -> Ruleset[Any, Any]:
    if ruleset_id not in RULESETS:
        raise NotFound("There is no such game.")
    return RULESETS[ruleset_id]


def starter_file(ruleset_id: str, suffix: str) -> PackFile:
    """As `xlsx` or as `zip`."""
    folder = starter_of(ruleset_id).starter_folder
    content = editable_workbook(folder) if suffix == "xlsx" else zipped(editable_files(folder))
    return PackFile(f"{ruleset_id}-pack.{suffix}", content)


def _opened(upload: Upload) -> tuple[Source, bytes]:
    """The source, and the one file to keep it as."""
    if not any(data for _, data in upload):
        raise Invalid("There is no file. Send a workbook, a zip, or all the files of the pack's folder.")
    if len(upload) == 1 and not upload[0][0].lower().endswith((".csv", ".tsv", MANIFEST)):
        return source_in(*upload[0]), upload[0][1]
    files = sorted((name, data) for path, data in upload if belongs(name := path.replace("\\", "/").split("/")[-1]))
    return source_of(files), zipped(dict(files).items())


@lru_cache(maxsize=1_000)
def _assumed_encoding(pack_id: str, number: int) -> str | None:
    """It reads the files again, and a version never changes."""
    pack = db.session.get_one(OwnedPack, pack_id)
    try:
        source = source_in(pack.name, _version(pack, number).upload)
        # An earlier release may have guessed otherwise, and today's guess then says nothing about the stored cards.
        if source.assumed_encoding and RULESETS[pack.ruleset].pack_from(source) != content_of(pack, number):
            return None
    except PackError:
        return None
    return source.assumed_encoding


@contextmanager
def _faults_told(source: Source | None = None) -> Iterator[None]:
    try:
        yield
    except PackError as error:
        by_place: dict[str, str] = {}
        for fault in error.faults[:MAX_LISTED]:
            by_place[fault.place] = f"{by_place.get(fault.place, '')} {fault.message}".lstrip()
        if source and source.assumed_encoding:
            # A wrong guess shows as names that do not match.
            by_place.setdefault(f"{source.manifest_file}, key {ENCODING_KEY}", assumption_note(source.assumed_encoding))
        raise Invalid(str(error), faults=by_place) from None


def _keep(pack: OwnedPack, content: Any, file: bytes, summary: str) -> ShownPack:
    cards, body = len(list(RULESETS[pack.ruleset].preview(content))), encode(content).decode()
    version = PackVersion(
        number=len(pack.versions) + 1, cards=cards, summary=summary, hash=pack_hash(body), body=body, upload=file
    )
    try:
        pack.versions.append(version)
        db.session.commit()
    except IntegrityError:
        db.session.rollback()
        raise MovedOn("The pack changed while this was checked. Upload it again.") from None
    return _shown(pack)


def _name(typed: str) -> str:
    return one_line(typed, "name", limits.TITLE_LENGTH)


def _owned(caller: str | None, pack_id: str) -> OwnedPack:
    pack = db.session.get(OwnedPack, pack_id) if is_key(pack_id) else None
    if pack is None or pack.owner_id != caller:
        raise NotFound("There is no such pack, or it is not yours.")
    return pack


def _version(pack: OwnedPack, number: int | None) -> PackVersion:
    if number is not None and not 1 <= number <= len(pack.versions):
        raise NotFound(f"This pack's versions are 1 to {len(pack.versions)}.")
    return pack.versions[-1 if number is None else number - 1]


def _shown(pack: OwnedPack) -> ShownPack:
    versions = [
        ShownVersion(one.number, one.cards, one.summary, one.created.replace(tzinfo=one.created.tzinfo or UTC))
        for one in pack.versions
    ]
    return ShownPack(pack.id, pack.ruleset, pack.name, len(versions), versions)
