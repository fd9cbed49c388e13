"""The JSON API and the pages."""

import web.compat  # noqa: F401
