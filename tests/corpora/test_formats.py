"""However the same documents are saved, they are read alike, or refused under the true name."""

import bz2
import gzip
import io
import json
import lzma
import pickle
import tarfile
import zipfile

import pytest

from textabs_ref.corpora import read_unlabelled

TEXTS = ["wheat rose, they said", "crude fell", "corn is late", "oil, gas and coal"] * 3
LABELS = ["grain", "fuel", "grain", "fuel"] * 3
RECORDS = [{"text": text, "label": label} for text, label in zip(TEXTS, LABELS)]


def lines(row, header=""):
    return header + "".join(row.format(*pair, i) for i, pair in enumerate(zip(TEXTS, LABELS), 1))


CSV = lines('"{0}",{1}\n', "text,label\n")
ARFF = "% mine\n@RELATION r\n\n@attribute text STRING\n@attribute 'a kind' {grain, fuel}\n@data\n"
FORMS = {
    "csv": CSV,
    "pipes": lines("{0}|{1}\n", "text|label\n"),
    "a delimiter ends each row": lines('"{0}",{1},\n', "text,label\n"),
    "Excel's hint": lines("{0};{1}\n", "sep=;\ntext;label\n"),
    "single quotes": lines("'{0}','{1}'\n", "'text','label'\n"),
    "single quotes, no header": lines("'{1}', '{0}'\n"),
    "single quotes round texts": lines("'{0}',{1}\n", "text,label\n"),
    "R, by tabs": lines('"{2}"\t"{0}"\t"{1}"\n', '"text"\t"label"\n'),
    "R, by spaces": lines('"{2}" "{0}" "{1}"\n', '"text" "label"\n'),
    "R, and a tab after": lines('"{2}"\t"{0}"\t"{1}"\t\n', '"text"\t"label"\t\n'),
    "R, unquoted": lines("{2}\t{0}\t{1}\n", "story\tkind\n"),
    "R, write.csv": lines('"{2}","{0}","{1}"\n', '"","text","label"\n'),
    "label, then tab": lines("{1}\t{0}\n"),
    "label, then comma": lines('{1}, "{0}"\n'),
    "label first": lines("{1} {0}\n"),
    "label first, with a header": lines("{1} {0}\n", "label text\n"),
    "fastText": lines("__label__{1} {0}\n"),
    "fastText, with its comma": lines("__label__{1} , {0}\n"),
    "fastText, label last": lines("{0}\t__label__{1}\n"),
    "JSON Lines": "\n".join(map(json.dumps, RECORDS)),
    "JSON objects, indented": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "JSON list": json.dumps(RECORDS),
    "JSON list, nested": json.dumps({"description": "x", "corpus": {"rows": RECORDS}}, indent=1),
    "JSON columns": json.dumps({"text": TEXTS, "label": LABELS}),
    "JSON, nested keys": json.dumps([{"n": i, "row": record} for i, record in enumerate(RECORDS)]),
    "ARFF": lines("'{0}',{1} % note\n", ARFF),
    "ARFF, double quotes": lines('"{0}", "{1}"\n%\n', ARFF),
    "ARFF, nominal texts": lines("'{0}',{1}\n", ARFF.replace("STRING", f"{set(TEXTS)}")),
    "ARFF, sparse": lines("{{0 '{0}',1 {1}}}\n", ARFF).replace(",1 grain", ""),
}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_documents(read, form, pack):
    content = pack(FORMS[form].encode())
    corpus = read(content)
    assert (corpus.texts, corpus.labels) == (TEXTS, LABELS)
    assert read(content, reader=read_unlabelled, like=corpus).texts == TEXTS


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_a_packed_file_is_read_whole_and_within_the_limit(read, monkeypatch, module):
    packed = module.compress(CSV.encode() + b"\n" * 5000)
    assert read(packed).texts == TEXTS
    with pytest.raises(ValueError, match=f"{module.__name__} cannot unpack it"):
        read(packed[:-9])
    monkeypatch.setattr("textabs_ref.corpora.files.MAX_BYTES", 1000)
    with pytest.raises(ValueError, match="may have 1,000 bytes, unpacked"):
        read(packed)


