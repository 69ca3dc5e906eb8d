"""Finding a character by what someone typed."""

import unicodedata
from collections.abc import Callable, Iterable

from sawbones.engine.state import C
from sawbones.errors import Ambiguous, UnknownName
from sawbones.words import did_you_mean, listed, quoted


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def find(name: str, characters: Iterable[C], dead: Callable[[C], bool]) -> C:
    """An exact name, or else a unique prefix: among the living in play, then the dead, then the bestiary."""
    key = folded(name)
    everyone = list(characters)
    fits = [character for character in everyone if key and character.name.casefold().startswith(key)]
    if not fits:
        known = [character.name for character in sorted(everyone, key=lambda c: c.bestiary)]
        raise UnknownName(f"Nobody is called {quoted(name)}. {did_you_mean(name, known)}", name)
    ranks = [(c.name.casefold() != key, c.bestiary, dead(c)) for c in fits]
    least = min(ranks)
    best = [character for character, rank in zip(fits, ranks, strict=True) if rank == least]
    if len(best) > 1:
        names = listed((character.name for character in best), "or", most=8)
        raise Ambiguous(f"{quoted(name)} could be {names}. Type more of the name.", name)
    return best[0]
