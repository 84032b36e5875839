"""Names of characters, including the controls that the Unicode database leaves unnamed."""

from urlprism.codec.surrogates import raw_byte

# Abbreviation and name, from NameAliases.txt; C0 first, then U+007F to U+009F.
_CONTROL_ALIASES = """\
NUL NULL,SOH START OF HEADING,STX START OF TEXT,ETX END OF TEXT,EOT END OF TRANSMISSION,\
ENQ ENQUIRY,ACK ACKNOWLEDGE,BEL ALERT,BS BACKSPACE,TAB CHARACTER TABULATION,LF LINE FEED,\
VT LINE TABULATION,FF FORM FEED,CR CARRIAGE RETURN,SO SHIFT OUT,SI SHIFT IN,DLE DATA LINK ESCAPE,\
DC1 DEVICE CONTROL ONE,DC2 DEVICE CONTROL TWO,DC3 DEVICE CONTROL THREE,DC4 DEVICE CONTROL FOUR,\
NAK NEGATIVE ACKNOWLEDGE,SYN SYNCHRONOUS IDLE,ETB END OF TRANSMISSION BLOCK,CAN CANCEL,\
EM END OF MEDIUM,SUB SUBSTITUTE,ESC ESCAPE,FS FILE SEPARATOR,GS GROUP SEPARATOR,\
RS RECORD SEPARATOR,US UNIT SEPARATOR,DEL DELETE,PAD PADDING CHARACTER,HOP HIGH OCTET PRESET,\
BPH BREAK PERMITTED HERE,NBH NO BREAK HERE,IND INDEX,NEL NEXT LINE,SSA START OF SELECTED AREA,\
ESA END OF SELECTED AREA,HTS CHARACTER TABULATION SET,HTJ CHARACTER TABULATION WITH JUSTIFICATION,\
VTS LINE TABULATION SET,PLD PARTIAL LINE FORWARD,PLU PARTIAL LINE BACKWARD,RI REVERSE LINE FEED,\
SS2 SINGLE SHIFT TWO,SS3 SINGLE SHIFT THREE,DCS DEVICE CONTROL STRING,PU1 PRIVATE USE ONE,\
PU2 PRIVATE USE TWO,STS SET TRANSMIT STATE,CCH CANCEL CHARACTER,MW MESSAGE WAITING,\
SPA START OF GUARDED AREA,EPA END OF GUARDED AREA,SOS START OF STRING,\
SGC SINGLE GRAPHIC CHARACTER INTRODUCER,SCI SINGLE CHARACTER INTRODUCER,\
CSI CONTROL SEQUENCE INTRODUCER,ST STRING TERMINATOR,OSC OPERATING SYSTEM COMMAND,\
PM PRIVACY MESSAGE,APC APPLICATION PROGRAM COMMAND"""
_CONTROLS = {
    chr(code): alias.split(" ", 1)
    for code, alias in zip(
        [*range(0x20), *range(0x7F, 0xA0)], _CONTROL_ALIASES.split(","), strict=True
    )
}
_ABBREVIATIONS = {
    **{char: alias[0] for char, alias in _CONTROLS.items()},
    **{chr(0xFE00 + index): f"VS{index + 1}" for index in range(16)},
    "\u00a0": "NBSP",
    "\u00ad": "SHY",
    "\u034f": "CGJ",
    "\u061c": "ALM",
    "\u180e": "MVS",
    "\u200b": "ZWSP",
    "\u200c": "ZWNJ",
    "\u200d": "ZWJ",
    "\u200e": "LRM",
    "\u200f": "RLM",
    "\u2028": "LSEP",
    "\u2029": "PSEP",
    "\u202a": "LRE",
    "\u202b": "RLE",
    "\u202c": "PDF",
    "\u202d": "LRO",
    "\u202e": "RLO",
    "\u202f": "NNBSP",
    "\u2060": "WJ",
    "\u2066": "LRI",
    "\u2067": "RLI",
    "\u2068": "FSI",
    "\u2069": "PDI",
    "\ufeff": "BOM",
}
_UNNAMED = {"Cs": "LONE SURROGATE", "Co": "PRIVATE USE CHARACTER"}


def code_point(char: str) -> str:
    return f"U+{ord(char):04X}"


def short_name(char: str) -> str:
    """Give the label that stands in for a character that can't be seen."""
    byte = raw_byte(char)
    return f"0x{byte:02X}" if byte is not None else _ABBREVIATIONS.get(char) or code_point(char)


def full_name(char: str) -> str:
    import unicodedata2  # Python's own tables lag several Unicode versions behind.

    if char in _CONTROLS:
        return _CONTROLS[char][1]
    if raw_byte(char) is not None:
        return "RAW BYTE"
    code = ord(char)
    if 0xFDD0 <= code <= 0xFDEF or code & 0xFFFE == 0xFFFE:
        return "NONCHARACTER"
    unnamed = _UNNAMED.get(unicodedata2.category(char), "UNASSIGNED")
    return str(unicodedata2.name(char, unnamed))