@pytest.mark.parametrize(
    ("field", "text"),
    [
        (r'"a \"big\" crop, in C:\new"', r'a "big" crop, in C:\new'),  # by R
        (r"'it\'s 5\%,\nin C:\\new'", r"it's 5%, in C:\new"),  # by WEKA
    ],
)
def test_backslashes_are_read_as_they_were_written(read, field, text):
    assert read(f"text,label\n{field},a\n").texts == [text]


def zipped(name, content="x"):
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return output.getvalue()


def tarred():
    with tarfile.open(fileobj=(output := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("mine.csv"))
    return output.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped("mine.csv", CSV), "a zip archive: unpack it"),
        (zipped("xl/workbook.xml"), "an Excel workbook: save the sheet as CSV"),
        (zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "an OpenDocument"),
        (zipped("word/document.xml"), "a word processor's"),
        (zipped("data.npy"), "a NumPy file"),
        (tarred(), "a tar archive: unpack it"),
        (gzip.compress(gzip.compress(b"x")), "compressed twice"),
        (pickle.dumps(RECORDS), "a Python pickle"),
        (b"PAR1\x15\x04\0PAR1", "a Parquet file: export it"),
        (b"\x28\xb5\x2f\xfd\0", "compressed with Zstandard"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "an old Excel workbook"),
        (gzip.compress(b"X\n\0\0\0\3"), "an R data file"),
        (b'<?xml version="1.0"?>\n<a>b, c</a>', "XML or HTML"),
        (b"version https://git-lfs.github.com/spec/v1\n", "a Git LFS pointer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_refused_under_its_name(read, content, message):
    with pytest.raises(ValueError, match=f"train: it is {message}"):
        read(content, encoding="latin-1")


def test_sentences_that_start_alike_are_not_labelled(read):
    with pytest.raises(ValueError, match="no table found"):
        read("The crop is late\nThis well is dry\n" * 5)


def test_fasttext_has_label_sets(read):
    corpus = read("__label__a __label__b oats\n__label__a rye\nunsorted\n")
    assert corpus.labels == [{"a", "b"}, {"a"}] and "1 row with no label" in corpus.note


NUMBERS = "@relation r\n@attribute oats real\n@attribute tin {0,1}\n@attribute y {a,b}\n@data\n"


def test_arff_numbers_are_counts(read):
    corpus = read(NUMBERS + "2,0,b\n{1 1}\n1.5,1,?\n{}\n")
    assert (corpus.counts, corpus.labels) == ([{"oats": 2}, {"tin": 1}, {}], ["b", "a", "a"])


@pytest.mark.parametrize(("relation", "label"), [("'r: -C -2'", None), ("r", "a,b")])
def test_arff_label_sets(read, relation, label):
    attributes = "".join(f"@attribute {name} {{0,1}}\n" for name in ("oats", "a", "b"))
    corpus = read(f"@relation {relation}\n{attributes}@data\n1,1,1\n{{2 1}}\n", label=label)
    assert (corpus.counts, corpus.labels) == ([{"oats": 1}, {}], [{"a", "b"}, {"b"}])


def test_an_arff_name_beside_numbers_is_not_the_text(read):
    corpus = read(NUMBERS.replace("@data", "@attribute file string\n@data") + "2,0,b,notes\n")
    assert corpus.counts == [{"oats": 2}] and "1 attribute of strings" in corpus.note


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (NUMBERS + "?,0,a\n", r"line 6 has '\?' for 'oats'.*missing value"),
        (NUMBERS + "1,0\n", "line 6 has 2 values for 3 attributes"),
        (NUMBERS + "{3 1}\n", "line 6 is not a sparse row"),
        (NUMBERS + "1,0,a,{5}\n", "line 6 has a weight"),
        (NUMBERS.replace("{0,1}", "{0,1} x"), "line 3 should be"),
        (NUMBERS.replace("y {a,b}", "y {0,1}") + "1,0,1\n", "with --label"),
        (NUMBERS.replace("tin {0,1}", "class {x,y}") + "1,x,a\n", "'y' is neither a number"),
        (NUMBERS.replace("tin", "topic").replace("a,b", "0,1") + "1,0,1\n", "with --label"),
        (ARFF + "'it's',grain\n", "line 7 has an unclosed quote"),
        (ARFF, "no rows below @data"),
    ],
)
def test_a_faulty_arff_file_is_told_why(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)
