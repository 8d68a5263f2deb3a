"""A file as lines of text. What is not text is refused under its true name."""

import io
import re
from importlib import import_module
from pathlib import Path

MAX_BYTES = 500_000_000  # in a file, and in what it unpacks to

# How a file starts, and the module of the standard library that unpacks it.
COMPRESSORS = {rb"\x1f\x8b": "gzip", rb"BZh[1-9]1AY&SY": "bz2", rb"\xfd7zXZ\0": "lzma"}

_SHEET, _UNPACK = "save the sheet as CSV UTF-8", "unpack it, and give the file or folder inside"
_EXPORT, _AS_TEXT = "export it as CSV or JSON Lines", "save its text as plain UTF-8"
NOT_TEXT = {
    rb"PK\x03\x04.*xl/workbook": f"an Excel workbook: {_SHEET}",
    rb"PK\x03\x04.{,99}opendocument\.spreadsheet": f"an OpenDocument workbook: {_SHEET}",
    rb"PK\x03\x04.*Index/Tables/": f"a Numbers workbook: {_SHEET}",
    rb"PK\x03\x04.*(word/document\.xml|opendocument\.text)": f"a word processor's file: {_AS_TEXT}",
    rb"PK\x03\x04.{26}[^\0]{,99}\.npy|\x93NUMPY": f"a NumPy file: {_EXPORT}, or as SVMlight",
    rb"PK(\x03\x04|\x05\x06)": f"a zip archive: {_UNPACK}",
    rb"\xd0\xcf\x11\xe0": f"an old Excel workbook or Word file: {_SHEET}, or {_AS_TEXT}",
    rb".{257}ustar(\0|  \0)": f"a tar archive: {_UNPACK}",
    rb"7z\xbc\xaf": f"a 7z archive: {_UNPACK}",
    rb"Rar!\x1a": f"a RAR archive: {_UNPACK}",
    rb"\x28\xb5\x2f\xfd": "compressed with Zstandard: unpack it with unzstd",
    rb"\x04\x22\x4d\x18": "compressed with LZ4: unpack it with unlz4",
    rb"\x1f\x9d": "compressed with compress: unpack it with gunzip",
    b"|".join(COMPRESSORS): "compressed twice: unpack it once",
    rb"PAR1.*PAR1\Z": f"a Parquet file: {_EXPORT}",
    rb"ARROW1\0|FEA1\0|\xff{4}..\0\0": f"an Arrow or Feather file: {_EXPORT}",
    rb"Obj\x01": f"an Avro file: {_EXPORT}",
    rb"\x89HDF": f"an HDF5 file: {_EXPORT}",
    rb"\x80[\x02-\x05]": f"a Python pickle: {_EXPORT}",
    rb"RD[AX][23]\n|X\n\0\0\0": "an R data file: save it with write.csv",
    rb"SQLite format 3\0": f"an SQLite database: {_EXPORT}",
    rb"MATLAB \d\.\d MAT-file": f"a MATLAB file: {_EXPORT}",
    rb"\$FL[23]@|<stata_dta>": f"an SPSS or Stata file: {_EXPORT}",
    rb"%PDF-": f"a PDF: {_AS_TEXT}",
    rb"\{\\rtf": f"an RTF file: {_AS_TEXT}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture, with no text to read",
    rb"version https://git-lfs": "a Git LFS pointer: get the file itself with git lfs pull",
}
NAME_IT = "save it as UTF-8, or give its --encoding (such as cp1252 or utf-16)"


class WrongEncoding(ValueError):
    """The arguments are what is wrong, and the remedy."""

    def __str__(self) -> str:
        return ": ".join(self.args)


def read_lines(path: Path, encoding: str) -> list[str]:
    r"""The lines of a file, without its byte order mark. Every line end becomes "\n"."""
    with path.open("rb") as file:
        content = _unpacked(_within_limit(file))
    for start, name in NOT_TEXT.items():
        if re.match(start, content, re.DOTALL):
            raise ValueError(f"it is {name}")
    text = _decoded(content, encoding)
    return io.StringIO(text.removeprefix("\ufeff"), newline=None).readlines()


def _within_limit(file: io.BufferedIOBase) -> bytes:
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ValueError(
            f"a file may have {MAX_BYTES:,} bytes, unpacked: use a sample of its documents"
        )
    return content


def _unpacked(content: bytes) -> bytes:
    for start, module in COMPRESSORS.items():
        if re.match(start, content):
            try:
                with import_module(module).open(io.BytesIO(content)) as file:
                    return _within_limit(file)
            except ValueError, MemoryError:
                raise
            except Exception as error:  # each module has errors of its own
                raise ValueError(f"{module} cannot unpack it ({error}): copy it again") from None
    return content


def _decoded(content: bytes, encoding: str) -> str:
    try:
        text = content.decode(encoding)
    except LookupError:
        raise ValueError(f"--encoding {encoding!r} is not a known text encoding") from None
    except UnicodeDecodeError as error:
        before = content[: error.start]
        line = before.count(b"\n") + 1
        fault = f"line {line}, at byte {error.start + 1:,} of the file, is not {encoding}"
        mend = "mend that line, since the lines above it are"
        raise WrongEncoding(fault, NAME_IT if before.isascii() else mend) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        fault = f"line {line} has a NUL character, which no {encoding} text has"
        raise WrongEncoding(fault, "remove it" if text.count("\0") * 20 < len(text) else NAME_IT)
    return text
