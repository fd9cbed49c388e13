"""Reads the pause that another host asks for."""

from datetime import UTC, timedelta
from email.utils import parsedate_to_datetime

from service.adapters.database import now

_USUAL_PAUSE = timedelta(minutes=1)
_LONGEST_PAUSE = timedelta(days=1)


def asked_pause(retry_after: str) -> timedelta:
    """The header holds either seconds or a date."""
    try:
        if retry_after.strip().replace(".", "", 1).isdecimal():
            asked = timedelta(seconds=float(retry_after))
        else:
            time = parsedate_to_datetime(retry_after)
            asked = time.replace(tzinfo=time.tzinfo or UTC) - now()
    except OverflowError:
        return _LONGEST_PAUSE
    except ValueError:
        return _USUAL_PAUSE
    return min(asked, _LONGEST_PAUSE)
