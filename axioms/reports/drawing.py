"""Just enough SVG."""

from collections.abc import Iterable

from axioms.display import html_text

INK, GREY, BLUE, RED = "#1c2430", "#8993a1", "#1d5fa8", "#c0392b"
# These stay apart under the common kinds of colour blindness (Okabe and Ito's palette).
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")


def shape(tag: str, inside: str = "", **attributes: object) -> str:
    values = ((key, f"{x:.1f}" if isinstance(x, float) else x) for key, x in attributes.items())
    listed = "".join(f' {key.replace("_", "-")}="{html_text(str(x))}"' for key, x in values)
    return f"<{tag}{listed}>{inside}</{tag}>"


def label(x: float, y: float, text: str, **attributes: object) -> str:
    return shape("text", html_text(text), x=x, y=y, **{"fill": INK, **attributes})


def picture(width: float, height: float, title: str, shapes: Iterable[str], **more: str) -> str:
    inside = [
        shape("title", html_text(title)),
        shape("rect", width="100%", height="100%", fill="#fff"),
    ]
    return shape(
        "svg",
        "\n".join([*inside, *shapes]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        role="img",
        font_family="system-ui, sans-serif",
        font_size=13,
        **more,
    )
