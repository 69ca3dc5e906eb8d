"""Who a link belongs to. Links live in the campaign file, outside the log, undo and exports."""

import secrets

from sawbones.campaign import Campaign

GM = 0
"""The GM's role. A player's role is the id of their character."""


def token() -> str:
    return secrets.token_urlsafe(16)


def read(game: Campaign) -> dict[int, str]:
    with game.store.transaction():
        return dict(game.store.db.execute("SELECT role, token FROM links"))


def grant(game: Campaign, role: int, offered: str | None = None) -> str:
    """The role's token, made now if it has none."""
    if role not in (tokens := read(game)):
        with game.store.transaction(write=True):
            game.store.db.execute("INSERT OR IGNORE INTO links VALUES (?, ?)", (role, offered or token()))
            tokens = read(game)
    return tokens[role]


def revoke(game: Campaign, role: int) -> str:
    """Replace a link. Whoever held the GM's could read all the others, so they go with it."""
    with game.store.transaction(write=True):
        game.store.db.execute("DELETE FROM links WHERE role = ? OR ?", (role, role == GM))
        return grant(game, role)
