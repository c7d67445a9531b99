"""The one look: colours, markers, type and numbers. Importing it sets matplotlib's defaults."""

import matplotlib
from cycler import cycler
from matplotlib import font_manager

# Okabe and Ito's colours, which stay apart for colour-blind readers.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, YELLOW = "#CC79A7", "#56B4E9", "#F0E442"
INK, GREY, PALE = "#222222", "#777777", "#DDDDDD"
COLOURS = (BLUE, ORANGE, GREEN, PURPLE, RED, SKY, GREY, YELLOW)
MARKERS = ("o", "^", "s", "D", "v", "P", "X")
SMALL = 11  # points: the smallest type in any picture

# DejaVu Sans comes with matplotlib but has no Chinese, so a system font stands behind it.
_CJK_FONTS = (
    "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Noto Sans CJK SC", "Noto Sans CJK JP",
    "Noto Sans SC", "Source Han Sans SC", "WenQuanYi Zen Hei", "WenQuanYi Micro Hei", "SimHei",
    "Arial Unicode MS", "Droid Sans Fallback",
)  # fmt: skip
_installed = set(font_manager.get_font_names())

matplotlib.rcParams.update(
    {
        "font.family": ["DejaVu Sans", *[name for name in _CJK_FONTS if name in _installed][:1]],
        "font.size": 12,
        "text.color": INK,
        "axes.titlesize": 13,
        "axes.titlelocation": "left",
        "axes.labelsize": 12,
        "axes.edgecolor": GREY,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(color=COLOURS),
        "xtick.labelsize": SMALL,
        "ytick.labelsize": SMALL,
        "lines.linewidth": 2.2,
        "legend.fontsize": SMALL,
        "legend.fancybox": False,
        "legend.framealpha": 1,
        "legend.edgecolor": PALE,
        "legend.handlelength": 1.5,
        "legend.labelspacing": 0.3,
    }
)


def class_style(index: int) -> tuple[str, str]:
    """The colour and marker of the class at this place among the sorted classes."""
    return COLOURS[index % len(COLOURS)], MARKERS[index % len(MARKERS)]


def counted(count: int, noun: str) -> str:
    """A count with its noun: 1 step, 1,000 steps."""
    return f"{count:,} {noun}{'s' * int(count != 1)}"


def power_of_ten(value: float, position: int | None = None) -> str:
    """A tick on a logarithmic axis, as plain text: 0.01, 1, 1000, 10⁻⁶, 2×10⁵."""
    if value == 0 or 0.01 <= abs(value) < 10_000:
        return f"{value:g}".replace("-", "−")
    mantissa, exponent = f"{value:.1e}".split("e")
    raised = str(int(exponent)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{float(mantissa):g}×10{raised}".replace("-", "−").replace(
        "1×", "", float(mantissa) in (1, -1)
    )
