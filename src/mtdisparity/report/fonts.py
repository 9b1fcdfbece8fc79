"""The fonts of the figures."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from fontTools import subset
from matplotlib import font_manager

_FULL, _SLIM = "DejaVu Sans", "DejaVu Sans Common"
_COMMON = [*range(0x20, 0x100), *map(ord, "−–’Δ")]
_CJK = ("Noto Sans CJK JP", "Hiragino Sans", "Apple SD Gothic Neo", "Yu Gothic", "Malgun Gothic")


@cache
def font_families() -> list[str]:
    """In the order in which they are searched for a letter.

    Matplotlib cuts a font down anew for each PDF, which for all of DejaVu Sans takes as long as drawing the
    figure. So the common letters come from a copy that is cut down once.
    """
    options = subset.Options(layout_features=[], legacy_kern=True, hinting=False, notdef_outline=True)
    options.drop_tables += ["FFTM", "GDEF", "GPOS", "GSUB", "MATH"]
    subsetter, path = subset.Subsetter(options), str(Path(_scratch().name) / "slim.ttf")
    subsetter.populate(unicodes=_COMMON)
    with subset.load_font(font_manager.findfont(_FULL), options) as font:
        subsetter.subset(font)
        subset.save_font(font, path, options)
    font_manager.fontManager.ttflist.append(font_manager.FontEntry(fname=path, name=_SLIM, size="scalable"))
    installed = set(font_manager.get_font_names())
    return [_SLIM, _FULL, *(name for name in _CJK if name in installed)]


@cache
def _scratch() -> TemporaryDirectory[str]:
    """Removed when the process ends."""
    return TemporaryDirectory()
