"""Names the slips that people make in TOML, of which its parser says only "Invalid value"."""

import re

_CURLY = "\u201c\u201d\u201e\u2018\u2019\u201a«»"
_KEY = r"[\w.-]++"
_SLIPS = {
    rf"""(?:^|[=\[,])\s*"*[{_CURLY}]|^[^"]*"[^"]*[{_CURLY}]\s*$""": (
        'curly quotes do not count as quotes; type straight ones, "like these"'
    ),
    r"""^[^"'#]*[^\S \t]""": "there is a no-break space; type a plain one",
    r"^\s*(?://|;)": "a comment starts with #",
    rf"^\s*{_KEY}\s*:": "write = in place of :, as in seed = 7",
    r"^\s*\[[^\]]*$": "a table's name ends with ]",
    rf"^\s*{_KEY}(?: +{_KEY})+\s*=": "a key has no spaces in it",
    r"^\s*[a-z_]++\s++[^=\s][^=]*$": "an = is missing after the key",
    r"=\s*$": 'the value is missing; one of several lines goes between """ and """',
    r"""=\s*(?:"[^"]*|'[^']*)$""": (
        'the closing quote is missing; text of several lines goes between """ and """'
    ),
    r'=\s*"[^"]*\\': "a backslash in text must be doubled",
    r"""=\s*"[^"]*"[^"#,]*"[^"]*"[^,]*$""": 'a quote inside text must be written \\"',
    r"=\s*'[^']*'\w[^']*'": 'text with an apostrophe goes in double quotes, "like these"',
    r"=\s*(?!true|false)(?i:true|false|yes|no|on|off)\s*(?:#|$)": (
        "write true or false, in small letters"
    ),
    r"=\s*-?(?:0,\d+|\.\d+|\d+\.)\s*(?:#|$)": "write a fraction like 0.5",
    r"=\s*[\u2013\u2212]\d": "write a minus sign as -",
    r"=\s*-?0\d+\s*(?:#|$)": "a number must not start with 0",
    r"^\s*(?:size|origin)\s*=\s*(?!\[\s*-?\d+\s*,\s*-?\d+\s*\])": "write two numbers like [64, 48]",
    r"=\s*-?\d+,\d+\s*(?:#|$)": "a number has no commas; write it like 1000 or 1.5",
    r"""=\s*+(?!["'\[{]|(?:true|false|[-+]?[\d._]++)\s*(?:[,}#]|$))|=\s*\[\s*[A-Za-z]""": (
        'text needs quotes, "like these"'
    ),
}
"""By what the line looks like. The first that fits counts."""


def explained(text: str, complaint: str) -> str:
    """The parser's complaint about `text`, put more plainly if the slip is a common one."""
    lines = text.split("\n")
    if place := re.search(r"\(at line (\d+)", complaint):
        number = int(place[1])
    elif quotes := next((q for q in ('"""', "'''") if text.count(q) % 2), None):
        number = text.count("\n", 0, text.rindex(quotes)) + 1
        return f"line {number}: the {quotes} here is never closed by three straight quotes"
    else:
        number = text.rstrip().count("\n") + 1
    line = lines[number - 1][:200]
    if complaint.startswith(("Cannot overwrite", "Cannot declare")):
        slip = "this is given twice"
    else:
        slip = next((slip for shape, slip in _SLIPS.items() if re.search(shape, line)), "")
    return f"line {number}, {line.strip()[:40]!r}: {slip}" if slip else complaint
