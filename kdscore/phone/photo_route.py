"""The route that takes a photo."""

import time

from flask import g, request
from flask.typing import ResponseReturnValue

from kdscore.phone.routing import table
from kdscore.phone.uploads import Upload, take_photo


def photo() -> ResponseReturnValue:
    table().last_used = time.monotonic()
    upload = Upload(
        read=request.stream.read,
        address=g.address,
        player=request.args.get("player", ""),
        stamp=request.args.get("stamp", ""),
        phone=g.phone,
        game_was_new="new" in request.args,
        tap=request.args.get("tap", ""),
    )
    take_photo(table(), upload)
    return "", 204
