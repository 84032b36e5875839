"""The kinds of file that are read as many inputs."""

from enum import StrEnum
from pathlib import PurePath


class FileFormat(StrEnum):
    LINES = "lines"
    HAR = "har"
    CSV = "csv"

    @classmethod
    def of(cls, name: str | PurePath) -> "FileFormat":
        by_ending = {".har": cls.HAR, ".csv": cls.CSV, ".tsv": cls.CSV}
        return by_ending.get(PurePath(name).suffix.lower(), cls.LINES)
