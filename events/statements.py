"""The statements that every move runs. SQLAlchemy writes each once, and from then on it goes straight to the driver.

Running one through SQLAlchemy costs several times what SQLite takes to answer it.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection
from sqlalchemy.exc import DBAPIError


class Statement:
    """Its values and results are the driver's own: text, whole numbers, bytes and None. It flushes no session."""

    def __init__(self, clause: ClauseElement, *columns: str) -> None:
        """`columns` are those that an insert or an update sets, each to the value of its name."""
        self._clause, self._columns = clause, list(columns) or None
        self._written: dict[str, tuple[str, dict[str, Any]]] = {}

    def rows(self, connection: Connection, values: Mapping[str, object]) -> list[tuple[Any, ...]]:
        found: list[tuple[Any, ...]] = self._run(connection, [values], fetch=True)
        return found

    def value(self, connection: Connection, values: Mapping[str, object]) -> Any:
        """The first of the first row, or None."""
        found = self._run(connection, [values], fetch=True)
        return found[0][0] if found else None

    def write(self, connection: Connection, *each: Mapping[str, object]) -> int:
        """Returns the count of rows that it touched."""
        return int(self._run(connection, each, fetch=False)) if each else 0

    def _run(self, connection: Connection, each: Sequence[Mapping[str, object]], *, fetch: bool) -> Any:
        dialect = connection.dialect
        sql, constants = self._written.get(dialect.name) or self._write_out(connection)
        if constants:
            each = [{**constants, **values} for values in each]
        if not connection.in_transaction():
            connection.begin()
        pooled = connection.connection
        try:
            cursor = pooled.cursor()
            if len(each) == 1:
                cursor.execute(sql, each[0])
            else:
                cursor.executemany(sql, each)
            return cursor.fetchall() if fetch else cursor.rowcount
        except dialect.loaded_dbapi.Error as error:
            if is_lost := dialect.is_disconnect(error, pooled, None):
                connection.invalidate(error)
            raise DBAPIError.instance(sql, None, error, dialect.loaded_dbapi.Error, True, is_lost, dialect) from error

    def _write_out(self, connection: Connection) -> tuple[str, dict[str, Any]]:
        dialect = connection.dialect
        by_name = type(dialect)(paramstyle="named") if dialect.positional else dialect  # type: ignore[call-arg]
        compiled = self._clause.compile(dialect=by_name, column_keys=self._columns)
        constants = {name: value for name, value in (compiled.params or {}).items() if value is not None}
        self._written[dialect.name] = str(compiled), constants
        return self._written[dialect.name]
