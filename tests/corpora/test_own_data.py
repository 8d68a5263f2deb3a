"""JSON Lines, folders and SVMlight; a test file; and any damage to a file of any format."""

import json
import os
from pathlib import PurePath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from textabs_ref import BagOfWords
from textabs_ref.corpora import Corpus, read_corpus, read_unlabelled
from textabs_ref.experiments.splits import make_splits


def json_lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


texts = st.text(st.characters(codec="utf-8")).filter(str.strip)


@given(st.lists(st.tuples(texts, st.sampled_from(["a", "NA", "é, ü", "<b>"])), min_size=1))
def test_json_lines_are_read_back(read, documents):
    corpus = read(json_lines(*({"text": text, "label": label} for text, label in documents)))
    assert list(zip(corpus.texts, corpus.labels)) == [(t.strip(), y) for t, y in documents]


def test_json_lists_are_label_sets_and_only_a_missing_label_drops_a_row(read):
    labels = [["a", "b"], [], "a", 0, True, None, float("nan")]
    corpus = read(json_lines(*({"Text": f"t{i}", "labels": y} for i, y in enumerate(labels))))
    assert corpus.labels == [{"a", "b"}, set(), {"a"}, {"0"}, {"true"}]
    assert "left out 2 rows with no label" in corpus.note


def test_json_keys_are_chosen_like_columns_in_any_order(read):
    content = json_lines({"t": "Oats", "b": "grow", "y": 1, "x": {}}, {"y": 2, "t": "Tin"})
    corpus = read(content, text="t,b", label="y")
    assert (corpus.texts, corpus.labels) == (["Oats\ngrow", "Tin"], ["1", "2"])


def test_svmlight_as_it_is_written(read):
    corpus = read("# made, by; us\n+1 qid:7 5:2.0\t3:1 # first\r\n\n1.0 3:0\n-1 0:1e1\n")
    assert (corpus.texts, corpus.labels) == (["3:1 5:2", "", "0:10"], ["1", "1", "-1"])
    assert corpus.documents == [{"3": 1, "5": 2}, {}, {"0": 10}] and "qid is ignored" in corpus.note


def test_an_svmlight_row_without_a_label_is_kept(read):
    assert read("1,2 1:1\n 2:1\n2 3:1\n").labels == [{"1", "2"}, set(), {"2"}]


def test_an_index_means_the_same_in_both_files(read):
    [split] = make_splits(read("1 0:1 2:5\n", test="1 2:5 9:1\n"), BagOfWords())
    assert (split.train.tolist(), split.test.tolist()) == ([[1, 5]], [[0, 5]])


def test_a_huge_index_is_one_column_and_pruning_goes_by_documents(read):
    corpus = read("1 2:1 10:9 1000000000000:1\n2 2:1 1000000000000:3\n", test="1 10:1\n")
    assert make_splits(corpus, BagOfWords())[0].train.names == ["2", "10", "1000000000000"]
    for bag in BagOfWords(min_df=2), BagOfWords(max_terms=2):
        assert make_splits(corpus, bag)[0].train.tolist() == [[1, 1], [1, 3]]


def test_a_test_file_follows_and_its_overlap_is_told(read):
    training = "a\toats grow\na\trye grows\nb\ttin shines\nb\toats grow\n"
    corpus = read(training, test="b\ttin shines\nc\tfish swim\n", label=1)
    assert (corpus.train_size, corpus.test.labels) == (4, ["b", "c"])
    assert "kept 1 duplicate of an earlier text (1 with another label)" in corpus.note
    assert "1 text that the training part has too and 1 document with a label that" in corpus.note


