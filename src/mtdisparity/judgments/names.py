"""Names of judges and systems as people type them."""

from collections.abc import Iterable


def case_variants(names: Iterable[str]) -> list[tuple[str, str]]:
    """Each name that differs from an earlier one only in letter case, after that earlier one.

    White space and Unicode form never tell names apart, since readers put them through `normalize`.
    """
    first: dict[str, str] = {}
    pairs = ((first.setdefault(name.casefold(), name), name) for name in dict.fromkeys(names))
    return [(earlier, name) for earlier, name in pairs if earlier != name]
