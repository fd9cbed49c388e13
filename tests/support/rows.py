"""Reads and writes a test's database directly, behind the service's back."""

from flask import Flask
from sqlalchemy import Table, select

from service.adapters.database import db


def rows(app: Flask, table: Table) -> list:
    with app.app_context():
        return db.session.execute(select(table).order_by(*table.primary_key)).all()


def execute(app: Flask, *statements) -> None:
    with app.app_context():
        for statement in statements:
            db.session.execute(statement)
        db.session.commit()