ROW = '{"text": "oats", "label": "a"}\n'


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (ROW + ROW[:12], {}, "line 2, column 10: Unterminated"),
        (ROW + "[1]", {}, "line 2 is not an object"),
        (ROW + "[" * 200_000, {}, "line 2 is nested too deeply"),
        ("// mine\n" + ROW, {}, "line 1.*JSON Lines"),
        ('[{"text": "a",\n "label": b}]', {}, "line 2, column 11: .* starts on line 1"),
        ("{'text': 'a', 'label': 'b'}", {}, "line 1, column 2: .*double quotes"),
        ('[["oats", "a"]]', {}, "item 1 is not an object"),
        (f'{{"train": [{ROW}], "test": [{ROW}]}}', {}, "several lists, under 'train', 'test'"),
        ('{"text": ["a", "b"], "label": ["a"]}', {}, "nor equal columns"),
        (f'{{"id1": {ROW}, "id2": {ROW}}}', {}, 'one list of objects .*orient="records"'),
        ('{"columns": ["text", "label"], "data": [["a", "b"], ["c", "d"]]}', {}, "one list of"),
        ('{"text": "oats", "label": [{"id": 1}]}', {}, "line 1: the label holds nested"),
        ("1 oats:1 rye:2\n", {}, "line 1 has 'oats:1' where SVMlight has index:value"),
        ('{"text": [["oats"]], "label": "a"}', {}, "line 1: the text holds nested data"),
        ('{"x": "a", "y": "b"}', {}, "the columns are 1 'x', 2 'y'"),
        (json_lines(dict.fromkeys(range(1001))), {}, "1,001 keys"),
        ("1 1:1 2:1\n1 3:nan\n", {}, "line 2 has '3:nan'"),
        ("1 1:1 2:1\n1 3:1e999\n", {}, "line 2 has '3:1e999'"),
        ("1 1:1 2:1\n1 -3:1\n", {}, "line 2 has '-3:1'"),
        (f"1 1:1 2:1\n1 {10**18}:1\n", {}, "line 2 .* 18 digits"),
        ("1 1:1 01:2\n", {}, "line 1 has index 01 twice"),
        ("1 1:1\n", {"label": 1}, "no columns for --text"),
        ("1 1:1\n", {"test": ROW}, "both hold texts, or both numbers"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_message_names_the_file_and_the_cause(read, content, options, message):
    with pytest.raises(ValueError, match=f"train.*{message}"):
        read(content, **options)


@pytest.mark.parametrize(
    ("limit", "message"),
    [("files.MAX_BYTES", "may have 3 bytes"), ("own_data.MAX_CHARACTERS", "line 1 has 4 ")],
)
def test_limits_of_size(read, monkeypatch, limit, message):
    monkeypatch.setattr(f"textabs_ref.corpora.{limit}", 3)
    with pytest.raises(ValueError, match=message):
        read(ROW)


def tree(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    return root


def test_a_folder_for_each_class(tmp_path):
    documents = {"b/1": b"\xef\xbb\xbftin\r\nore", "a/2.txt": b"oats", "a/old/1.txt": b"rye"}
    clutter = dict.fromkeys(["README", ".git/x", "a/.DS_Store", "a/Thumbs.db", "__MACOSX/a"], b"\0")
    corpus = read_corpus(tree(tmp_path, documents | clutter | {"b/2": b" "}))
    assert (corpus.texts, corpus.labels) == (["oats", "rye", "tin\nore"], ["a", "a", "b"])
    assert corpus.note.endswith(
        "left out 4 items of a hidden kind, 1 file beside the class folders, 1 file with no text."
    )


def test_classes_may_be_named_like_parts(tmp_path):
    files = {"bus/1": b"stop", "train/1": b"rail", "dev/1": b"code"}
    assert read_corpus(tree(tmp_path, files)).labels == ["bus", "dev", "train"]


def test_folders_have_one_order_on_every_system(tmp_path, monkeypatch):
    monkeypatch.setattr(PurePath, "__lt__", lambda a, b: str(a).lower() < str(b).lower())  # Windows
    files = {"a/b": b"four", "a/C": b"three", "B/10": b"one", "B/9": b"two"}
    assert read_corpus(tree(tmp_path, files)).texts == ["one", "two", "three", "four"]


def test_a_corpus_has_as_many_labels_as_texts():
    with pytest.raises(ValueError, match="texts has 3 and labels has 2"):
        Corpus.single_label("mine", ["a", "b", "c"], ["x", "y"])


def test_a_test_file_without_its_label_gets_no_other(read):
    training = "source,text,target\n" + "web,oats,a\nweb,tin,b\n" * 2
    with pytest.raises(ValueError, match=r"test: its label would be 'source'"):
        read(training, test="source,text\nweb,rye\nweb,lead\n")


def test_a_copy_in_capitals_counts_as_overlap(read):
    corpus = read("text,label\noats grow,a\n", test="text,label\nOATS GROW!,a\n")
    assert "1 text that the training part has too" in corpus.note


def test_a_link_back_to_the_top_is_not_followed(tmp_path):
    os.symlink(tmp_path, tree(tmp_path, {"a/1": b"oats"}) / "a" / "loop")
    assert read_corpus(tmp_path).texts == ["oats"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a/1.txt": b"oats\ncaf\xe9"}, r"a.1\.txt: line 2, at byte 9 .*--encoding"),
        ({"mine.csv": b"text,label"}, "a folder for each class"),
        ({"a/1": b"caf\xe9", "a/2": b"oats"}, "a/1: line 1.*save that file as utf-8[^-]*$"),
        ({"a/1": b"\xe9", "a/2": b"\xe8", "b/1": b"\xc3\xa9"}, "1 more.*save that file"),
        ({"a/1": b"\xe9", "a/2": b"\xe8", "b/1": b"oats"}, "1 more.*--encoding"),
        ({"a/1": b"%PDF-1.7"}, "a/1: it is a PDF"),
        ({"train/a/1": b"oats", "valid/a/1": b"rye"}, "into train, valid.*--test"),
        ({"Train/a/1": b"oats", "dev/a/1": b"rye", "code/x": b"y"}, "--test"),
        ({"news-train/a/1": b"oats", "news-test/a/1": b"rye"}, "--test"),
        ({"news/a/1": b"oats", "news/b/1": b"rye"}, "one folder, news"),
        ({"train/a/1": b"oats", "test/a/1": b"rye"}, "--test"),
    ],
)
def test_a_folder_that_cannot_be_read(tmp_path, files, message):
    with pytest.raises(ValueError, match=message):
        read_corpus(tree(tmp_path, files))


CLEAN = [
    b'id,text,label\n1,"oats, rye",a\n2,tin,b\n3,"lead\nore",b\n',
    b'a\toats and rye\nb\ttin "ore"\nb\tlead ore\n',
    b'{"text": "oats", "label": ["a", 1]}\n{"text": "tin", "label": "b"}\n',
    b'{"data": [{"text": "oats", "label": [1, 0]}, {"text": "tin", "label": [0, 1]}]}',
    b"@relation r\n@attribute t string\n@attribute class {a,b}\n@data\n'oats, rye',a\n{0 tin}\n",
    b"@relation r\n@attribute x real\n@attribute class {a,b}\n@data\n2,a\n{0 1,1 b}\n",
    b"text,labels\noats,\"['a', 'b']\"\ntin,[]\n'lead',c(\"b\")\n",
    b"__label__a oats\n__label__b __label__a tin\n",
    b"# counts\n1 1:2 7:1\n1,2 qid:3 0:1.5\n 4:1\n",
]
damage = st.binary(max_size=3) | st.text("\t\r\n ,;:#\"'%()[]{}\\e-.09\x0c\x85", max_size=5).map(
    str.encode
)


@pytest.mark.parametrize("reader", [read_corpus, read_unlabelled])
@settings(max_examples=4 * settings().max_examples)
@given(st.sampled_from(CLEAN), st.lists(st.tuples(st.integers(0, 70), st.integers(0, 70), damage)))
def test_a_damaged_file_gives_a_corpus_or_an_error_that_names_it(read, reader, content, edits):
    for start, length, inserted in edits:
        content = content[:start] + inserted + content[start + length :]
    try:
        corpus = read(content, reader=reader)
    except ValueError as error:
        assert type(error) is ValueError and "train: " in str(error)
        assert "max()" not in str(error) and "unpack" not in str(error)
    else:
        assert len(corpus.texts) == len(corpus.documents) > 0
