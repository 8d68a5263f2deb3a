"""JSON Lines, folders and SVMlight; a test file; and any damage to a file of any format."""

import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from textabs_ref import BagOfWords
from textabs_ref.corpora import read_corpus, reading
from textabs_ref.experiments.splits import make_splits


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")

    def read(content, test=None, **options):
        for name, data in ("train", content), ("test", test or ""):
            (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_corpus(folder / "train", test=test and folder / "test", **options)

    return read


def json_lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


@given(
    st.lists(st.tuples(*[st.text(st.characters(codec="utf-8")).filter(str.strip)] * 2), min_size=1)
)
def test_json_lines_are_read_back(read, documents):
    corpus = read(json_lines(*({"text": text, "label": label} for text, label in documents)))
    assert list(zip(corpus.texts, corpus.labels)) == [(t.strip(), y.strip()) for t, y in documents]


def test_json_lists_are_label_sets_and_only_a_missing_label_drops_a_row(read):
    labels = [["a", "b"], [], "a", 0, True, None, float("nan")]
    corpus = read(json_lines(*({"Text": f"t{i}", "labels": y} for i, y in enumerate(labels))))
    assert corpus.labels == [{"a", "b"}, set(), {"a"}, {"0"}, {"true"}]
    assert corpus.note == "In train, left out 2 rows with no label."


def test_json_keys_are_chosen_like_columns_in_any_order(read):
    content = json_lines({"t": "Oats", "b": "grow", "y": 1, "x": {}}, {"y": 2, "t": "Tin"})
    corpus = read(content, text="t,b", label="y")
    assert (corpus.texts, corpus.labels) == (["Oats\ngrow", "Tin"], ["1", "2"])


def test_svmlight_as_it_is_written(read):
    corpus = read("# made, by; us\n+1 qid:7 5:2.0\t3:1 # first\r\n\n1.0 3:0\n-1 0:1e1\n")
    assert (corpus.texts, corpus.labels) == (["3:1 5:2", "", "0:10"], ["1", "1", "-1"])
    assert corpus.counts and corpus.note == "In train, qid is ignored."


def test_an_svmlight_row_without_a_label_is_kept(read):
    assert read("1,2 1:1\n 2:1\n2 3:1\n").labels == [{"1", "2"}, set(), {"2"}]


def test_an_index_means_the_same_in_both_files(read):
    [split] = make_splits(read("1 0:1 2:5\n", test="1 2:5 9:1\n"), BagOfWords())
    assert (split.train.tolist(), split.test.tolist()) == ([[1, 5]], [[0, 5]])


def test_a_huge_index_is_one_column_and_pruning_goes_by_documents(read):
    corpus = read("1 2:1 10:9 1000000000000:1\n2 2:1 1000000000000:3\n", test="1 10:1\n")
    assert make_splits(corpus, BagOfWords())[0].words == ["2", "10", "1000000000000"]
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
        (json.dumps([{"text": "a"}], indent=1), {}, "line 1.*one whole object on each line"),
        ('{"text": {"en": "oats"}, "label": "a"}', {}, "line 1: 'text' holds nested data"),
        ('{"x": "a", "y": "b"}', {}, "the columns are 1 'x', 2 'y'"),
        (json_lines(dict.fromkeys(range(1001))), {}, "1,001 keys"),
        ("1 1:1 2:1\n1 3:nan\n", {}, "line 2 has '3:nan'"),
        ("1 1:1 2:1\n1 3:1e999\n", {}, "line 2 has '3:1e999'"),
        ("1 1:1 2:1\n1 -3:1\n", {}, "line 2 has '-3:1'"),
        (f"1 1:1 2:1\n1 {10**18}:1\n", {}, "line 2 .* 18 digits"),
        ("1 1:1 01:2\n", {}, "line 1 has index 01 twice"),
        ("1 1:1\n", {"label": 1}, "no columns for --text"),
        ("1 1:1\n", {"test": ROW}, "both hold texts, or both SVMlight"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_message_names_the_file_and_the_cause(read, content, options, message):
    with pytest.raises(ValueError, match=f"train.*{message}"):
        read(content, **options)


@pytest.mark.parametrize(
    ("limit", "message"), [("MAX_BYTES", "may have 3 bytes"), ("MAX_CHARACTERS", "line 1 has 4 ")]
)
def test_limits_of_size(read, monkeypatch, limit, message):
    monkeypatch.setattr(reading, limit, 3)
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


def test_a_link_back_to_the_top_is_not_followed(tmp_path):
    os.symlink(tmp_path, tree(tmp_path, {"a/1": b"oats"}) / "a" / "loop")
    assert read_corpus(tmp_path).texts == ["oats"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a/1.txt": b"oats\ncaf\xe9"}, r"a.1\.txt: line 2, at byte 9 .*--encoding"),
        ({"mine.csv": b"text,label"}, "a folder for each class"),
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
    b"# counts\n1 1:2 7:1\n1,2 qid:3 0:1.5\n 4:1\n",
]
damage = st.binary(max_size=3) | st.text('\t\r\n ,;:#"[]{}\\e-.09\x0c\x85', max_size=5).map(
    str.encode
)


@settings(max_examples=4 * settings().max_examples)
@given(st.sampled_from(CLEAN), st.lists(st.tuples(st.integers(0, 70), st.integers(0, 70), damage)))
def test_a_damaged_file_gives_a_corpus_or_an_error_that_names_it(read, content, edits):
    for start, length, inserted in edits:
        content = content[:start] + inserted + content[start + length :]
    try:
        corpus = read(content)
    except ValueError as error:
        assert type(error) is ValueError and "train: " in str(error)
        assert "max()" not in str(error) and "unpack" not in str(error)
    else:
        assert len(corpus.texts) == len(corpus.labels) > 0


@pytest.mark.parametrize("other", ["cafe\u0301", "\uff43afé"])
def test_labels_in_another_unicode_form_are_pointed_out(tmp_path, other):
    (path := tmp_path / "mine.csv").write_text(f"text,label\noats,café\nrye,{other}\n", "utf-8")
    assert "count as different" in read_corpus(path).note
