"""A CSV file gives the documents that it holds, or a message that says why not."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

DOCUMENTS = [
    ("Wheat rose, traders said", "grain"),
    ('The "light" crude fell; cafés shrugged', "oil"),
    ("Corn is late\nthis year", "grain"),
]


def table(header=("text", "label"), rows=DOCUMENTS, **dialect):
    output = io.StringIO()
    csv.writer(output, lineterminator="\n", **dialect).writerows([header, *rows])
    return output.getvalue()


def documents(corpus):
    return list(zip(corpus.texts, corpus.labels))


def test_a_clean_file(read):
    corpus = read(table())
    assert (corpus.name, documents(corpus)) == ("train", DOCUMENTS)
    assert corpus.note == "In train, only one document has the label 'oil' (line 3)."
    assert corpus.label_sets == [{"grain"}, {"oil"}, {"grain"}]


WAYS_OF_SAVING = {
    "as it is": lambda content, delimiter: content,
    "byte order mark": lambda content, delimiter: "\ufeff" + content,
    "CRLF": lambda content, delimiter: content.replace("\n", "\r\n"),
    "CR": lambda content, delimiter: content.replace("\n", "\r"),
    "no final newline": lambda content, delimiter: content.rstrip(),
    "spaces round labels": lambda content, delimiter: content.replace("grain", " grain\xa0"),
    "empty rows": lambda content, delimiter: "\n" + content.replace("oil", f"oil\n\n{delimiter}"),
    "title": lambda content, delimiter: "Market news\n\n" + content,
    "padded title": lambda content, delimiter: f"Market news{delimiter}\n{content}",
}


@pytest.mark.parametrize("header", [("text", "label"), (" Abstract", "CLASS "), ("story", "kind")])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("way", WAYS_OF_SAVING)
def test_files_as_people_save_them(read, way, delimiter, header):
    content = WAYS_OF_SAVING[way](table(header, delimiter=delimiter), delimiter)
    assert documents(read(content)) == DOCUMENTS


cells = st.text('ab ,;\t"\n\u2028é', min_size=1).map(str.strip).filter(bool)


@given(
    st.lists(st.tuples(cells, st.sampled_from(["x", 'y, "z"', "v;\tw"])), min_size=1, max_size=5),
    st.sampled_from(",;"),
)
def test_what_the_csv_module_writes_is_read_back(read, rows, delimiter):
    assert documents(read(table(rows=rows, delimiter=delimiter))) == rows


def test_a_title_may_hold_the_delimiter_if_the_header_is_known(read):
    corpus = read("Market news, March\n" + table())
    assert documents(corpus) == DOCUMENTS
    assert corpus.note.endswith("left out 1 line above the table.")


def test_empty_columns_on_the_right_do_not_count(read):
    assert documents(read(table(("story", "kind", ""), [(*row, "") for row in DOCUMENTS]))) == (
        DOCUMENTS
    )


def test_a_long_field_is_read_whole_and_the_global_limit_is_kept(read):
    limit, text = csv.field_size_limit(), "x" * 200_000
    assert read(table(rows=[(text, "a")])).texts == [text]
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize("header", ["label\ttext", "kind\tstory"])
@pytest.mark.parametrize(
    "texts",
    [
        ['"never closed', "one, two", "three, four", "five, six"],
        ['"opens here', "between", 'closes here"'],
        ['"Quoted" at the start', 'a 3.5" disk', '"whole"'],
    ],
)
def test_stray_quotes_in_tab_separated_text_swallow_nothing(read, header, texts):
    assert read("\n".join([header, *(f"a\t{text}" for text in texts)])).texts == texts


@pytest.mark.parametrize("label", ["<b>", "=1+1", "crude, light", "007"])
def test_labels_stay_text(read, label):
    assert read(table(rows=[("words", label)])).labels == [label]


PAPERS = "id,Paper Title,abstract,field\n1,Oats,They grow.,farming\n2,Tin,,mining\n"


@pytest.mark.parametrize(
    ("text", "label"),
    [("paper title,ABSTRACT", "Field"), ("2, 3", "4"), ("PaperTitle,3", 4)],
)
def test_columns_by_name_or_number(read, text, label):
    corpus = read(PAPERS, text=text, label=label)
    assert documents(corpus) == [("Oats\nThey grow.", "farming"), ("Tin", "mining")]


def test_a_comma_may_be_part_of_a_name(read):
    assert read('id,"body, cleaned",label\n1,oats,a\n', text="body, cleaned").texts == ["oats"]


@pytest.mark.parametrize("option", [{"text": "y"}, {"label": "x"}])
def test_of_two_columns_one_choice_settles_both(read, option):
    assert documents(read("x,y\nfarming,oats\n", **option)) == [("oats", "farming")]


def test_text_and_label_outrank_other_usual_names(read):
    corpus = read("subject,text,comment,label\nHello,oats,checked,a\n")
    assert documents(corpus) == [("oats", "a")]
    assert "the text is column 2 'text' and the label is column 4 'label'" in corpus.note


def test_a_first_row_with_one_of_the_labels_is_a_document(read):
    corpus = read(table(header=DOCUMENTS[0], rows=DOCUMENTS[1:] * 2))
    assert documents(corpus) == DOCUMENTS + DOCUMENTS[1:]
    assert "there is no header" in corpus.note


def test_a_first_row_with_a_sentence_is_a_document(read):
    assert read(table(("a story of its own kind", "rare"), DOCUMENTS * 2)).labels[0] == "rare"


def test_a_repeated_header_may_be_spelled_otherwise(read):
    assert (
        documents(read(table() + "\ufeff" + table(("Text", "LABEL"), quoting=csv.QUOTE_NONNUMERIC)))
        == DOCUMENTS * 2
    )


def test_a_label_may_name_its_column(read):
    assert read("message,spam\nbuy now,spam\nhello,ham\nbuy,spam\n").texts[0] == "buy now"


def test_without_a_header_the_contents_settle_the_columns(read):
    rows = [f"{i % 10}\t{'ab'[i // 10]}\tstory number {i}\n" for i in range(20)]
    corpus = read("".join(rows))
    assert documents(corpus) == [(f"story number {i}", "ab"[i // 10]) for i in range(20)]
    assert "no header; the text is column 3 and the label is column 2" in corpus.note


def test_two_columns_that_could_be_the_label_need_a_choice(read):
    with pytest.raises(ValueError, match=r"--label.* 1 'text', 2 'field', 3 'part'"):
        read("text,field,part\noats,a,train\nrye,a,test\ntin,b,train\nlead,b,test\n")


def test_whatever_is_left_out_is_counted(read):
    corpus = read(table() + "oats,\ntin, \n,oil\n" + table())
    assert documents(corpus) == DOCUMENTS * 2
    assert corpus.note == (
        "In train, left out 1 repeat of the header, 2 rows with no label, 1 row with no text; "
        "kept 3 duplicates of an earlier text."
    )


STORIES = [(f"story of {'ab'[i % 2] * i} and more", ("grain", "oil")[i % 2]) for i in range(16)]


@pytest.mark.parametrize("above", [1, 3, 12])
def test_no_document_above_a_late_header_is_lost(read, above):
    with pytest.raises(ValueError, match=f"line {above + 1} looks like the header, but has doc"):
        read(table(STORIES[0], [*STORIES[1:above], ("Comment", "Topic"), *STORIES[above:]]))


def test_a_late_header_of_other_names_is_pointed_out_as_a_class_of_one(read):
    corpus = read(table(STORIES[0], [*STORIES[1:3], ("story", "kind"), *STORIES[3:]]))
    assert "only one document has the label 'kind' (line 4)" in corpus.note


@pytest.mark.parametrize("name", ["Subject", "Topic", "label"])
def test_a_usual_name_counts_only_if_the_column_holds_labels(read, name):
    rows = [(i, f"re {'x' * i}", *story) for i, story in enumerate(STORIES)]
    assert documents(read(table(("Id", name, "Message", "Kind"), rows))) == STORIES


def test_a_usual_name_for_a_text_does_not_count_on_ids(read):
    rows = [(f"archive/of/the/year/2001/{i}.txt", *story) for i, story in enumerate(STORIES)]
    assert documents(read(table(("document", "words", "label"), rows))) == STORIES


@pytest.mark.parametrize("missing", ["NA", "nan", "#N/A", "NULL", "\\N", "?"])
def test_a_missing_value_is_no_class(read, missing):
    corpus = read(table(rows=[*STORIES, ("unsorted", missing)]))
    assert documents(corpus) == STORIES and "1 row with no label" in corpus.note


@pytest.mark.parametrize("word", ["NA", "null", "nan", "?"])
def test_a_word_for_missing_is_a_class_if_it_is_common_among_names(read, word):
    def labels(*names):
        return table(rows=[(text, name) for (text, _), name in zip(STORIES, names)])

    names = [word, "EMEA", "APAC"] * 4
    corpus = read(labels(*names), test=labels(word, *["APAC"] * 9))
    assert corpus.labels[:13] == [*names, word] and f"{word!r} is common" in corpus.note
    assert read(labels(word, word, "0", "1")).labels == ["0", "1"]
    assert read(labels("a", "b"), test=labels(word, "a")).test.labels == ["a"]


def test_missing_values_do_not_make_a_column_a_text_or_a_label(read):
    rows = [(i % 3 or "NA", "NA", *story) for i, story in enumerate(STORIES)]
    assert documents(read(table(("review", "notes", "words", "label"), rows))) == STORIES
    assert documents(read(table(("notes", "words", "kind"), [row[1:] for row in rows]))) == STORIES


def test_a_text_is_never_a_missing_value(read):
    assert read("text,label\nNA,a\n?,b\nNaN,b\n").texts == ["NA", "?", "NaN"]


@pytest.mark.parametrize("delimiter", ",\t")
@pytest.mark.parametrize("row", ["{0}{2}{1}\n", "{1}{2}{0}\n"])
def test_stray_quotes_that_pair_up_swallow_no_rows(read, row, delimiter):
    rows = [("text", "label"), *STORIES[:3], ('"it opens', "oil"), *STORIES[3:9], ('12"', "oil")]
    content = "".join(row.format(*cells, delimiter) for cells in rows)
    if delimiter == ",":
        with pytest.raises(ValueError, match="quote on line 5 pairs up with one on line 12"):
            read(content)
    else:
        assert documents(read(content)) == rows[1:]
        with pytest.raises(ValueError, match="line 9 has 3"):
            read(content.replace(STORIES[6][0], "a\ttab"))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_read_when_it_is_named(read, encoding):
    assert documents(read(table().encode(encoding), encoding=encoding)) == DOCUMENTS


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (table().encode("cp1252"), {}, "line 3, at byte 75 .* not utf-8.*--encoding"),
        ("text,label\n".encode("utf-16-le"), {}, "line 1 has a NUL.*--encoding"),
        (table(), {"encoding": "klingon"}, "--encoding 'klingon' is not"),
        ("", {}, "it is empty"),
        ("one column\nof text\n", {}, "no table found"),
        ('a, b\nc, d, e\nf, "g" h, i, j\n', {}, "no table found"),
        (table() + table(("label", "text")), {}, "line 6 repeats the header in another order"),
        ("oats grow a\nrye grows a\ntin shines b\n" * 4, {}, "no table found"),
        ("text,label\n", {}, "no rows below the header"),
        ("text,label\noats,\n", {}, "no document has both a text and a label"),
        (table() + "oats, rye,grain\n", {}, r"\(line 1\) has 2 fields but line 6 has 3"),
        (table() + "oats\n", {}, "line 6 has 1;"),
        ('text\tlabel\n"oats\ta\nrye\n', {}, "line 3 has 1;"),
        (table() + '"oats,grain\nrye,grain\n', {}, "line 6 has an unclosed quote"),
        ('text,label\n"oats,a\n"rye",b\n', {}, "line 2 has an unclosed quote"),
        (b"text,label\ncaf\xc3\xa9,a\ncaf\xe9,b", {}, "line 3.*mend that line"),
        ("text,label\n'it's here, now',a\n", {}, "line 2 has 3.*written twice"),
        ("text,label\noats, rye,a\ntin, lead,b\n", {}, "line 2 has 3"),
        ("".join(f"{i},x{i},y{i}\n" for i in range(12)) + table(), {}, "line 13 looks like the"),
        (PAPERS, {}, "--text and --label.* 1 'id', 2 'Paper Title', 3 'abstract', 4 'field'$"),
        ("id,text\n1,oats grow\n2,tin is mined\n", {}, "--text and --label"),
        ("x,y\na,b\na,b\n", {}, "--text and --label"),
        ("body,review,label\na,b,c\n", {}, "--text and --label"),
        (PAPERS, {"label": "topic"}, "--label 'topic' is not a column; the columns are 1 'id'"),
        (PAPERS, {"text": "5"}, "--text '5' is not a column"),
        (PAPERS, {"text": 0}, "--text '0' is not a column"),
        (PAPERS, {"text": "2,4", "label": "field"}, "both choose column 4"),
        ("text,Text,label\na,b,c\n", {"text": "text"}, "names several columns"),
    ],
)
def test_a_message_names_the_file_and_the_cause(read, content, options, message):
    with pytest.raises(ValueError, match=rf"train: .*{message}"):
        read(content, **options)
