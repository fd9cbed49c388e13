"""Release 0.2's ways round the session, over the session."""

from sqlalchemy import Engine

from service.adapters.database import db


def flush() -> None:
    db.session.flush()


def commit() -> None:
    db.session.commit()


def autocommitting(engine: Engine) -> Engine:
    return engine if engine.dialect.name == "sqlite" else engine.execution_options(isolation_level="AUTOCOMMIT")
